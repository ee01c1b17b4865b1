#include <algorithm>
#include <utility>

#include "base/sql_error.h"
#include "catalog/bound/walk.h"
#include "runtime/interrupts.h"
#include "sql/deparse/names.h"
#include "sql/deparse/precedence.h"
#include "sql/deparse/printer.h"
#include "types/text/quoting.h"

namespace pgwisp::deparse {

using namespace bound;

namespace {

using Names = std::span<const std::string>;

const Query& side_of(const Query& query, int index) {
  return *std::get<SubquerySource>(query.sources[index].what).query;
}

bool has_outer_clauses(const Query& query) {
  return !query.common_tables.empty() || !query.order_by.empty() || query.limit || query.offset ||
         !query.row_locks.empty();
}

/// A set operation that was written directly as the operand of another.
bool is_nested_operation(const Query& query) { return query.set_operation && !has_outer_clauses(query); }

/// The list of a query that is only a VALUES, with its columns under their own names; or else null.
const ValuesSource* plain_values(const Query& query, Names column_names) {
  if (query.sources.size() != 1 || !query.sources.front().alias.empty()) return nullptr;
  const Source& source = query.sources.front();
  if (!column_names.empty() && !std::ranges::equal(column_names, source.columns, {}, {}, &SourceColumn::name))
    return nullptr;
  return std::get_if<ValuesSource>(&source.what);
}

}  // namespace

void Printer::query(const Query& query, Names column_names, bool names_matter) {
  check_stack_depth();
  const int depth = out_.depth;
  enter(query);
  scopes_.back().output_names = column_names;
  with_clause(query);
  if (query.modification) {
    write(query, names_matter);
  } else if (query.set_operation) {
    set_operation(query, column_names, names_matter);
  } else {
    select(query, column_names, names_matter);
  }
  if (!query.order_by.empty()) {
    out_.clause(1) << " ORDER BY ";
    sort_keys(query.order_by);
  }
  limits(query);
  scopes_.pop_back();
  out_.depth = depth;
}

void Printer::result_of(const Query& query) {
  enter(query);
  expression(*query.targets.front().expr, Casts::shown);
  scopes_.pop_back();
}

void Printer::with_clause(const Query& query) {
  if (query.common_tables.empty()) return;
  out_.depth += SqlText::step;
  if (out_.has_lines()) out_ << " ";
  out_ << (std::ranges::any_of(query.common_tables, &CommonTable::is_recursive) ? "WITH RECURSIVE " : "WITH ");
  for (const CommonTable& table : query.common_tables) {
    constexpr std::string_view materializations[] = {"", "MATERIALIZED ", "NOT MATERIALIZED "};
    out_ << (&table != query.common_tables.data() ? ", " : "") << quote_identifier(table.name);
    for (const std::string& alias : table.column_aliases) {
      out_ << (&alias != table.column_aliases.data() ? ", " : "(") << quote_identifier(alias);
    }
    out_ << (table.column_aliases.empty() ? " AS " : ") AS ") << materializations[table.materialization] << "(";
    out_.line();
    this->query(table.tracking ? *table.tracking->query : *table.query);
    out_.line() << ")";
    if (table.tracking) tracking(*table.tracking);
  }
  out_.depth -= SqlText::step;
  out_.line_or_blank();
}

void Printer::tracking(const CommonTable::Tracking& clauses) {
  if (!clauses.search_columns.empty()) {
    out_ << (clauses.breadth_first ? " SEARCH BREADTH FIRST BY " : " SEARCH DEPTH FIRST BY ");
    name_list(clauses.search_columns);
    out_ << " SET " << quote_identifier(clauses.sequence_column);
  }
  if (clauses.cycle_columns.empty()) return;
  out_ << " CYCLE ";
  name_list(clauses.cycle_columns);
  out_ << " SET " << quote_identifier(clauses.mark_column);
  const auto is_boolean = [](const Expr& mark, bool value) {
    return equal(mark, *make_constant(Datum::of_bool(value), {oid::boolean}));
  };
  if (!is_boolean(*clauses.mark_value, true) || !is_boolean(*clauses.mark_default, false)) {
    out_ << " TO ";
    expression(*clauses.mark_value, Casts::hidden);
    out_ << " DEFAULT ";
    expression(*clauses.mark_default, Casts::hidden);
  }
  out_ << " USING " << quote_identifier(clauses.path_column);
}

void Printer::where_clause(const ExprPtr& condition) {
  if (!condition) return;
  out_.clause(1) << " WHERE ";
  expression(*condition, Casts::hidden);
}

void Printer::select(const Query& query, Names column_names, bool names_matter) {
  out_.depth += SqlText::step;
  if (out_.has_lines()) out_ << " ";
  if (const ValuesSource* rows = plain_values(query, column_names)) return values(*rows);
  out_ << (query.distinct || !query.distinct_on.empty() ? "SELECT DISTINCT" : "SELECT");
  for (const ExprPtr& expr : query.distinct_on) {
    out_ << (&expr != query.distinct_on.data() ? ", " : " ON (");
    key(*expr);
  }
  if (!query.distinct_on.empty()) out_ << ")";
  targets(query, column_names, names_matter);
  from_clause(query);
  where_clause(query.where);
  group_by(query);
  if (query.having) {
    out_.clause(0) << " HAVING ";
    expression(*query.having, Casts::hidden);
  }
  bool is_first = true;
  for (const Window& named : query.windows) {
    if (named.name.empty()) continue;
    (std::exchange(is_first, false) ? out_.clause(1) << " WINDOW " : out_ << ", ")
        << quote_identifier(named.name) << " AS ";
    window(named);
  }
}

void Printer::targets(const Query& query, Names column_names, bool names_matter) {
  bool follows_several_lines = false;
  for (std::size_t index = 0; index < query.targets.size(); ++index) {
    const Expr& value = *query.targets[index].expr;
    const std::string& name = index < column_names.size() ? column_names[index] : query.targets[index].name;
    const std::size_t start = (out_ << (index > 0 ? ", " : " ")).size();
    list_item(value, Casts::shown);
    const auto* column = without_returned(value).as<Column>();
    const std::optional<JoinColumn> of_join = join_column(value);
    const bool is_implied = of_join             ? name == of_join->name
                            : column != nullptr ? name == column_name(*column)
                                                : name == "?column?" && !names_matter;
    if (!is_implied) out_ << " AS " << quote_identifier(name);
    follows_several_lines = out_.wrap_item(start, index > 0, follows_several_lines, style_.wrap_column);
  }
}

void Printer::set_operand(const Query& side, Names column_names, bool names_matter) {
  if (is_nested_operation(side)) {
    enter(side);
    set_operation(side, column_names, names_matter);
    scopes_.pop_back();
    return;
  }
  out_ << (has_outer_clauses(side) ? "(" : "");
  query(side, column_names, names_matter);
  out_ << (has_outer_clauses(side) ? ")" : "");
}

void Printer::set_operation(const Query& query, Names column_names, bool names_matter) {
  check_stack_depth();
  constexpr std::string_view words[] = {"UNION ", "INTERSECT ", "EXCEPT "};
  const SetOperation& operation = *query.set_operation;
  const Query& left = side_of(query, 0);
  const Query& right = side_of(query, 1);
  const bool groups_left = is_nested_operation(left) &&
                           (left.set_operation->kind != operation.kind || left.set_operation->all != operation.all);
  const int left_step = groups_left ? SqlText::step : 0;
  out_.depth += left_step;
  if (groups_left) (out_ << "(").line();
  set_operand(left, column_names, names_matter);
  out_.depth -= left_step;
  (groups_left ? out_.line() << ") " : out_.line_or_blank()) << words[operation.kind] << (operation.all ? "ALL " : "");

  const int right_step = is_nested_operation(right) ? SqlText::step : 0;
  out_.depth += right_step;
  (out_ << (right_step != 0 ? "(" : "")).line();
  set_operand(right, column_names, false);
  out_.depth -= right_step;
  if (right_step != 0) out_.line() << ")";
}

void Printer::grouping_item(const GroupingItem& item, bool needs_parentheses) {
  check_stack_depth();
  constexpr std::string_view openings[] = {"(", "ROLLUP(", "CUBE(", "GROUPING SETS ("};
  const bool is_bare = item.keys.size() == 1 && !needs_parentheses;
  out_ << (is_bare ? "" : openings[item.form]);
  for (const int& member : item.keys) {
    out_ << (&member != item.keys.data() ? ", " : "");
    key(*scope().query->group_by[member], false);
  }
  for (const GroupingItem& inner : item.items) {
    out_ << (&inner != item.items.data() ? ", " : "");
    grouping_item(inner, item.form == GroupingItem::sets);
  }
  out_ << (is_bare ? "" : ")");
}

void Printer::group_by(const Query& query) {
  if (query.group_by.empty() && query.grouping_items.empty()) return;
  out_.clause(1) << (query.groups_distinct ? " GROUP BY DISTINCT " : " GROUP BY ");
  for (const GroupingItem& item : query.grouping_items) {
    out_ << (&item != query.grouping_items.data() ? ", " : "");
    grouping_item(item, false);
  }
  for (std::size_t index = 0; query.grouping_items.empty() && index < query.group_by.size(); ++index) {
    out_ << (index > 0 ? ", " : "");
    key(*query.group_by[index], false);
  }
}

/// A key must not be taken for the number of an output, or for CUBE or ROLLUP.
void Printer::key(const Expr& expr, bool may_be_output) {
  // See `binding::make_sort_key`.
  if (expr.node == bound::Node(bound::Cast{bound::Cast::stored_bytes}) && expr.type == expr.args[0]->type)
    return key(*expr.args[0], may_be_output);
  if (expr.is<Constant>()) return constant(expr, Label::always);
  if (print_join_column(expr)) return;
  if (may_be_output && expr.is<Column>() && surroundings_.is_view && !qualifies_columns() && is_hidden_by_output(expr))
    out_ << quote_identifier(scope().source_names.front()) << ".";
  const bool is_call =
      (expr.is<Call>() && !is_operator_call(expr)) || expr.is<AggregateCall>() || expr.is<WindowCall>();
  parenthesized(expr, !expr.is<Column>() && (style_.pretty || is_call), Casts::shown);
}

void Printer::order(SortOrder order) {
  const bool has_operator = order.using_operator != oid::none;
  if (has_operator) out_ << " USING " << operator_name(catalog_, order.using_operator);
  if (order.descending && !has_operator) out_ << " DESC";
  if (has_operator || order.nulls_first != order.descending)
    out_ << (order.nulls_first ? " NULLS FIRST" : " NULLS LAST");
}

void Printer::sort_keys(std::span<const SortKey> keys) {
  for (const SortKey& sort : keys) {
    if (&sort != keys.data()) out_ << ", ";
    if (scope().query->set_operation && sort.expr->is<Column>()) {
      out_ << std::to_string(sort.expr->as<Column>()->number);
    } else {
      key(*sort.expr);
    }
    order(sort.order);
  }
}

void Printer::frame_bound(const FrameBound& bound) {
  constexpr std::string_view words[] = {"UNBOUNDED PRECEDING", " PRECEDING", "CURRENT ROW", " FOLLOWING",
                                        "UNBOUNDED FOLLOWING"};
  if (bound.offset) expression(*bound.offset, Casts::hidden);
  out_ << words[bound.kind];
}

void Printer::window(const Window& window) {
  const std::size_t start = (out_ << "(").size();
  const auto part = [&](std::string_view words) { out_ << (out_.size() > start ? " " : "") << words; };
  if (!window.base.empty()) part(quote_identifier(window.base));
  if (window.base.empty() && !window.partition_by.empty()) part("PARTITION BY ");
  for (const ExprPtr& expr : window.base.empty() ? ExprSpan(window.partition_by) : ExprSpan()) {
    if (&expr != window.partition_by.data()) out_ << ", ";
    key(*expr);
  }
  if (!window.order_by.empty() && !window.inherits_order) {
    part("ORDER BY ");
    sort_keys(window.order_by);
  }
  if (window.has_frame_clause) {
    constexpr std::string_view units[] = {"RANGE ", "ROWS ", "GROUPS "};
    constexpr std::string_view exclusions[] = {"", " EXCLUDE CURRENT ROW", " EXCLUDE GROUP", " EXCLUDE TIES"};
    part(units[window.unit]);
    out_ << (window.has_between ? "BETWEEN " : "");
    frame_bound(window.start);
    if (window.has_between) {
      out_ << " AND ";
      frame_bound(window.end);
    }
    out_ << exclusions[window.exclusion];
  }
  out_ << ")";
}

void Printer::limits(const Query& query) {
  if (query.offset) {
    out_.clause(0) << " OFFSET ";
    expression(*query.offset, Casts::hidden);
  }
  if (query.limit && query.with_ties) {
    out_.clause(0) << " FETCH FIRST ";
    parenthesized(*query.limit, true, Casts::hidden);
    out_ << " ROWS WITH TIES";
  } else if (query.limit) {
    const auto* count = query.limit->as<Constant>();
    const bool is_all = count != nullptr && count->value.get().is_null();
    out_.clause(0) << (is_all ? " LIMIT ALL" : " LIMIT ");
    if (!is_all) expression(*query.limit, Casts::hidden);
  }
  for (const RowLock& lock : query.row_locks) {
    constexpr std::string_view strengths[] = {"KEY SHARE", "SHARE", "NO KEY UPDATE", "UPDATE"};
    constexpr std::string_view waits[] = {"", " SKIP LOCKED", " NOWAIT"};
    out_.clause(0) << " FOR " << strengths[static_cast<int>(lock.strength)] << " OF "
                   << quote_identifier(scope().source_names[lock.source]) << waits[static_cast<int>(lock.wait)];
  }
}

}  // namespace pgwisp::deparse
