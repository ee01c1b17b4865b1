#pragma once

#include "catalog/objects/relation.h"

/// Binds the parts of policies and rules, in the form in which the catalog keeps them.
namespace pgwisp {

class StatementContext;
namespace syntax {
struct Expr;
struct Query;
}  // namespace syntax

/// These two give null for null.
bound::ExprPtr bind_policy_condition(const syntax::Expr* condition, const catalog::Relation& table,
                                     StatementContext& context);
bound::ExprPtr bind_rule_condition(const syntax::Expr* condition, const catalog::Relation& relation,
                                   bound::Command event, StatementContext& context);

bound::QueryPtr bind_rule_action(const syntax::Query& action, const catalog::Relation& relation, bound::Command event,
                                 StatementContext& context);

/// Whether an action reads OLD or NEW, given as its source.
bool reads_rule_row(const bound::Query& action, int row);
/// The place among its sources of the SELECT whose rows an INSERT takes; -1 for any other query.
int inserted_query_of(const bound::Query& query);

}  // namespace pgwisp
