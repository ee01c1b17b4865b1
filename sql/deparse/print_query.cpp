#include <algorithm>
#include <utility>

#include "base/interrupts.h"
#include "base/sql_error.h"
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

/// Whether the sets are those of ROLLUP or of CUBE over all of `count` keys.
bool is_rollup(const std::vector<std::vector<int>>& sets, std::size_t count) {
  const auto is_prefix = [&](std::size_t size) {
    return std::ranges::any_of(sets, [&](const std::vector<int>& set) {
      return set.size() == size &&
             std::ranges::all_of(set, [&](int key) { return static_cast<std::size_t>(key) < size; });
    });
  };
  bool complete = count > 0 && sets.size() == count + 1;
  for (std::size_t size = 0; complete && size <= count; ++size) complete = is_prefix(size);
  return complete;
}

bool is_cube(std::vector<std::vector<int>> sets, std::size_t count) {
  if (count < 2 || count > 12 || sets.size() != std::size_t{1} << count) return false;
  for (std::vector<int>& set : sets) std::ranges::sort(set);
  std::ranges::sort(sets);
  return std::ranges::adjacent_find(sets) == sets.end();
}

}  // namespace

void Printer::query(const Query& query, Names column_names, bool names_matter) {
  check_stack_depth();
  if (query.command != Command::select) throw not_supported("printing a statement that changes data");
  const int depth = out_.depth;
  enter(query);
  with_clause(query);
  if (query.set_operation) {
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
  out_ << (std::ranges::any_of(query.common_tables, &CommonTable::is_recursive) ? " WITH RECURSIVE " : " WITH ");
  for (const CommonTable& table : query.common_tables) {
    constexpr std::string_view materializations[] = {"", "MATERIALIZED ", "NOT MATERIALIZED "};
    out_ << (&table != query.common_tables.data() ? ", " : "") << quote_identifier(table.name);
    for (const std::string& alias : table.column_aliases) {
      out_ << (&alias != table.column_aliases.data() ? ", " : "(") << quote_identifier(alias);
    }
    out_ << (table.column_aliases.empty() ? " AS " : ") AS ") << materializations[table.materialization] << "(";
    out_.line();
    this->query(*table.query);
    out_.line() << ")";
  }
  out_.depth -= SqlText::step;
  out_.line_or_blank();
}

void Printer::select(const Query& query, Names column_names, bool names_matter) {
  out_.depth += SqlText::step;
  out_ << " ";
  if (const ValuesSource* rows = plain_values(query, column_names)) return values(*rows);
  out_ << (query.distinct || !query.distinct_on.empty() ? "SELECT DISTINCT" : "SELECT");
  for (const ExprPtr& expr : query.distinct_on) {
    out_ << (&expr != query.distinct_on.data() ? ", " : " ON (");
    key(*expr);
  }
  if (!query.distinct_on.empty()) out_ << ")";
  targets(query, column_names, names_matter);
  from_clause(query);
  if (query.where) {
    out_.clause(1) << " WHERE ";
    expression(*query.where, Casts::hidden);
  }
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
    const auto* column = value.as<Column>();
    const bool is_implied = column != nullptr ? name == column_name(*column) : name == "?column?" && !names_matter;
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
  // SEARCH and CYCLE have been written out as columns that neither side's own outputs have.
  if (operation.left_columns.size() != left.targets.size()) throw not_supported("printing SEARCH or CYCLE");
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

void Printer::group_by(const Query& query) {
  if (query.group_by.empty() && query.grouping_sets.empty()) return;
  const std::size_t count = query.group_by.size();
  const bool has_sets = !query.grouping_sets.empty();
  out_.clause(1) << " GROUP BY ";
  const bool rolls_up = is_rollup(query.grouping_sets, count);
  if (!has_sets || rolls_up || is_cube(query.grouping_sets, count)) {
    out_ << (!has_sets ? "" : rolls_up ? "ROLLUP(" : "CUBE(");
    for (std::size_t index = 0; index < count; ++index) {
      out_ << (index > 0 ? ", " : "");
      key(*query.group_by[index]);
    }
    out_ << (has_sets ? ")" : "");
    return;
  }
  for (const std::vector<int>& set : query.grouping_sets) {
    out_ << (&set != query.grouping_sets.data() ? ", (" : "GROUPING SETS ((");
    for (const int& member : set) {
      out_ << (&member != set.data() ? ", " : "");
      key(*query.group_by[member]);
    }
    out_ << ")";
  }
  out_ << ")";
}

/// A key must not be taken for the number of an output, or for CUBE or ROLLUP.
void Printer::key(const Expr& expr) {
  if (expr.is<Constant>()) return constant(expr, Label::always);
  const bool is_call =
      (expr.is<Call>() && operator_symbol(expr).empty()) || expr.is<AggregateCall>() || expr.is<WindowCall>();
  parenthesized(expr, !expr.is<Column>() && (style_.pretty || is_call), Casts::shown);
}

void Printer::order(SortOrder order) {
  if (order.descending) out_ << " DESC";
  if (order.nulls_first != order.descending) out_ << (order.nulls_first ? " NULLS FIRST" : " NULLS LAST");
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
  if (!window.partition_by.empty()) part("PARTITION BY ");
  for (const ExprPtr& expr : window.partition_by) {
    if (&expr != window.partition_by.data()) out_ << ", ";
    key(*expr);
  }
  if (!window.order_by.empty()) part("ORDER BY ");
  sort_keys(window.order_by);
  if (window.has_frame_clause) {
    constexpr std::string_view units[] = {"RANGE BETWEEN ", "ROWS BETWEEN ", "GROUPS BETWEEN "};
    constexpr std::string_view exclusions[] = {"", " EXCLUDE CURRENT ROW", " EXCLUDE GROUP", " EXCLUDE TIES"};
    part(units[window.unit]);
    frame_bound(window.start);
    out_ << " AND ";
    frame_bound(window.end);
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
