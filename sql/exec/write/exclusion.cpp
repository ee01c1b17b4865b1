#include "sql/exec/write/exclusion.h"

#include <algorithm>

#include "catalog/bound/walk.h"
#include "catalog/function_keys.h"
#include "catalog/operator_classes.h"
#include "catalog/transaction.h"
#include "sql/context/statement_context.h"
#include "sql/exec/scans/whole_rows.h"
#include "sql/exec/write/periods.h"
#include "sql/exec/write/violations.h"

namespace pgwisp {

namespace {

bound::ExprPtr or_both_null(const bound::ExprPtr& comparison) {
  bound::ExprList nulls = comparison->args;
  for (bound::ExprPtr& operand : nulls) operand = bound::make_expr(bound::Test{}, {oid::boolean}, {operand});
  return bound::make_expr(bound::Logic{bound::Logic::disjunction}, {oid::boolean},
                          {bound::make_expr(bound::Logic{}, {oid::boolean}, std::move(nulls)), comparison});
}

}  // namespace

int exclusion_strategy(const catalog::Transaction& catalog, const catalog::IndexKey& key) {
  if (key.searched_class == oid::none) return storage::KeyCondition::equal;
  return search_operator(catalog, catalog.get<catalog::OperatorClass>(key.searched_class), key.exclusion_operator)
      ->strategy;
}

ExclusionPlan::ExclusionPlan(const catalog::Relation& index, StatementContext& context) {
  const catalog::Transaction& catalog = context.catalog();
  const auto note_column = [&](const bound::Expr& part) {
    if (const auto* column = part.as<bound::Column>()) columns.push_back(column->number);
    return false;
  };
  if (index.index.predicate) bound::contains(*index.index.predicate, note_column);
  const int count = static_cast<int>(index.index.keys.size());
  bound::ExprList tests;
  for (int number = 1; const catalog::IndexKey& key : index.index.keys) {
    bound::contains(*key.expr, note_column);
    strategies.push_back(exclusion_strategy(catalog, key));
    const auto value = [&](int column) { return bound::make_expr(bound::Column{.number = column}, key.expr->type); };
    // The index itself finds the rows that are equal in a unique index's other keys.
    Oid function = is_function_key(catalog, key) ? equality_of_function_key(catalog, key) : oid::none;
    if (key.exclusion_operator != oid::none) function = catalog.get<catalog::Operator>(key.exclusion_operator).function;
    if (function != oid::none) {
      tests.push_back(bound::make_expr(bound::Call{function, key.collation}, {oid::boolean},
                                       {value(number), value(count + number)}));
      if (index.index.nulls_not_distinct) tests.back() = or_both_null(tests.back());
    }
    ++number;
  }
  const bound::ExprPtr all = tests.size() == 1 ? tests[0] : bound::make_expr(bound::Logic{}, {oid::boolean}, tests);
  test = plan_row_function({&all, 1}, context);
}

ExclusionCheck::ExclusionCheck(const IndexKeyPlan& plan, const catalog::Relation& table, const storage::Index& store,
                               StatementContext& context, Arena& arena)
    : plan_(*plan.exclusion),
      table_(table),
      store_(store),
      context_(context),
      other_keys_(plan, context, arena),
      test_(RowEvaluator::start(*plan_.test, context, arena)),
      conditions_(arena.make_array<storage::KeyCondition>(plan_.strategies.size())),
      both_keys_(arena.make_array<Datum>(2 * conditions_.size())),
      other_key_(both_keys_.subspan(conditions_.size())),
      room_(arena.make_array<Datum>(table.columns.size())) {}

storage::RowId ExclusionCheck::find_conflict(std::span<const Datum> key, storage::RowId except, Unsettled unsettled) {
  const catalog::IndexDefinition& index = other_keys_.index().index;
  if (index.without_overlaps) require_period(key.back());
  std::size_t count = 0;
  for (std::size_t place = 0; place < key.size(); ++place) {
    // No index searches for NULL, so that is left to the test.
    if (!index.nulls_not_distinct || !key[place].is_null())
      conditions_[count++] = {place, plan_.strategies[place], key[place]};
    both_keys_[place] = key[place];
  }
  return store_.find_conflict(
      context_.snapshot(), conditions_.first(count), except, [this](storage::Row other) { return conflicts(other); },
      unsettled);
}

// An empty one overlaps nothing, and so would let a key repeat.
void ExclusionCheck::require_period(Datum value) const {
  const catalog::Column& column = table_.column(other_keys_.index().index.keys.back().column);
  if (value.is_null() || !KeyPeriod(context_.base_type(column.type.oid).kind == TypeKind::multirange, value).empty())
    return;
  throw SqlError(SqlState::check_violation, R"(empty WITHOUT OVERLAPS value found in column "{}" in relation "{}")",
                 column.name, table_.name);
}

bool ExclusionCheck::conflicts(storage::Row other) {
  const std::optional<std::span<const Datum>> key = other_keys_.of(whole_row(table_, other, room_.data()));
  if (!key) return false;
  std::ranges::copy(*key, other_key_.begin());
  if (!test_.evaluate(both_keys_)[0].is_true()) return false;
  kept_.reset();
  for (Datum& value : other_key_) value = value.copy(kept_);
  return true;
}

void ExclusionCheck::require_no_conflict(std::span<const Datum> key, storage::RowId except) {
  if (find_conflict(key, except, Unsettled::await) == storage::no_row) return;
  if (other_keys_.index().index.unique) throw unique_violation(context_, table_, other_keys_.index(), key);
  throw exclusion_violation(context_, table_, other_keys_.index(), key, other_key_);
}

bool ExclusionCheck::is_unaffected(std::span<const Datum> before, std::span<const Datum> after) const {
  return std::ranges::all_of(plan_.columns,
                             [&](int column) { return column > 0 && before[column - 1].identical(after[column - 1]); });
}

}  // namespace pgwisp
