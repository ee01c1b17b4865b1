#pragma once

#include <map>
#include <vector>

#include "catalog/transaction.h"
#include "sql/deparse/deparse.h"
#include "sql/deparse/sql_text.h"

namespace pgwisp::deparse {

/// Prints one expression or query. Its parts are in `print_expression.cpp`, `print_call.cpp`, `print_query.cpp`
/// and `print_from.cpp`.
class Printer {
 public:
  /// What gives names to the leaves outside any query. Each may be null.
  struct Surroundings {
    const catalog::Relation* table = nullptr;
    const catalog::Routine* routine = nullptr;
    const LeafNamer* name_leaf = nullptr;
  };
  /// Whether an implicit cast at the top of an expression is printed.
  enum class Casts : bool { hidden, shown };

  Printer(StatementContext& context, Style style, Surroundings surroundings);

  void expression(const bound::Expr& expr, Casts casts);
  /// Where the names of the outputs do not matter, "?column?" is left out.
  void query(const bound::Query& query, std::span<const std::string> column_names = {}, bool names_matter = true);
  /// The one output of a query that has no FROM.
  void result_of(const bound::Query& query);
  SqlText& text() { return out_; }

 private:
  using Expr = bound::Expr;
  using ExprSpan = std::span<const bound::ExprPtr>;
  enum class Label : std::uint8_t { never, if_needed, always };

  /// A query that is being printed, with a name for each source that no enclosing query uses.
  struct Scope {
    const bound::Query* query;
    std::vector<std::string> source_names;
  };

  void print(const Expr& expr, const bound::Constant& node);
  void print(const Expr& expr, const bound::Parameter& node);
  void print(const Expr& expr, const bound::Column& node);
  void print(const Expr& expr, const bound::Call& node);
  void print(const Expr& expr, const bound::Cast& node);
  void print(const Expr& expr, const bound::Collate& node);
  void print(const Expr& expr, const bound::Subject& node);
  void print(const Expr& expr, const bound::Logic& node);
  void print(const Expr& expr, const bound::Test& node);
  void print(const Expr& expr, const bound::Distinct& node);
  void print(const Expr& expr, const bound::NullIf& node);
  void print(const Expr& expr, const bound::Case& node);
  void print(const Expr& expr, const bound::Choice& node);
  void print(const Expr& expr, const bound::ArrayCompare& node);
  void print(const Expr& expr, const bound::RowCompare& node);
  void print(const Expr& expr, const bound::ArrayConstructor& node);
  void print(const Expr& expr, const bound::RowConstructor& node);
  void print(const Expr& expr, const bound::FieldSelect& node);
  void print(const Expr& expr, const bound::Subscript& node);
  void print(const Expr& expr, const bound::AggregateCall& node);
  void print(const Expr& expr, const bound::WindowCall& node);
  void print(const Expr& expr, const bound::Grouping& node);
  void print(const Expr& expr, const bound::Subquery& node);
  /// For the nodes that only a plan has.
  template <class Node>
  void print(const Expr& expr, const Node& node);

  bool print_named_leaf(const Expr& expr);
  void operand(const Expr& expr, const Expr& parent, Casts casts);
  void parenthesized(const Expr& expr, bool needed, Casts casts);
  /// An output, or a field of ROW or VALUES.
  void list_item(const Expr& expr, Casts casts);
  void list(ExprSpan exprs, Casts casts = Casts::shown);
  /// These two write the parentheses that the pretty style leaves out.
  SqlText& open() { return style_.pretty ? out_ : out_ << "("; }
  SqlText& close() { return style_.pretty ? out_ : out_ << ")"; }
  void constant(const Expr& expr, Label label);
  void label(const bound::ValueType& type);
  void conversion(const Expr& expr);
  void collation(Oid collation);
  void row_comparison(ExprSpan comparisons, std::size_t side);
  void subquery_test(const Expr& test, bound::Subquery::Kind kind);
  std::string_view field_name(const Expr& record, int number) const;

  bool is_default_of(const catalog::RoutineParameter& parameter, const Expr& value) const;
  ExprSpan written_arguments(const catalog::Routine& routine, ExprSpan values) const;
  bool keyword_call(const Expr& expr, const catalog::Routine& routine);
  void arguments(const catalog::Routine& routine, ExprSpan values, bool variadic_array);
  void filter(const Expr& call, bool has_filter);

  void with_clause(const bound::Query& query);
  void select(const bound::Query& query, std::span<const std::string> column_names, bool names_matter);
  void targets(const bound::Query& query, std::span<const std::string> column_names, bool names_matter);
  void set_operation(const bound::Query& query, std::span<const std::string> column_names, bool names_matter);
  void set_operand(const bound::Query& side, std::span<const std::string> column_names, bool names_matter);
  void group_by(const bound::Query& query);
  void key(const Expr& expr);
  void order(bound::SortOrder order);
  void sort_keys(std::span<const bound::SortKey> keys);
  void window(const bound::Window& window);
  void frame_bound(const bound::FrameBound& bound);
  void limits(const bound::Query& query);

  void enter(const bound::Query& query);
  void make_columns_distinct(const bound::Source& source);
  const Scope& scope(int levels_up = 0) const { return scopes_[scopes_.size() - 1 - levels_up]; }
  std::string natural_name(const bound::Source& source) const;
  std::string_view column_name(const bound::Source& source, int number) const;
  std::string_view column_name(const bound::Column& column) const;
  void from_clause(const bound::Query& query);
  void from_item(const bound::FromItem& item);
  bool using_lists_hold() const;
  void join_condition(const bound::FromItem& join);
  void source(int index);
  void functions(const bound::Source& source, const bound::FunctionSource& functions);
  void column_list(const bound::Source& source, int first, int count, bool with_types);
  void values(const bound::ValuesSource& values);

  StatementContext& context_;
  const catalog::Transaction& catalog_;
  Style style_;
  Surroundings surroundings_;
  SqlText out_;
  std::vector<Scope> scopes_;
  /// For the sources that have several columns of one name: a distinct name for each.
  std::map<const bound::Source*, std::vector<std::string>> renamed_columns_;
};

}  // namespace pgwisp::deparse
