#include "catalog/kinds/dependencies.h"

#include <algorithm>
#include <tuple>

#include "catalog/bound/walk.h"
#include "catalog/built_in/amendments.h"
#include "catalog/objects/multirange.h"
#include "catalog/objects/routine.h"
#include "catalog/objects/user_type.h"
#include "types/registry.h"

namespace pgwisp::catalog {
namespace {

Oid lowest_extension_type() {
  Oid lowest = oid::first_user_object;
  for (const Type* type : registry::types()) {
    if (!type->extension.empty()) lowest = std::min(lowest, type->oid);
  }
  return lowest;
}

bool is_extension_member(const Address& address) {
  if (address.object_class == ObjectClass::type) {
    static const Oid lowest = lowest_extension_type();
    if (address.oid < lowest) return false;
    const Type* type = registry::find_type(address.oid);
    return type != nullptr && !type->extension.empty();
  }
  const registry::Function* function =
      address.object_class == ObjectClass::routine ? registry::find_function(address.oid) : nullptr;
  return function != nullptr && function->extension != nullptr;
}

bool can_be_dropped(const Address& address) {
  return address.oid >= oid::first_user_object || address.oid == public_schema ||
         (address.oid != oid::none && is_extension_member(address));
}

/// The class of the objects that constants of this type name.
std::optional<ObjectClass> class_named_by(Oid type) {
  switch (type) {
    case oid::regclass: return ObjectClass::relation;
    case oid::regtype: return ObjectClass::type;
    case oid::regproc:
    case oid::regprocedure: return ObjectClass::routine;
    case oid::regnamespace: return ObjectClass::schema;
    case oid::regcollation: return ObjectClass::collation;
    default: return std::nullopt;
  }
}

class Collector {
 public:
  std::vector<Dependency> collect(const Object& object) {
    self_ = dependent_ = address_of(object);
    found_.reserve(usual_count);
    if (const auto* relation = object.as<Relation>()) {
      add_relation(*relation);
    } else if (const auto* type = object.as<UserType>()) {
      add_user_type(*type);
    } else if (const auto* routine = object.as<Routine>()) {
      add_routine(*routine);
    } else if (const auto* extension = object.as<Extension>()) {
      add({ObjectClass::schema, extension->member_schema});
    } else if (const auto* amendment = object.as<Amendment>()) {
      add(subject_of(*amendment), DependencyKind::automatic);
    } else {
      add({ObjectClass::schema, object.schema},
          object.as<DefaultPrivileges>() != nullptr ? DependencyKind::automatic : DependencyKind::normal);
    }
    std::ranges::sort(found_, {},
                      [](const Dependency& one) { return std::tie(one.dependent, one.referenced, one.kind); });
    found_.erase(std::unique(found_.begin(), found_.end()), found_.end());
    return std::move(found_);
  }

 private:
  [[gnu::always_inline]] void add(Address referenced, DependencyKind kind = DependencyKind::normal) {
    if (can_be_dropped(referenced)) found_.push_back({dependent_, referenced, kind});
  }

  void add_type(const bound::ValueType& type) {
    add({ObjectClass::type, type.oid});
    add({ObjectClass::collation, type.collation});
  }

  void add_columns(Oid table, const std::vector<int>& columns, DependencyKind kind) {
    for (const int column : columns) add({ObjectClass::relation, table, column}, kind);
  }

  void add_column_reference(const bound::Column& column) {
    const int level = static_cast<int>(queries_.size()) - 1 - column.levels_up;
    if (level < 0 || column.number <= 0) return;
    const auto& source = queries_[level]->sources[column.source].what;
    if (const auto* table = std::get_if<bound::RelationSource>(&source))
      add({ObjectClass::relation, table->relation, column.number});
    const auto* functions = std::get_if<bound::FunctionSource>(&source);
    if (functions == nullptr) return;
    int number = column.number;
    for (const bound::FunctionSource::Item& item : functions->items) {
      if (item.is_composite && number > 0 && number <= item.column_count)
        add({ObjectClass::type, item.expr->type.oid, number});
      number -= item.column_count;
    }
  }

