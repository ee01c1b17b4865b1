#include "sql/bind/expressions/coercion.h"
#include "sql/bind/expressions/collation.h"
#include "sql/bind/queries/common_tables.h"
#include "sql/bind/queries/query.h"
#include "sql/bind/queries/sorting.h"

namespace pgwisp::binding {
namespace {

using bound::SetOperation;
using Side = std::shared_ptr<bound::Query>;

constexpr std::string_view operation_names[] = {"UNION", "INTERSECT", "EXCEPT"};

Side bind_side(Scope& scope, const syntax::Select& select, bool is_right) {
  const syntax::Select& side = is_right ? *select.right : *select.left;
  if (!side.locking.empty()) {
    throw SqlError(SqlState::feature_not_supported, "row locks are not allowed with UNION/INTERSECT/EXCEPT");
  }
  const bool bars_recursion = select.operation != syntax::Select::set_union &&
                              (select.all || (is_right && select.operation == syntax::Select::except));
  const Override barrier(scope.recursion_barrier, bars_recursion ? operation_names[select.operation] : "");
  return bind_nested_query(scope, side, {.keeps_unknowns = true});
}

/// A literal takes the common type inside its side. Any other column is converted on its way out.
ExprPtr side_column(Binder& binder, bound::Query& side, int source, std::size_t index, Oid type,
                    std::string_view name) {
  ExprPtr& value = side.targets[index].expr;
  if (value->type.oid == oid::unknown) value = convert_to_common(binder, value, type, name);
  const bound::Column column{0, source, static_cast<int>(index) + 1};
  return convert_to_common(binder, make_expr(column, value->type, {}, start_of(*value)), type, name);
}

/// Gives the combined columns.
std::vector<bound::SourceColumn> match_columns(Binder& binder, SetOperation& operation, bound::Query& left,
                                               bound::Query& right) {
  const std::string_view name = operation_names[operation.kind];
  if (left.targets.size() != right.targets.size()) {
    throw SqlError(SqlState::syntax_error, "each {} query must have the same number of columns", name)
        .at(right.targets.empty() ? -1 : start_of(*right.targets[0].expr));
  }
  std::vector<bound::SourceColumn> columns;
  for (std::size_t index = 0; index < left.targets.size(); ++index) {
    const Oid type = common_type(binder, std::array{left.targets[index].expr, right.targets[index].expr}, name);
    std::array pair{side_column(binder, left, 0, index, type, name), side_column(binder, right, 1, index, type, name)};
    ValueType combined = unify(binder, pair, name);
    // An explicit COLLATE in one side's select list counts here too.
    const std::array written{left.targets[index].expr, right.targets[index].expr};
    if (binder.has_explicit_collation) combined = derived_type(binder, type, combined.typmod, written);
    if (operation.kind != SetOperation::set_union || !operation.all) {
      require_collation(binder, written);
      require_groupable(binder, pair[0]);
    }
    // The left side's columns say how the rows of both are compared.
    if (combined.collation != oid::none && combined.collation != pair[0]->type.collation) {
      const ValueType collated{type, pair[0]->type.typmod, combined.collation};
      pair[0] = make_expr(bound::Collate{}, collated, {pair[0]}, start_of(*pair[0]));
    }
    operation.left_columns.push_back(pair[0]);
    operation.right_columns.push_back(pair[1]);
    columns.push_back({left.targets[index].name, combined});
  }
  return columns;
}

/// The keys can only be the combined columns.
void bind_combined_order(Scope& scope, syntax::List<syntax::SortItem> items) {
  bound::Query& query = *scope.query;
  RangeVariable& combined = scope.variables.emplace_back();
  for (const bound::Target& target : query.targets)
    combined.columns.push_back({.name = target.name, .computed = target.expr});
  const Override visible(scope.visible, {{.variable = &combined, .by_name = false}});
  bind_order_by(scope, items);
  for (const bound::SortKey& key : query.order_by) {
    if (key.expr->is<bound::Column>() && key.expr->as<bound::Column>()->levels_up == 0) continue;
    throw SqlError(SqlState::feature_not_supported, "invalid UNION/INTERSECT/EXCEPT ORDER BY clause")
        .detail("Only the names and positions of result columns can be used.")
        .at(start_of(*key.expr));
  }
}

}  // namespace

void bind_set_operation(Scope& scope, const syntax::Select& select) {
  const Side left = bind_side(scope, select, false);
  if (scope.defines != nullptr && select.operation == syntax::Select::set_union) start_recursive_term(scope, *left);
  const Side right = bind_side(scope, select, true);

  bound::Query& query = *scope.query;
  SetOperation& operation = query.set_operation.emplace();
  operation.kind = static_cast<SetOperation::Kind>(select.operation);
  operation.all = select.all;
  int number = 0;
  for (bound::SourceColumn& column : match_columns(scope.binder, operation, *left, *right)) {
    const int location = start_of(*operation.left_columns[number]);
    query.targets.push_back(
        {std::move(column.name), make_expr(bound::Column{0, 0, ++number}, column.type, {}, location)});
  }
  query.sources.resize(2);
  query.sources[0] = {.what = bound::SubquerySource{left}, .columns = output_columns(*left)};
  query.sources[1] = {.what = bound::SubquerySource{right}, .columns = output_columns(*right)};
  if (!select.order_by.empty()) bind_combined_order(scope, select.order_by);
}

}  // namespace pgwisp::binding
