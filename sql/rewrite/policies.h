#pragma once

#include "catalog/objects/relation.h"

namespace pgwisp {
class StatementContext;
}

/// Row security.
namespace pgwisp::rewrite {

class Rewriter;
struct Write;

/// Whether the table's policies apply to the role. Raises 42501 if they would, but `row_security` is off.
bool policies_apply(const catalog::Relation& table, Oid role, StatementContext& context);

/// Hides the rows of a source that the role may not select, or with `locks_rows` may not update.
void apply_read_policies(bound::Query& query, int source, Oid role, bool locks_rows, Rewriter& rewriter);

/// Hides the rows of the target that the write may not change, and adds the checks of those that it writes.
void apply_write_policies(const Write& write, const catalog::Relation& table, Rewriter& rewriter);

}  // namespace pgwisp::rewrite
