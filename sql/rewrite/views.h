#pragma once

#include "catalog/objects/relation.h"

namespace pgwisp::catalog {
class Transaction;
}

/// What a view's definition means for those who use it.
namespace pgwisp::rewrite {

bool is_security_barrier(const catalog::Relation& view);

/// The role whose privileges apply to what the view reads: its owner, or the current user if it is `security_invoker`.
Oid reader_under(const catalog::Relation& view, const catalog::Transaction& catalog);

/// Why a view with this query cannot be written to, as a sentence; empty if it can.
std::string_view why_not_updatable(const bound::Query& query, const catalog::Transaction& catalog);

}  // namespace pgwisp::rewrite
