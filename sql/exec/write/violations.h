#pragma once

#include <span>

#include "base/sql_error.h"
#include "catalog/objects/relation.h"

/// The errors for broken constraints, with the fields that clients read. Values are shown only to a user who may
/// select them, and to whom no policies apply. A `row` has all the table's columns.
namespace pgwisp {

class StatementContext;

SqlError not_null_violation(StatementContext& context, const catalog::Relation& table, int column,
                            std::span<const Datum> row);
SqlError check_violation(StatementContext& context, const catalog::Relation& table, const catalog::Constraint& check,
                         std::span<const Datum> row);
SqlError partition_violation(StatementContext& context, const catalog::Relation& table, std::span<const Datum> row);
/// For a key of a partitioned table.
SqlError no_partition(StatementContext& context, const catalog::Relation& table, std::span<const Datum> key);
SqlError view_check_violation(StatementContext& context, const catalog::Relation& table, std::string_view view,
                              std::span<const Datum> row);
SqlError unique_violation(StatementContext& context, const catalog::Relation& table, const catalog::Relation& index,
                          std::span<const Datum> key);
/// For an index that is being built.
SqlError duplicated_key(StatementContext& context, const catalog::Relation& table, const catalog::Relation& index,
                        std::span<const Datum> key);
SqlError exclusion_violation(StatementContext& context, const catalog::Relation& table, const catalog::Relation& index,
                             std::span<const Datum> key, std::span<const Datum> existing);
/// For a constraint that is being made.
SqlError conflicting_keys(StatementContext& context, const catalog::Relation& table, const catalog::Relation& index,
                          std::span<const Datum> key, std::span<const Datum> other);

/// For a row of the referencing table.
SqlError missing_reference(StatementContext& context, const catalog::Relation& table, const catalog::Constraint& key,
                           const catalog::Relation& referenced, std::span<const Datum> row);
SqlError partly_null_reference(StatementContext& context, const catalog::Relation& table,
                               const catalog::Constraint& key);
/// For a row of the referenced table.
/// `row` is of the referencing table.
SqlError partition_still_referenced(StatementContext& context, const catalog::Relation& table,
                                    const catalog::Constraint& key, const catalog::Relation& partition,
                                    std::span<const Datum> row);
SqlError still_referenced(StatementContext& context, const catalog::Relation& table, const catalog::Constraint& key,
                          const catalog::Relation& referenced, std::span<const Datum> row);

/// The same where the action is RESTRICT.
SqlError restricted_change(StatementContext& context, const catalog::Relation& table, const catalog::Constraint& key,
                           const catalog::Relation& referenced, std::span<const Datum> row);

/// For a row that a statement was about to write, once something that it set off has. `verb` is such as "updated".
SqlError changed_by_trigger(std::string_view verb);

/// The error with the row as its detail.
SqlError with_row(SqlError error, StatementContext& context, const catalog::Relation& table,
                  std::span<const Datum> row);
/// The error with its schema and table fields set.
SqlError about_table(SqlError error, StatementContext& context, const catalog::Relation& table);

}  // namespace pgwisp
