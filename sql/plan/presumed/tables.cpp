#include "sql/plan/presumed/tables.h"

#include <algorithm>
#include <cmath>

#include "catalog/bound/walk.h"
#include "catalog/objects/relation.h"
#include "catalog/transaction.h"
#include "sql/context/statement_context.h"
#include "sql/plan/expression_facts.h"
#include "types/containers/array.h"

namespace pgwisp::plan::presumed {
namespace {

constexpr double table_pages = 10;
constexpr double index_pages = 2;
constexpr int page_bytes = 8168;
constexpr int row_header_bytes = 28;
constexpr double random_page_cost = 4;
constexpr double index_entry_cost = 0.005;
constexpr double rare_share = 0.005;
constexpr double bound_share = 1.0 / 3;

/// The most bytes that the type's modifier allows, or 0.
int greatest_width(const bound::ValueType& type) {
  constexpr int header = 4;
  if (type.typmod < 0) return 0;
  if (type.oid == oid::varchar || type.oid == oid::bpchar) return (type.typmod - header) * 4 + header;
  if (type.oid == oid::numeric) return 8 + (((type.typmod - header) >> 16) + 6) / 4 * 2;
  return type.oid == oid::bit || type.oid == oid::varbit ? (type.typmod + 7) / 8 + 2 * header : 0;
}

/// A value that may be long is taken to be half full.
int usual_width(const bound::ValueType& type, StatementContext& context) {
  constexpr int short_width = 32;
  if (const int length = context.type(type.oid).length; length > 0) return length;
  const int most = greatest_width(type);
  if (most == 0) return short_width;
  return type.oid == oid::bpchar || most <= short_width ? most : (short_width + std::min(most, 1000)) / 2;
}

double rows_that_fit(const catalog::Relation& relation, StatementContext& context) {
  std::int64_t width = row_header_bytes;
  for (const catalog::Column& column : relation.columns)
    width += column.dropped ? 0 : usual_width(column.type, context);
  const std::int64_t rows_of_a_page = page_bytes / width;
  return std::max(1.0, table_pages * static_cast<double>(rows_of_a_page));
}

/// How many different pages so many reads at random touch.
double pages_touched(double reads, double pages) {
  return std::min(pages, std::ceil(2 * pages * reads / (2 * pages + reads)));
}

double list_length(const bound::Expr& list) {
  const bound::Expr& bare = list.is<bound::Cast>() ? *list.args[0] : list;
  if (bare.is<bound::ArrayConstructor>()) return static_cast<double>(bare.args.size());
  const auto* constant = bare.as<bound::Constant>();
  const bool is_known = constant != nullptr && &bare == &list && !constant->value.get().is_null();
  return is_known ? static_cast<double>(Array(constant->value.get()).size()) : 10;
}

double cost_of_test(const bound::Expr& condition) {
  constexpr double shortest_hashed_list = 9;
  double calls = 0;
  bound::contains(condition, [&](const bound::Expr& part) {
    if (part.is<bound::Call>() && !reads_only(part, 0, 0)) ++calls;
    if (part.is<bound::ArrayCompare>()) {
      const double length = list_length(*part.args[1]);
      calls += length < shortest_hashed_list ? length / 2 : 2;
    }
    return false;
  });
  return calls * operator_cost;
}

/// Each letter of a LIKE pattern makes it rarer, and each `%` after the first letter commoner.
double pattern_share(const bound::Expr& pattern) {
  const auto* constant = pattern.as<bound::Constant>();
  if (constant == nullptr || constant->value.get().is_null()) return 0.04;
  const std::string_view text = constant->value.get().bytes();
  if (!text.starts_with('%')) return rare_share;
  double share = 1;
  for (const char letter : text.substr(std::min(text.size(), text.find_first_not_of("%_"))))
    share *= letter == '%' ? 5 : letter == '_' ? 0.9 : 0.2;
  return std::clamp(share, 0.0001, 0.9999);
}

void keep_cheaper(std::optional<Scan>& best, const Scan& scan, double wanted_rows) {
  const double cost = scan.cost.of_share(wanted_rows / scan.rows);
  const double least = best ? best->cost.of_share(wanted_rows / best->rows) : 0;
  const bool is_close = best && cost < least * tolerance && least < cost * tolerance;
  if (!best ||
      (is_close && scan.cost.startup != best->cost.startup ? scan.cost.startup < best->cost.startup : cost < least))
    best = scan;
}

constexpr double every_row = std::numeric_limits<double>::infinity();

}  // namespace

double whole_rows(double rows) { return std::clamp(std::rint(rows), 1.0, 1e100); }

Cost sorted(const Cost& input, double rows, double wanted) {
  rows = std::max(2.0, rows);
  const double startup = input.total + 2 * operator_cost * rows * std::log2(std::min(rows, 2 * wanted));
  return {startup, startup + operator_cost * rows};
}

/// What the restrictions on an index's keys come to.
struct Table::IndexUse {
  int tests = 0;
  double test_cost = 0;
  /// Of the entries that are read, and of those whose rows are.
  double read_share = 1;
  double found_share = 1;
  double searches = 1;
  /// Of the search for a value from outside.
  double outside_share = 1;
};

Table::Table(const TableRegisters& table, const ExprList& conjuncts, const Planner& planner)
    : table_(table), planner_(planner), all_rows_(rows_that_fit(*table.relation, planner.context)), rows_(all_rows_) {
  indexes_.reserve(table.relation->indexes.size());
  for (const Oid oid : table.relation->indexes) {
    const catalog::Relation& index = planner.context.catalog().relation(oid);
    if (index.index.valid && !index.index.predicate && index.index.method == "btree") indexes_.push_back(&index);
  }
  // Of two indexes that serve as well, the newer is taken.
  std::ranges::reverse(indexes_);
  restrictions_.reserve(conjuncts.size());
  for (const ExprPtr& conjunct : conjuncts) {
    Restriction restriction = restriction_of(*conjunct);
    restriction.cost = cost_of_test(*conjunct);
    const auto is_other_end = [&](const Restriction& earlier) {
      return earlier.kind == Restriction::range && earlier.column == restriction.column;
    };
    if (restriction.kind == Restriction::range && std::ranges::count_if(restrictions_, is_other_end) == 1)
      restriction.share = rare_share / bound_share;
    rows_ *= restriction.share;
    test_cost_ += restriction.cost;
    restrictions_.push_back(restriction);
  }
  rows_ = whole_rows(rows_);
}

int Table::column_of(const bound::Expr& expr) const {
  const int column = register_of(expr) - table_.first + 1;
  return column >= 1 && column <= table_.column_count ? column : 0;
}

bool Table::is_unique(int column) const {
  return column > 0 && std::ranges::any_of(indexes_, [&](const catalog::Relation* index) {
           return index->index.unique && index->index.keys.size() == 1 && index->index.keys[0].column == column;
         });
}

bool Table::is_fixed(int column) const {
  return std::ranges::any_of(restrictions_, [&](const Restriction& restriction) {
    return restriction.kind == Restriction::equality && restriction.column == column;
  });
}

double Table::distinct_values(int column) const {
  if (column > 0 && table_.relation->column(column).type.oid == oid::boolean) return 2;
  return is_unique(column) ? all_rows_ : std::min(all_rows_, usual_distinct_values);
}

bool Table::guesses_distinct_values(int column) const {
  return distinct_values(column) == usual_distinct_values && !is_unique(column);
}

double Table::groups(int column) const {
  const double values = distinct_values(column);
  return std::min(rows_, whole_rows(values * (1 - std::pow(1 - rows_ / all_rows_, all_rows_ / values))));
}

double Table::share_of(const bound::Expr& condition) const { return restriction_of(condition).share; }

Table::Restriction Table::restriction_of(const bound::Expr& condition) const {
  check_stack_depth();
  if (const auto* logic = condition.as<bound::Logic>()) {
    const bool is_conjunction = logic->kind == bound::Logic::conjunction;
    double product = 1;
    for (const ExprPtr& operand : condition.args)
      product *= is_conjunction ? share_of(*operand) : 1 - share_of(*operand);
    return {.share = logic->kind == bound::Logic::disjunction ? 1 - product : product};
  }
  if (const auto* test = condition.as<bound::Test>(); test != nullptr && test->kind == bound::Test::null) {
    const int column = column_of(*condition.args[0]);
    if (test->negated) return {.share = 1 - rare_share};
    return {column > 0 ? Restriction::list : Restriction::other, column, rare_share};
  }
  const auto* call = condition.as<bound::Call>();
  const auto* list = condition.as<bound::ArrayCompare>();
  if (call == nullptr && list == nullptr) return {.share = 0.5};
  const eval::Callable function =
      eval::describe_function(call != nullptr ? call->function : list->function, planner_.context);
  if (function.comparison == Comparison::none) {
    if (call == nullptr || call->operator_oid == oid::none) return {.share = bound_share};
    const std::string& symbol = planner_.context.catalog().get<catalog::Operator>(call->operator_oid).name;
    if (symbol.starts_with("~~")) return {.share = pattern_share(*condition.args[1])};
    return {.share = symbol.starts_with("!~~") ? 1 - pattern_share(*condition.args[1]) : 0.01};
  }
  const bool is_commuted = list == nullptr && column_of(*condition.args[0]) == 0;
  const bool is_alone = !reads_any(*condition.args[is_commuted ? 0 : 1], table_.first, table_.end());
  const int column = is_alone ? column_of(*condition.args[is_commuted ? 1 : 0]) : 0;
  const double length = list != nullptr ? std::max(1.0, list_length(*condition.args[1])) : 1;
  const double equal_share = std::min(1.0, length / distinct_values(column));
  if (function.comparison == Comparison::not_equal) return {.share = 1 - equal_share};
  if (function.comparison != Comparison::equal)
    return {column > 0 ? Restriction::range : Restriction::other, column, bound_share};
  if (column == 0) return {.share = equal_share};
  return {list != nullptr ? Restriction::list : Restriction::equality, column, equal_share, length};
}

Table::IndexUse Table::use_of(const catalog::Relation& index, int searched_column) const {
  IndexUse use;
  bool narrows = true;
  for (const catalog::IndexKey& key : index.index.keys) {
    bool has_equality = false;
    const auto add = [&](const Restriction& restriction) {
      ++use.tests;
      use.test_cost += restriction.cost;
      use.found_share *= restriction.share;
      use.read_share *= narrows ? restriction.share : 1;
      use.searches *= restriction.searches;
      has_equality = has_equality || restriction.kind != Restriction::range;
    };
    for (const Restriction& restriction : restrictions_) {
      if (restriction.kind != Restriction::other && restriction.column == key.column) add(restriction);
    }
    if (searched_column > 0 && key.column == searched_column) {
      use.outside_share = 1 / distinct_values(searched_column);
      add({Restriction::equality, searched_column, use.outside_share});
    }
    narrows = narrows && has_equality;
  }
  return use;
}

Scan Table::scan_through(const catalog::Relation& index, const IndexUse& use, Scan::Method method, double turns) const {
  const double entries = whole_rows(all_rows_ * use.read_share / use.searches);
  const double descent = (std::ceil(std::log2(all_rows_)) + 50) * operator_cost;
  const double leaves = std::ceil(entries * index_pages / all_rows_);
  const double searches = use.searches * turns;
  const double in_index =
      (searches > 1 ? pages_touched(leaves * searches, index_pages) / turns : leaves) * random_page_cost +
      use.searches * (descent + entries * (index_entry_cost + use.tests * operator_cost));
  const double found = whole_rows(all_rows_ * use.found_share);
  const double rows = whole_rows(rows_ * use.outside_share);
  const double pages = pages_touched(found * turns, table_pages) / turns;
  if (method == Scan::index) {
    const double total = in_index + pages * random_page_cost + found * (row_cost + test_cost_ - use.test_cost);
    return {method, &index, {descent, total}, rows};
  }
  // The more of the table a bitmap scan reads, the more it does so in sequence.
  const double read = std::ceil(pages);
  const double page_cost = random_page_cost - (read >= 2 ? (random_page_cost - 1) * std::sqrt(read / table_pages) : 0);
  const double startup = in_index + rows * operator_cost / 10;
  const double tests = test_cost_ + (use.outside_share < 1 ? operator_cost : 0);
  return {method, &index, {startup, startup + read * page_cost + found * (row_cost + tests)}, rows};
}

Scan Table::cheapest_scan(double wanted_rows) const {
  std::optional<Scan> best = Scan{.cost = {0, table_pages + all_rows_ * (row_cost + test_cost_)}, .rows = rows_};
  for (const catalog::Relation* index : indexes_) {
    const IndexUse use = use_of(*index, 0);
    if (use.tests == 0) continue;
    for (const Scan::Method method : {Scan::index, Scan::bitmap})
      keep_cheaper(best, scan_through(*index, use, method, 1), wanted_rows);
  }
  return *best;
}

bool Table::gives_order(const catalog::Relation& index, std::span<const bound::SortKey> keys) const {
  auto stored = index.index.keys.begin();
  std::optional<bool> is_backward;
  for (const bound::SortKey& key : keys) {
    const int column = column_of(*key.expr);
    if (column == 0) return false;
    if (is_fixed(column)) continue;
    while (stored != index.index.keys.end() && is_fixed(stored->column)) ++stored;
    if (stored == index.index.keys.end() || stored->column != column) return false;
    const bool is_reversed = key.order.descending != stored->order.descending;
    if (is_backward.value_or(is_reversed) != is_reversed ||
        (key.order.nulls_first != stored->order.nulls_first) != is_reversed)
      return false;
    is_backward = is_reversed;
    ++stored;
  }
  return true;
}

std::optional<Scan> Table::ordered_scan(std::span<const bound::SortKey> keys) const {
  std::optional<Scan> best;
  for (const catalog::Relation* index : indexes_) {
    if (gives_order(*index, keys))
      keep_cheaper(best, scan_through(*index, use_of(*index, 0), Scan::index, 1), every_row);
  }
  return best;
}

std::optional<Scan> Table::search(Scan::Method method, int column, double turns) const {
  std::optional<Scan> best;
  for (const catalog::Relation* index : indexes_) {
    if (column > 0 && std::ranges::count(index->index.keys, column, &catalog::IndexKey::column) > 0)
      keep_cheaper(best, scan_through(*index, use_of(*index, column), method, turns), every_row);
  }
  return best;
}

}  // namespace pgwisp::plan::presumed