  void add_node(const bound::Expr& expr) {
    if (const auto* call = expr.as<bound::Call>()) return add({ObjectClass::routine, call->function});
    if (const auto* call = expr.as<bound::AggregateCall>()) return add({ObjectClass::routine, call->function});
    if (const auto* call = expr.as<bound::ArrayCompare>()) return add({ObjectClass::routine, call->function});
    if (const auto* column = expr.as<bound::Column>()) return add_column_reference(*column);
    if (const auto* field = expr.as<bound::FieldSelect>())
      return add({ObjectClass::type, expr.args.front()->type.oid, field->number});
    if (const auto* constant = expr.as<bound::Constant>(); constant != nullptr && !constant->value.get().is_null()) {
      if (const auto named = class_named_by(expr.type.oid))
        add({*named, static_cast<Oid>(constant->value.get().integer())});
    }
    if (expr.is<bound::Constant>() || expr.is<bound::Cast>() || expr.is<bound::Collate>() ||
        expr.is<bound::RowConstructor>() || expr.is<bound::ArrayConstructor>())
      add_type(expr.type);
  }

  /// The columns that it reads are those of `table`, and are depended on as `kind`.
  void add_expr(const bound::ExprPtr& root, Oid table = oid::none, DependencyKind kind = DependencyKind::normal) {
    if (!root) return;
    bound::contains(*root, [&](const bound::Expr& expr) {
      const auto* column = expr.as<bound::Column>();
      if (column != nullptr && table != oid::none) {
        add({ObjectClass::relation, table, std::max(column->number, 0)}, kind);
      } else {
        add_node(expr);
      }
      return false;
    });
  }

  void add_query(const bound::Query& root) {
    std::vector<Oid> relations;
    bound::for_each_query(root, [&](const bound::Query& query, int depth) {
      queries_.resize(depth);
      queries_.push_back(&query);
      for (const bound::Source& source : query.sources) {
        if (const auto* named = std::get_if<bound::RelationSource>(&source.what)) relations.push_back(named->relation);
      }
      bound::for_each_expr(query, [&](const bound::ExprPtr& expr) { add_expr(expr); });
      if (!query.modification) return;
      relations.insert(relations.end(), query.modification->views.begin(), query.modification->views.end());
      for (const bound::Assignment& assignment : query.modification->assignments)
        add_column_reference({0, query.modification->target, assignment.column});
    });
    queries_.clear();
    for (const Oid relation : relations) add_unless_by_column(relation, DependencyKind::normal);
  }

  void add_unless_by_column(Oid relation, DependencyKind kind) {
    for (auto one = found_.rbegin(); one != found_.rend() && one->dependent == dependent_; ++one) {
      if (one->referenced.oid == relation) return;
    }
    add({ObjectClass::relation, relation}, kind);
  }

  void add_relation(const Relation& relation) {
    if (relation.kind == RelationKind::index) return add_index(relation.index);
    if (relation.kind == RelationKind::composite_type) {
      add({ObjectClass::type, relation.row_type}, DependencyKind::internal);
    } else {
      add({ObjectClass::schema, relation.schema});
    }
    add({ObjectClass::type, relation.of_type});
    add({ObjectClass::relation, relation.sequence.owner_table, relation.sequence.owner_column},
        relation.sequence.is_identity ? DependencyKind::internal : DependencyKind::automatic);
    for (int number = 1; number <= relation.column_count(); ++number) add_column(relation.column(number), number);
    for (const Constraint& constraint : relation.constraints) add_table_constraint(constraint);
    for (const Trigger& trigger : relation.triggers) add_trigger(trigger);
    if (!relation.query) return;
    dependent_ = {ObjectClass::rule, relation.rule};
    add(self_, DependencyKind::internal);
    add(self_);
    add_query(*relation.query);
  }

  void add_column(const Column& column, int number) {
    const Address address{ObjectClass::relation, self_.oid, number};
    dependent_ = address;
    add_type(column.type);
    if (column.default_oid == oid::none) return;
    dependent_ = {ObjectClass::column_default, column.default_oid};
    add(address, column.generated ? DependencyKind::internal : DependencyKind::automatic);
    add_expr(column.default_value, self_.oid);
  }

