#pragma once

#include <span>

#include "catalog/objects/relation.h"

/// What a write may give a relation. The binder applies these to the one that is named, and the rewrite stage to those
/// under a view.
namespace pgwisp {

class StatementContext;

/// Raises an error unless it is a view, or a table that takes writes.
void require_writable_relation(const catalog::Relation& relation);

/// Whether it is a view that hands the command on to the relation under it, having no INSTEAD OF trigger.
bool passes_writes_on(const catalog::Relation& relation, bound::Command command);

/// What DEFAULT means for a column. Null if that is a plain NULL, if the column is generated, or if an insert leaves it
/// to the relation under a view.
bound::ExprPtr default_for_write(const catalog::Relation& relation, int column, bound::Command command,
                                 StatementContext& context);

/// Raises 428C9 unless the column may be given a value other than DEFAULT.
void require_assignable(const catalog::Column& column, bound::Command command, bound::Overriding overriding);

/// The unique indexes that have these keys, or none for no keys. Raises 42P10 if no index fits.
std::vector<Oid> infer_arbiters(const catalog::Relation& table, std::span<const bound::OnConflict::Key> keys,
                                StatementContext& context);

}  // namespace pgwisp
