#pragma once

#include "sql/commands/command.h"

namespace pgwisp::ddl {

/// For LIKE: gives `table` an object for each of the source's, whose column n is its column `numbers[n]`.
void copy_statistics_objects(Command& command, const Relation& source, Oid table, const std::vector<int>& numbers,
                             bool with_comments);
/// Call it once the types of these columns have changed. It forgets what ANALYZE found in them, and has `bind_again`
/// give each expression of a statistics object for the new types.
void retype_statistics(Command& command, Oid table, const std::vector<int>& columns,
                       const std::function<bound::ExprPtr(const bound::ExprPtr&)>& bind_again);

}  // namespace pgwisp::ddl