  void add_trigger(const Trigger& trigger) {
    const Address address{ObjectClass::trigger, trigger.oid};
    dependent_ = address;
    add(self_, DependencyKind::automatic);
    add({ObjectClass::routine, trigger.function});
    add({ObjectClass::relation, trigger.referenced_table}, DependencyKind::automatic);
    add_columns(self_.oid, trigger.columns, DependencyKind::normal);
    if (trigger.condition) {
      bound::contains(*trigger.condition, [&](const bound::Expr& expr) {
        add_node(expr);
        const auto* column = expr.as<bound::Column>();
        if (column != nullptr && column->number != 0) add({ObjectClass::relation, self_.oid, column->number});
        return false;
      });
    }
    if (trigger.constraint == oid::none) return;
    dependent_ = {ObjectClass::constraint, trigger.constraint};
    add(address, DependencyKind::internal);
  }

  void add_table_constraint(const Constraint& constraint) {
    dependent_ = {ObjectClass::constraint, constraint.oid};
    add_columns(self_.oid, constraint.columns, DependencyKind::automatic);
    add_unless_by_column(self_.oid, DependencyKind::automatic);
    add_expr(constraint.check, self_.oid);
    if (constraint.kind != ConstraintKind::foreign_key) return;
    add_columns(constraint.references.table, constraint.references.columns, DependencyKind::normal);
    add({ObjectClass::relation, constraint.index});
  }

  void add_index(const IndexDefinition& index) {
    if (index.constraint != oid::none) {
      add({ObjectClass::constraint, index.constraint}, DependencyKind::internal);
      dependent_ = {ObjectClass::constraint, index.constraint};
      return add_columns(index.table, index.included_columns, DependencyKind::automatic);
    }
    add_columns(index.table, index.included_columns, DependencyKind::automatic);
    for (const IndexKey& key : index.keys) {
      add_expr(key.expr, index.table, DependencyKind::automatic);
      add({ObjectClass::collation, key.collation});
    }
    add_expr(index.predicate, index.table, DependencyKind::automatic);
    add_unless_by_column(index.table, DependencyKind::automatic);
  }

  void add_user_type(const UserType& type) {
    if (type.type.is_array()) return add({ObjectClass::type, type.type.element}, DependencyKind::internal);
    if (type.relation && type.relation->kind != RelationKind::composite_type)
      return add({ObjectClass::relation, type.relation->oid}, DependencyKind::internal);
    add({ObjectClass::schema, type.schema});
    if (type.type.kind == multirange_kind) return add({ObjectClass::type, type.type.element}, DependencyKind::internal);
    add_type({type.type.element, -1, type.type.collation});
    add({ObjectClass::collation, type.range_collation});
    add({ObjectClass::routine, type.range_difference});
    add_expr(type.default_value);
    for (const Constraint& constraint : type.constraints) {
      dependent_ = {ObjectClass::constraint, constraint.oid};
      add(self_, DependencyKind::automatic);
      add_expr(constraint.check);
    }
  }

  void add_routine(const Routine& routine) {
    add({ObjectClass::schema, routine.schema});
    // Only the constructors of a user's range have built-in code.
    add({ObjectClass::type, routine.result},
        routine.builtin != nullptr ? DependencyKind::internal : DependencyKind::normal);
    for (const RoutineParameter& parameter : routine.parameters) {
      add({ObjectClass::type, parameter.type});
      add_expr(parameter.default_value);
    }
    for (const bound::QueryPtr& query : routine.body) add_query(*query);
  }

  static constexpr std::size_t usual_count = 24;

  Address self_;
  Address dependent_;
  /// The query that is being walked, after those around it.
  std::vector<const bound::Query*> queries_;
  std::vector<Dependency> found_;
};

}  // namespace

ObjectClass class_of(ObjectKind kind) {
  switch (kind) {
    case ObjectKind::schema: return ObjectClass::schema;
    case ObjectKind::type: return ObjectClass::type;
    case ObjectKind::routine: return ObjectClass::routine;
    case ObjectKind::operator_: return ObjectClass::operator_;
    case ObjectKind::cast: return ObjectClass::cast;
    case ObjectKind::operator_class: return ObjectClass::operator_class;
    case ObjectKind::collation: return ObjectClass::collation;
    case ObjectKind::extension: return ObjectClass::extension;
    case ObjectKind::default_privileges: return ObjectClass::default_privileges;
    case ObjectKind::role: return ObjectClass::role;
    case ObjectKind::database: return ObjectClass::database;
    default: return ObjectClass::relation;
  }
}

std::vector<Dependency> dependencies_of(const Object& object) { return Collector().collect(object); }

}  // namespace pgwisp::catalog
