#include "catalog/kinds/dependencies.h"

#include <algorithm>
#include <tuple>

#include "catalog/bound/walk.h"
#include "catalog/built_in/registry_objects.h"
#include "catalog/built_in/text_search_objects.h"
#include "catalog/kinds/dependency_collector.h"
#include "catalog/kinds/kind.h"
#include "catalog/objects/text_search.h"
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
  if (address.object_class == ObjectClass::operator_class) {
    return std::ranges::any_of(registry::operator_classes(), [&](const registry::OperatorClass& entry) {
      return entry.oid == address.oid && entry.extension != nullptr;
    });
  }
  if (address.object_class == ObjectClass::text_template || address.object_class == ObjectClass::text_dictionary) {
    const Object* object = find_text_search_object(address.oid);
    return object != nullptr && !object->extension.empty();
  }
  if (address.object_class == ObjectClass::operator_family || address.object_class == ObjectClass::operator_) {
    const Object* object = find_registry_object(kind_of_class(address.object_class).value(), address.oid);
    return object != nullptr && !object->extension.empty();
  }
  const registry::Function* function =
      address.object_class == ObjectClass::routine ? registry::find_function(address.oid) : nullptr;
  return function != nullptr && function->extension != nullptr;
}

bool can_be_dropped(const Address& address) {
  return address.oid >= oid::first_user_object || address.oid == public_schema ||
         address.object_class == ObjectClass::extension || (address.oid != oid::none && is_extension_member(address));
}

/// The class of the objects that constants of this type name.
std::optional<ObjectClass> class_named_by(Oid type) {
  switch (type) {
    case oid::regclass: return ObjectClass::relation;
    case oid::regtype: return ObjectClass::type;
    case oid::regproc:
    case oid::regprocedure: return ObjectClass::routine;
    case oid::regoper:
    case oid::regoperator: return ObjectClass::operator_;
    case oid::regnamespace: return ObjectClass::schema;
    case oid::regcollation: return ObjectClass::collation;
    case regconfig_oid: return ObjectClass::text_configuration;
    case regdictionary_oid: return ObjectClass::text_dictionary;
    default: return std::nullopt;
  }
}

}  // namespace

DependencyCollector::DependencyCollector(Address dependent) : dependent_(dependent) {
  constexpr std::size_t usual_count = 24;
  found_.reserve(usual_count);
}

std::vector<Dependency> DependencyCollector::finish() && {
  std::ranges::sort(found_, {},
                    [](const Dependency& one) { return std::tie(one.dependent, one.referenced, one.kind); });
  found_.erase(std::unique(found_.begin(), found_.end()), found_.end());
  return std::move(found_);
}

void DependencyCollector::add(Address referenced, DependencyKind kind) {
  if (can_be_dropped(referenced)) found_.push_back({dependent_, referenced, kind});
}

void DependencyCollector::add_type(const bound::ValueType& type) {
  add({ObjectClass::type, type.oid});
  add({ObjectClass::collation, type.collation});
}

void DependencyCollector::add_columns(Oid table, const std::vector<int>& columns, DependencyKind kind) {
  for (const int column : columns) add({ObjectClass::relation, table, column}, kind);
}

void DependencyCollector::add_column_reference(const bound::Column& column) {
  const int level = static_cast<int>(queries_.size()) - 1 - column.levels_up;
  if (level < 0 || column.number <= 0) return;
  const auto& source = queries_[level]->sources.at(column.source).what;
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

/// A user's operator has its own dependency on its function.
void DependencyCollector::add_call(Oid function, Oid operator_oid) {
  add(operator_oid >= oid::first_user_object ? Address{ObjectClass::operator_, operator_oid}
                                             : Address{ObjectClass::routine, function});
}

void DependencyCollector::add_node(const bound::Expr& expr) {
  if (const auto* call = expr.as<bound::Call>()) return add_call(call->function, call->operator_oid);
  if (const auto* call = expr.as<bound::AggregateCall>()) return add({ObjectClass::routine, call->function});
  if (const auto* call = expr.as<bound::WindowCall>()) return add({ObjectClass::routine, call->function});
  if (const auto* call = expr.as<bound::ArrayCompare>()) return add_call(call->function, call->operator_oid);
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

void DependencyCollector::add_expr(const bound::ExprPtr& root, Oid table, DependencyKind kind) {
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

void DependencyCollector::add_query(const bound::Query& root) {
  std::vector<Oid> relations;
  bound::for_each_query(root, [&](const bound::Query& query, int depth) {
    queries_.resize(depth);
    queries_.push_back(&query);
    for (const bound::Source& source : query.sources) {
      if (const auto* named = std::get_if<bound::RelationSource>(&source.what)) relations.push_back(named->relation);
    }
    bound::for_each_expr(query, [&](const bound::ExprPtr& expr) { add_expr(expr); });
    for (const bound::SortKey& key : query.order_by) add({ObjectClass::operator_, key.order.using_operator});
    if (!query.modification) return;
    const bound::Modification& write = *query.modification;
    const auto add_assigned = [&](const std::vector<bound::Assignment>& assignments) {
      for (const bound::Assignment& assignment : assignments)
        add_column_reference({0, write.target, assignment.column});
    };
    add_assigned(write.assignments);
    for (const bound::MergeAction& action : write.merge_actions) add_assigned(action.assignments);
    if (!write.on_conflict) return;
    add_assigned(write.on_conflict->assignments);
    // EXCLUDED counts as a use of every column.
    const std::vector<bound::SourceColumn>& columns = query.sources[write.target].columns;
    for (int number = 1; write.on_conflict->updates && number <= std::ssize(columns); ++number) {
      if (columns[number - 1].type.oid != oid::none) add_column_reference({0, write.target, number});
    }
    add({ObjectClass::constraint, write.on_conflict->constraint});
  });
  queries_.clear();
  for (const Oid relation : relations) add_unless_by_column(relation, DependencyKind::normal);
}

void DependencyCollector::add_unless_by_column(Oid relation, DependencyKind kind) {
  for (auto one = found_.rbegin(); one != found_.rend() && one->dependent == dependent_; ++one) {
    if (one->referenced.oid == relation && one->kind != DependencyKind::partition_table) return;
  }
  add({ObjectClass::relation, relation}, kind);
}

std::vector<Dependency> dependencies_of(const Object& object) {
  DependencyCollector needs(address_of(object));
  kind_of(object.object_kind).add_dependencies(object, needs);
  needs.begin(address_of(object));
  if (object.owning_extension != oid::none)
    needs.add({ObjectClass::extension, object.owning_extension}, DependencyKind::extension_member);
  for (const Oid extension : object.needed_extensions)
    needs.add({ObjectClass::extension, extension}, DependencyKind::goes_with_extension);
  for (const ObjectKind kind : object_kinds) {
    if (kind_of(kind).home == Home::holder) kind_of(kind).add_dependencies(object, needs);
  }
  return std::move(needs).finish();
}

}  // namespace pgwisp::catalog
