#include <algorithm>

#include "catalog/operator_classes.h"
#include "catalog/transaction.h"
#include "sql/bind/expressions/expression.h"
#include "sql/bind/queries/from.h"
#include "sql/bind/writes/assignments.h"
#include "sql/bind/writes/write.h"
#include "sql/bind/writes/write_rules.h"
#include "sql/context/statement_context.h"

namespace pgwisp::binding {
namespace {

using catalog::IndexDefinition;
using catalog::IndexKey;

using Key = bound::OnConflict::Key;

const Expr& without_collate(const Expr& expr) {
  return expr.is<bound::Collate>() ? without_collate(*expr.args[0]) : expr;
}

bool matches(StatementContext& context, const Key& key, const IndexKey& indexed) {
  if (!equal(without_collate(*key.expr), without_collate(*indexed.expr))) return false;
  if (key.collation != oid::none && key.collation != indexed.collation) return false;
  if (key.operator_class == oid::none) return true;
  const Type& type = context.base_type(indexed.expr->type.oid);
  const catalog::OperatorClass& named = class_of_key(context.catalog(), oid::btree_method, type, key.operator_class);
  const catalog::OperatorClass& used = class_of_key(context.catalog(), oid::btree_method, type, indexed.operator_class);
  return named.family == used.family && named.type == used.type;
}

bool is_inferred(StatementContext& context, const IndexDefinition& index, std::span<const Key> keys) {
  const auto is_indexed = [&](const Key& key) {
    return std::ranges::any_of(index.keys, [&](const IndexKey& indexed) { return matches(context, key, indexed); });
  };
  const auto is_named = [&](const IndexKey& indexed) {
    return std::ranges::any_of(keys, [&](const Key& key) { return matches(context, {key.expr}, indexed); });
  };
  return std::ranges::all_of(keys, is_indexed) && std::ranges::all_of(index.keys, is_named);
}

std::vector<Key> bind_keys(Scope& scope, const syntax::OnConflict& clause) {
  std::vector<Key> keys;
  for (const syntax::OnConflict::Key& written : clause.keys) {
    if (written.has_direction || written.has_nulls_order) {
      throw SqlError(SqlState::invalid_column_reference, "{} is not allowed in ON CONFLICT clause",
                     written.has_direction ? "ASC/DESC" : "NULLS FIRST/LAST")
          .at(clause.target_location);
    }
    Key key{bind_value(scope, *written.expr, {"index expression", Clause::nothing})};
    if (!written.operator_class.name.empty())
      key.operator_class =
          named_operator_class(scope.binder.catalog, "btree", catalog_name(written.operator_class)).oid;
    if (!written.collation.name.empty()) key.collation = bind_collation(written.collation, scope.binder.context);
    keys.push_back(std::move(key));
  }
  return keys;
}

Oid constraint_index(const catalog::Relation& table, std::string_view name, bool updates) {
  const catalog::Constraint* constraint = table.find_constraint(name);
  if (constraint == nullptr) {
    throw SqlError(SqlState::undefined_object, "constraint \"{}\" for table \"{}\" does not exist", name, table.name);
  }
  const bool is_key =
      constraint->kind == catalog::ConstraintKind::primary_key || constraint->kind == catalog::ConstraintKind::unique;
  if (is_key && !constraint->has_period) return constraint->index;
  if (is_key || constraint->kind == catalog::ConstraintKind::exclusion) {
    if (!updates) return constraint->index;
    throw SqlError(SqlState::wrong_object_type, "ON CONFLICT DO UPDATE not supported with exclusion constraints");
  }
  throw SqlError(SqlState::wrong_object_type, "constraint in ON CONFLICT clause has no associated index");
}

}  // namespace

bound::OnConflict bind_on_conflict(Scope& scope, const catalog::Relation& target, const syntax::OnConflict& clause) {
  if (clause.updates && clause.keys.empty() && clause.constraint.empty()) {
    throw SqlError(SqlState::syntax_error, "ON CONFLICT DO UPDATE requires inference specification or constraint name")
        .hint("For example, ON CONFLICT (column_name).")
        .at(clause.location);
  }
  bound::OnConflict result{.updates = clause.updates};
  if (!clause.constraint.empty()) {
    result.indexes = {constraint_index(target, clause.constraint, clause.updates)};
    result.constraint = target.find_constraint(clause.constraint)->oid;
  }
  result.keys = bind_keys(scope, clause);
  result.index_predicate = bind_condition(scope, clause.index_predicate, {"index predicate", Clause::nothing}, "WHERE");
  if (clause.updates) {
    result.excluded_source = static_cast<int>(scope.query->sources.size());
    RangeVariable& excluded = add_relation(scope, target, {.name = "excluded"});
    excluded.has_system_columns = false;
    const Override visible(scope.visible, {scope.visible[0], {&excluded}});
    result.assignments = bind_set_list(scope, target, clause.assignments);
    result.where = bind_condition(scope, clause.where, {"WHERE"});
  }
  const bool awaits_rewrite =
      scope.binder.options.is_stored || !target.rules.empty() || passes_writes_on(target, bound::Command::insert);
  if (!result.keys.empty() && !awaits_rewrite)
    result.indexes = infer_arbiters(target, result.keys, scope.binder.context);
  return result;
}

}  // namespace pgwisp::binding

std::vector<pgwisp::Oid> pgwisp::infer_arbiters(const catalog::Relation& table,
                                                std::span<const bound::OnConflict::Key> keys,
                                                StatementContext& context) {
  std::vector<Oid> arbiters;
  if (keys.empty()) return arbiters;
  for (const Oid candidate : table.indexes) {
    const catalog::IndexDefinition& index = context.catalog().relation(candidate).index;
    if (index.unique && index.valid && binding::is_inferred(context, index, keys)) arbiters.push_back(candidate);
  }
  if (arbiters.empty()) throw no_arbiter();
  return arbiters;
}

pgwisp::SqlError pgwisp::no_arbiter() {
  return {SqlState::invalid_column_reference,
          "there is no unique or exclusion constraint matching the ON CONFLICT specification"};
}
