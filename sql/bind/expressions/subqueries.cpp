#include "sql/bind/expressions/subqueries.h"

#include "sql/bind/expressions/equivalence.h"
#include "sql/bind/expressions/expression.h"
#include "sql/bind/expressions/operators.h"
#include "sql/bind/queries/query.h"

namespace pgwisp::binding {
namespace {

using bound::Subquery;

/// Subqueries are equal only if they are one object, so a clause that repeats one gets the earlier object.
bound::QueryPtr bind_inner_query(Scope& scope, const syntax::Subquery& subquery) {
  if (!scope.clause.allows(Clause::subqueries)) {
    throw SqlError(SqlState::feature_not_supported, "cannot use subquery in {}", scope.clause.name)
        .at(subquery.location);
  }
  const Override barrier(scope.recursion_barrier, "a subquery");
  bound::QueryPtr query = bind_nested_query(scope, *subquery.query);
  if (scope.clause.repeats_targets) {
    for (const bound::QueryPtr& earlier : scope.subqueries) {
      if (equivalent(*earlier, *query)) return earlier;
    }
  }
  if (scope.clause.repeats_targets || scope.clause.allows(Clause::aggregates)) scope.subqueries.push_back(query);
  return query;
}

}  // namespace

ExprPtr bind_subquery(Scope& scope, const syntax::Subquery& subquery) {
  if (subquery.left != nullptr) {
    const Subquery::Kind kind = subquery.form == syntax::Subquery::any ? Subquery::any : Subquery::all;
    return bind_subquery_test(scope, kind, *subquery.left, subquery.symbol, subquery);
  }
  const bound::QueryPtr query = bind_inner_query(scope, subquery);
  if (subquery.form == syntax::Subquery::exists) {
    return make_expr(Subquery{Subquery::exists, query}, boolean_type, {}, subquery.location);
  }
  if (query->targets.size() != 1) {
    throw SqlError(SqlState::syntax_error, "subquery must return only one column").at(subquery.location);
  }
  ValueType type = query->targets[0].expr->type;
  const bool is_array = subquery.form == syntax::Subquery::array;
  const bool is_vector = type.oid == oid::int2vector || type.oid == oid::oidvector;
  if (is_array && (is_vector || !scope.binder.type(type.oid).is_array())) type.oid = scope.binder.array_of(type.oid);
  return make_expr(Subquery{is_array ? Subquery::array : Subquery::scalar, query}, type, {}, subquery.location);
}

ExprPtr bind_subquery_test(Scope& scope, Subquery::Kind kind, const syntax::Expr& left,
                           const syntax::QualifiedName& symbol, const syntax::Subquery& subquery) {
  const bound::QueryPtr query = bind_inner_query(scope, subquery);
  const ExprPtr before = scope.last_set_call;
  const ExprPtr value = bind_value(scope, left);
  const ExprList values = left.is<syntax::Row>() ? value->args : ExprList{value};
  if (values.size() != query->targets.size()) {
    throw SqlError(SqlState::syntax_error, "subquery has too {} columns",
                   values.size() < query->targets.size() ? "many" : "few")
        .at(symbol.location);
  }
  if (scope.last_set_call != before) {
    throw SqlError(SqlState::datatype_mismatch, "row comparison operator must not return a set").at(symbol.location);
  }
  ExprList outputs;
  for (const bound::Target& target : query->targets) {
    outputs.push_back(make_expr(bound::SubqueryColumn{static_cast<int>(outputs.size())}, target.expr->type));
  }
  return make_expr(Subquery{kind, query}, boolean_type, {compare_rows(scope, symbol, values, outputs)},
                   symbol.location);
}

ExprList bind_subquery_row(Scope& scope, const syntax::Subquery& subquery) {
  const bound::QueryPtr query = bind_inner_query(scope, subquery);
  const ExprPtr row = make_expr(Subquery{Subquery::row, query}, record_type, {}, subquery.location);
  ExprList values;
  for (const bound::Target& target : query->targets) {
    values.push_back(make_expr(bound::FieldSelect{static_cast<int>(values.size()) + 1}, target.expr->type, {row}));
  }
  return values;
}

}  // namespace pgwisp::binding
