#include "sql/bind/queries/row_locks.h"

#include <algorithm>

#include "catalog/bound/walk.h"
#include "catalog/transaction.h"
#include "sql/bind/strictness.h"
#include "storage/locks/lock_tag.h"

namespace pgwisp::binding {
namespace {

using bound::JoinKind;
using catalog::RelationKind;

constexpr std::string_view clause_names[] = {"FOR KEY SHARE", "FOR SHARE", "FOR NO KEY UPDATE", "FOR UPDATE"};

bool is_lockable(const bound::Source& source) {
  return std::holds_alternative<bound::RelationSource>(source.what) ||
         std::holds_alternative<bound::SubquerySource>(source.what);
}

/// Whether a condition refuses the rows in which an outer join has made all of the item NULL.
bool refuses_nulls(const ExprList& conditions, const bound::FromItem& item, const Binder& binder) {
  check_stack_depth();
  if (item.source < 0) {
    return std::ranges::any_of(item.sides, [&](const auto& side) { return refuses_nulls(conditions, side, binder); });
  }
  const auto is_its_column = [&](const Expr& node) {
    const auto* column = node.as<bound::Column>();
    return column != nullptr && column->levels_up == 0 && column->source == item.source;
  };
  return std::ranges::any_of(conditions,
                             [&](const ExprPtr& each) { return fails_on_null(*each, is_its_column, binder.context); });
}

/// Whether the source is under the item, on a side that an outer join can really make NULL.
bool is_nullable(const bound::FromItem& item, int source, ExprList conditions, bool nulled, const Binder& binder) {
  check_stack_depth();
  if (item.source >= 0) return item.source == source && nulled;
  if (item.kind == JoinKind::inner && item.condition != nullptr) conditions.push_back(item.condition);
  const auto on_side = [&](const bound::FromItem& side, JoinKind nulling) {
    const bool is_outer = item.kind == nulling || item.kind == JoinKind::full;
    return is_nullable(side, source, conditions, nulled || (is_outer && !refuses_nulls(conditions, side, binder)),
                       binder);
  };
  return on_side(item.sides[0], JoinKind::right) || on_side(item.sides[1], JoinKind::left);
}

/// Checks that each result row comes from one row of each table that a clause locks.
class LockCheck {
 public:
  LockCheck(Binder& binder, std::string_view clause) : binder_(binder), clause_(clause) {}

  void check_query(const bound::Query& query) const {
    const auto has_target = [&](auto test) {
      return std::ranges::any_of(query.targets, [&](const bound::Target& each) { return contains(*each.expr, test); });
    };
    if (query.set_operation) throw refusal("is not allowed with UNION/INTERSECT/EXCEPT");
    if (query.distinct || !query.distinct_on.empty()) throw refusal("is not allowed with DISTINCT clause");
    if (!query.group_by.empty()) throw refusal("is not allowed with GROUP BY clause");
    if (query.having != nullptr) throw refusal("is not allowed with HAVING clause");
    if (query.is_grouped) throw refusal("is not allowed with aggregate functions");
    const auto is_window_call = [](const Expr& node) { return node.is<bound::WindowCall>(); };
    if (has_target(is_window_call) ||
        std::ranges::any_of(query.order_by, [&](const auto& key) { return contains(*key.expr, is_window_call); })) {
      throw refusal("is not allowed with window functions");
    }
    if (has_target([&](const Expr& node) {
          return node.is<bound::Call>() && binder_.catalog.routine(node.as<bound::Call>()->function).returns_set;
        })) {
      throw refusal("is not allowed with set-returning functions in the target list");
    }
  }

  void check_source(const bound::Query& query, int index) const {
    const ExprList conditions = query.where != nullptr ? ExprList{query.where} : ExprList{};
    for (const bound::FromItem& item : query.from) {
      if (is_nullable(item, index, conditions, false, binder_)) {
        throw refusal("cannot be applied to the nullable side of an outer join");
      }
    }
    const bound::Source& source = query.sources[index];
    if (const auto* subquery = std::get_if<bound::SubquerySource>(&source.what)) {
      check_whole(*subquery->query);
      return;
    }
    const catalog::Relation& relation = binder_.catalog.relation(std::get<bound::RelationSource>(source.what).relation);
    if (relation.kind == RelationKind::sequence || relation.kind == RelationKind::materialized_view) {
      throw SqlError(SqlState::wrong_object_type, "cannot lock rows in {} \"{}\"", kind_name(relation.kind),
                     relation.name);
    }
    binder_.catalog.lock_relation(relation.oid, storage::LockMode::row_share);
    if (relation.query != nullptr) check_whole(*relation.query);
  }

  SqlError refusal(std::string_view why) const { return {SqlState::feature_not_supported, "{} {}", clause_, why}; }

 private:
  void check_whole(const bound::Query& query) const {
    check_stack_depth();
    check_query(query);
    for (int index = 0; index < std::ssize(query.sources); ++index) {
      if (is_lockable(query.sources[index])) check_source(query, index);
    }
  }

  Binder& binder_;
  std::string_view clause_;
};

int named_source(const Scope& scope, const syntax::QualifiedName& name, const LockCheck& check,
                 std::string_view clause) {
  if (!name.schema.empty()) {
    throw SqlError(SqlState::syntax_error, "{} must specify unqualified relation names", clause).at(name.location);
  }
  const auto variable = std::ranges::find(scope.variables, name.name, &RangeVariable::name);
  if (variable == scope.variables.end()) {
    throw SqlError(SqlState::undefined_table, "relation \"{}\" in {} clause not found in FROM clause", name.name,
                   clause)
        .at(name.location);
  }
  if (variable->source < 0) throw check.refusal("cannot be applied to a join").at(name.location);
  const bound::Source& source = scope.query->sources[variable->source];
  if (is_lockable(source)) return variable->source;
  const bool is_function = std::holds_alternative<bound::FunctionSource>(source.what);
  throw check.refusal(is_function ? "cannot be applied to a function" : "cannot be applied to a WITH query")
      .at(name.location);
}

/// Of two clauses for one source, the stronger and the less patient win.
void add_lock(bound::Query& query, int source, const syntax::LockingClause& clause) {
  const bound::RowLock lock{source, static_cast<bound::LockStrength>(clause.strength),
                            static_cast<bound::LockWait>(clause.wait)};
  const auto earlier = std::ranges::find(query.row_locks, source, &bound::RowLock::source);
  if (earlier == query.row_locks.end()) {
    query.row_locks.push_back(lock);
  } else {
    *earlier = {source, std::max(earlier->strength, lock.strength), std::max(earlier->wait, lock.wait)};
  }
}

}  // namespace

void bind_row_locks(Scope& scope, const syntax::Select& select) {
  bound::Query& query = *scope.query;
  for (const syntax::LockingClause& clause : select.locking) {
    const std::string_view name = clause_names[clause.strength];
    const LockCheck check(scope.binder, name);
    if (!select.values.empty()) throw check.refusal("cannot be applied to VALUES");
    check.check_query(query);
    const auto lock = [&](int source) {
      check.check_source(query, source);
      add_lock(query, source, clause);
    };
    for (const syntax::QualifiedName& table : clause.tables) lock(named_source(scope, table, check, name));
    for (int source = 0; clause.tables.empty() && source < std::ssize(query.sources); ++source) {
      if (is_lockable(query.sources[source])) lock(source);
    }
  }
}

}  // namespace pgwisp::binding
