#pragma once

#include "sql/commands/command.h"

/// The expressions that the catalog keeps for a table, which read its row as source 0.
namespace pgwisp::ddl {

/// Binds an expression that may read the table's columns.
bound::ExprPtr bind_over(Command& command, const syntax::Expr& expr, const Relation& table, ExpressionOptions options);

bound::ExprPtr column_reference(const Relation& table, int number);
/// For each column, what keeps its stored value in a rewrite; null for a dropped one.
bound::ExprList stored_values(const Relation& table);
/// The columns that it reads, each once, in the order in which it first does.
std::vector<int> columns_read(const bound::ExprPtr& expr);
bool reads_column(const bound::ExprPtr& expr, int number);
/// The same expression over a table whose column `numbers[n]` stands for column n. Raises 0A000 for a whole row.
bound::ExprPtr renumber_columns(const bound::ExprPtr& expr, const std::vector<int>& numbers);

}  // namespace pgwisp::ddl
