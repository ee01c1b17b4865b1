#pragma once

#include <deque>
#include <vector>

#include "catalog/bound/json_forms.h"
#include "catalog/transaction.h"
#include "sql/deparse/deparse.h"
#include "sql/deparse/from_names.h"
#include "sql/deparse/sql_text.h"

namespace pgwisp::deparse {

/// An item of SET or a column of INSERT, and the assignment that it has become a part of.
struct WrittenItem : bound::WrittenAssignment {
  const bound::Assignment* assignment = nullptr;
};

/// Prints one expression or query. Its parts are in `print_expression.cpp`, `print_call.cpp`, `print_query.cpp`,
/// `print_from.cpp`, `print_write.cpp`, `print_xml.cpp` and `print_json.cpp`.
class Printer {
 public:
  /// What gives names to the leaves outside any query. Each may be null.
  struct Surroundings {
    const catalog::Relation* table = nullptr;
    const catalog::Routine* routine = nullptr;
    const LeafNamer* name_leaf = nullptr;
    bool is_view = false;
  };
  /// Whether an implicit cast at the top of an expression is printed.
  enum class Casts : bool { hidden, shown };

  Printer(StatementContext& context, Style style, Surroundings surroundings);

  void expression(const bound::Expr& expr, Casts casts);
  /// Where the names of the outputs do not matter, "?column?" is left out.
  void query(const bound::Query& query, std::span<const std::string> column_names = {}, bool names_matter = true);
  /// The one output of a query that has no FROM.
  void result_of(const bound::Query& query);
  /// Makes the sources of a query, which must outlive the printer, the outermost ones.
  void surround_with(const bound::Query& outer) { enter(outer); }
  SqlText& text() { return out_; }

  /// With no cast after it.
  void bare_constant(const bound::Expr& expr) { constant(expr, Label::never); }

 private:
  using Expr = bound::Expr;
  using ExprSpan = std::span<const bound::ExprPtr>;
  enum class Label : std::uint8_t { never, if_needed, always };

  /// A query that is being printed, with a name for each source that no enclosing query uses.
  struct Scope {
    const bound::Query* query;
    FromNames columns;
    std::vector<std::string> source_names;
    std::map<const bound::FromItem*, std::string> join_names;
    /// The joins whose sides or condition are being printed, where their aliases hide nothing.
    std::set<const bound::FromItem*> open_joins;
    /// What its outputs are called, where that is not their own names.
    std::span<const std::string> output_names;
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
  void print(const Expr& expr, const bound::Returned& node);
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
  void subscripts(const Expr& expr, const bound::Subscript& node);
  void collation(Oid collation);
  void row_comparison(ExprSpan comparisons, std::size_t side);
  void subquery_test(const Expr& test, bound::Subquery::Kind kind);
  /// `queries` are those around the expression, from the outermost in.
  std::string_view field_name(const Expr& record, int number, std::vector<const bound::Query*> queries) const;

  void written_arguments(const Expr& call, const bound::Call& node);
  bool keyword_call(const Expr& expr, const catalog::Routine& routine);
  void arguments(const catalog::Routine& routine, ExprSpan values, bool variadic_array);
  void filter(const Expr& call, bool has_filter);
  void over(const bound::WindowCall& node);

  void xml_form(const Expr& call, Intrinsic form);
  void xml_items(ExprSpan pairs);
  void xml_element(ExprSpan args);
  void xml_root(ExprSpan args);
  void xml_table(const Expr& call);

  void json_form(const Expr& call, Intrinsic form);
  void json_constructor(const Expr& call);
  void json_returning(const bound::ValueType& type, sql_json::Format format);
  void json_test(const Expr& call);
  void json_query(const bound::JsonQuery& query, Casts casts);
  void json_path(const Expr& path, Casts casts = Casts::hidden);
  void json_query_clauses(const bound::JsonQuery& query);
  void json_table(const bound::JsonTable& table);
  void json_column(const bound::JsonTable::Column& column);

  void with_clause(const bound::Query& query);
  void tracking(const bound::CommonTable::Tracking& clauses);
  void where_clause(const bound::ExprPtr& condition);
  void select(const bound::Query& query, std::span<const std::string> column_names, bool names_matter);
  void targets(const bound::Query& query, std::span<const std::string> column_names, bool names_matter);
  void set_operation(const bound::Query& query, std::span<const std::string> column_names, bool names_matter);
  void set_operand(const bound::Query& side, std::span<const std::string> column_names, bool names_matter);
  void group_by(const bound::Query& query);
  void grouping_item(const bound::GroupingItem& item, bool needs_parentheses);
  void key(const Expr& expr, bool may_be_output = true);
  void order(bound::SortOrder order);
  void sort_keys(std::span<const bound::SortKey> keys);
  void window(const bound::Window& window);
  void frame_bound(const bound::FrameBound& bound);
  void limits(const bound::Query& query);

  void enter(const bound::Query& query);
  std::string relation_name(const catalog::Relation& relation) const;
  std::string unused_name(const std::string& wanted) const;
  void name_joins(const bound::FromItem& item);
  const Scope& scope(int levels_up = 0) const { return scopes_[scopes_.size() - 1 - levels_up]; }
  std::string natural_name(const bound::Source& source) const;
  std::string_view column_name(const bound::Column& column) const;
  /// Whether columns here are printed with the name of their source.
  bool qualifies_columns() const;
  /// Whether a column's bare name, in ORDER BY and the like, would mean another of the outputs.
  bool is_hidden_by_output(const Expr& column) const;
  /// A column that only a join can name. The join has no name if it has no alias.
  struct JoinColumn {
    std::string_view join;
    std::string_view name;
  };
  std::optional<JoinColumn> join_column(const Expr& expr) const;
  std::optional<JoinColumn> join_column(const Expr& expr, int levels_up, const bound::FromItem& item) const;
  bool print_join_column(const Expr& expr);
  void from_clause(const bound::Query& query, std::string_view keyword = " FROM ");
  void from_item(const bound::FromItem& item);
  void name_list(std::span<const std::string> names);
  void sample(const bound::Sample& sample);
  void join_condition(const bound::FromItem& join);
  void source(int index);
  void functions(const bound::Source& source, const bound::FunctionSource& functions);
  void column_list(const FromNames::Item& item, int first, int count, bool with_types);
  void values(const bound::ValuesSource& values);

  void write(const bound::Query& query, bool names_matter);
  void write_target(const bound::Query& query, const catalog::Relation& table);
  void assigned_place(const WrittenItem& item, const catalog::Relation& table);
  void assigned_value(const bound::ExprPtr& value);
  void set_list(std::span<const bound::Assignment> assignments, const catalog::Relation& table);
  void insert_columns(std::span<const WrittenItem> items, const catalog::Relation& table);
  void inserted_values(std::span<const WrittenItem> items);
  void inserted_rows(const bound::Query& query, const catalog::Relation& table);
  void inserted_list(const bound::ValuesSource& input, std::span<const WrittenItem> items);
  void inserted_query(const bound::Query& input, std::span<const WrittenItem> items);
  void merge(const bound::Query& query, const catalog::Relation& table);
  void merge_action(const bound::MergeAction& action, const catalog::Relation& table);
  void returning(const bound::Query& query, bool names_matter);
  void on_conflict(const bound::OnConflict& clause, const catalog::Relation& table);
  void conflict_keys(const bound::OnConflict& clause, const catalog::Relation& table);

  StatementContext& context_;
  const catalog::Transaction& catalog_;
  Style style_;
  Surroundings surroundings_;
  SqlText out_;
  std::deque<Scope> scopes_;
};

}  // namespace pgwisp::deparse
