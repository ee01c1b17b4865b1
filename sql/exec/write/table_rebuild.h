#pragma once

#include "catalog/objects/relation.h"

/// What DDL does with a table's existing rows. Each takes its own snapshot, of all that is committed; the caller
/// has locked writers out. The descriptions need not be in the catalog yet.
namespace pgwisp {

class StatementContext;

/// Whether a unique index or an exclusion constraint is checked as it is built. Rows that are only moved are not.
enum class Uniqueness : bool { assumed, checked };

/// An empty store for the index, which an `IndexBuilder` can fill.
catalog::StoreId create_index_store(StatementContext& context, const catalog::Relation& table,
                                    const catalog::Relation& index);
/// Creates and fills the index's store. Raises 23505 or 23P01 if the check fails. See `IndexLoader` for the order.
catalog::StoreId build_index(StatementContext& context, const catalog::Relation& table, const catalog::Relation& index,
                             Uniqueness uniqueness = Uniqueness::checked,
                             std::span<const std::uint32_t> expected_order = {});

/// A new store without indexes, with one row for each of the table's. `values` has one expression over the old row
/// for each new column, or null for NULL.
catalog::StoreId rewrite_table(StatementContext& context, const catalog::Relation& table,
                               const bound::ExprList& values);
/// The same, with each row as it is but for the fields that its composite values' types have lost.
catalog::StoreId copy_without_dropped_fields(StatementContext& context, const catalog::Relation& table);

/// Whether the rows in the table's own store are within the bounds of a partition that is, or is above, that table.
bool fits_partition(StatementContext& context, const catalog::Relation& table, const catalog::Relation& partition);

/// Whether the checks that are marked as validated are known to hold of the present rows.
enum class Checks : bool { doubted, hold };
/// These read no row if the catalog shows that none can fail.
void validate_not_null(StatementContext& context, const catalog::Relation& table, int column,
                       Checks checks = Checks::hold);
void validate_check(StatementContext& context, const catalog::Relation& table, const catalog::Constraint& check);
void validate_foreign_key(StatementContext& context, const catalog::Relation& table, const catalog::Constraint& key);

}  // namespace pgwisp
