#include "catalog/operator_classes.h"

#include <algorithm>

#include "base/sql_error.h"
#include "catalog/built_in/registry_objects.h"
#include "catalog/objects/relation.h"
#include "catalog/representations.h"
#include "catalog/transaction.h"
#include "catalog/user_classes.h"
#include "runtime/interrupts.h"
#include "types/index_method.h"
#include "types/text/collation.h"

namespace pgwisp::catalog {
namespace {

/// The pseudo-type that stands for all arrays, enums, ranges or rows, if the type is one of those.
Oid kind_type_of(const Type& type) {
  return type.kind == TypeKind::base && !type.is_array() ? oid::none : type.ops->representation;
}

bool needs_no_conversion(const CastDefinition& cast) {
  return cast.method == CastDefinition::Method::binary && cast.context == CastContext::implicit;
}

const OperatorClass* declared_default(const Transaction& catalog, Oid method, Oid type) {
  for (const registry::OperatorClass& entry : registry::operator_classes_of(type)) {
    if (entry.builtin->method == method && entry.builtin->is_default && catalog.is_installed(object_of(entry)))
      return &object_of(entry);
  }
  if (!catalog.objects().may_have(ObjectKind::operator_class)) return nullptr;
  for (const OperatorClass* stored : catalog.objects().all<OperatorClass>()) {
    if (stored->type == type && stored->method == method && stored->is_default) return stored;
  }
  return nullptr;
}

/// Of several types that hold the values alike, the preferred one lends its class.
const OperatorClass* borrowed_default(const Transaction& catalog, Oid method, Oid type) {
  const OperatorClass* best = nullptr;
  const auto consider = [&](const CastDefinition& cast) {
    if (cast.source != type || !needs_no_conversion(cast)) return;
    const OperatorClass* found = declared_default(catalog, method, cast.target);
    if (found != nullptr && (best == nullptr || catalog.type(cast.target).preferred)) best = found;
  };
  for (const registry::Cast& cast : registry::casts_from(type)) consider(cast);
  if (!catalog.objects().may_have(ObjectKind::cast)) return best;
  for (const Cast* cast : catalog.objects().all<Cast>()) {
    if (cast->source == type && is_ordered_alike(catalog, type, cast->target)) consider(*cast);
  }
  return best;
}

/// Whether values of the one type can stand for the other's in an index. Dates and timestamps differ in their units.
bool is_indexed_alike(const Transaction& catalog, Oid one, Oid other) {
  if (one == other) return true;
  const Type& left = catalog.type(one);
  const Type& right = catalog.type(other);
  return left.ops->compare != nullptr && left.ops->compare == right.ops->compare && left.category == right.category &&
         left.category != TypeCategory::datetime;
}

using TypeTest = bool (*)(const Transaction& catalog, const Type& type);

bool has_order(const Transaction& catalog, const Type& type) {
  const OperatorClass* usual = default_operator_class(catalog, oid::btree_method, type);
  if (usual == nullptr || usual->is_system()) return usual != nullptr && type.ops->compare != nullptr;
  return class_operator(catalog, *usual, static_cast<int>(Comparison::less)) != nullptr;
}

bool has_hash(const Transaction& catalog, const Type& type) {
  if (const ClassOrder order = user_order_of(catalog, type)) return order.hash_function != oid::none;
  return type.ops->hash != nullptr && default_operator_class(catalog, oid::hash_method, type) != nullptr;
}

bool has_equality(const Transaction& catalog, const Type& type) {
  return has_order(catalog, type) || has_hash(catalog, type);
}

bool holds_for_all_parts(const Transaction& catalog, Oid oid, TypeTest test) {
  check_stack_depth();
  const Type& type = catalog.base_type(oid);
  // Nothing is known of the elements of an anyarray.
  if (type.oid == oid::anyarray || !test(catalog, type)) return false;
  if (user_order_of(catalog, type)) return true;
  require_usual_parts(catalog, type);
  if (type.is_array()) return holds_for_all_parts(catalog, type.element, test);
  return std::ranges::all_of(
      type.fields, [&](const Field& field) { return field.dropped || holds_for_all_parts(catalog, field.type, test); });
}

}  // namespace

const OperatorClass* default_operator_class(const Transaction& catalog, Oid method, const Type& type) {
  if (const OperatorClass* own = declared_default(catalog, method, type.oid)) return own;
  const Oid kind = kind_type_of(type);
  return kind != oid::none ? declared_default(catalog, method, kind) : borrowed_default(catalog, method, type.oid);
}

const OperatorClass& class_of_key(const Transaction& catalog, Oid method, const Type& type, Oid named) {
  return named != oid::none ? catalog.get<OperatorClass>(named) : *default_operator_class(catalog, method, type);
}

bool has_other_than_default_class(const Transaction& catalog, const IndexKey& key) {
  const auto* named = catalog.find<OperatorClass>(key.operator_class);
  return named != nullptr &&
         named != default_operator_class(catalog, named->method, catalog.base_type(key.expr->type.oid));
}

const OperatorClass* find_operator_class(const Transaction& catalog, Oid method, const QualifiedName& name) {
  const Oid named = name.schema.empty() ? oid::none : catalog.named_schema(name).oid;
  for (const Oid schema : named != oid::none ? std::span(&named, 1) : catalog.search_path()) {
    if (named == oid::none && schema == catalog.temporary_schema()) continue;
    for (const registry::OperatorClass& entry : registry::operator_classes()) {
      if (entry.builtin->method == method && entry.builtin->name == name.name &&
          catalog.schema_of(object_of(entry)) == schema)
        return &object_of(entry);
    }
    for (const Object* stored : catalog.objects().overloads(ObjectKind::operator_class, schema, name.name)) {
      if (stored->as<OperatorClass>()->method == method) return stored->as<OperatorClass>();
    }
  }
  return nullptr;
}

const OperatorClass& named_operator_class(const Transaction& catalog, std::string_view method_name,
                                          const QualifiedName& name) {
  if (const OperatorClass* found = find_operator_class(catalog, index_method(method_name).oid, name)) return *found;
  throw SqlError(SqlState::undefined_object, R"(operator class "{}" does not exist for access method "{}")",
                 name.text(), method_name);
}

bool has_access_method(const Transaction& catalog, Oid method) {
  const auto known = std::ranges::find(index_methods(), method, &IndexMethod::oid);
  if (known == index_methods().end()) return method == heap_access_method;
  return known->extension.empty() || catalog.objects().find<Extension>(oid::none, known->extension) != nullptr;
}

const OperatorFamily* find_operator_family(const Transaction& catalog, Oid method, const QualifiedName& name) {
  const Oid named = name.schema.empty() ? oid::none : catalog.named_schema(name).oid;
  for (const Oid schema : named != oid::none ? std::span(&named, 1) : catalog.search_path()) {
    if (named == oid::none && schema == catalog.temporary_schema()) continue;
    std::vector<const Object*> namesakes = catalog.objects().overloads(ObjectKind::operator_family, schema, name.name);
    std::ranges::copy(registry_objects(ObjectKind::operator_family, name.name), std::back_inserter(namesakes));
    for (const Object* family : namesakes) {
      if (family->as<OperatorFamily>()->method == method && catalog.schema_of(*family) == schema)
        return family->as<OperatorFamily>();
    }
  }
  return nullptr;
}

bool class_accepts(const Transaction& catalog, const OperatorClass& operator_class, const Type& type) {
  if (operator_class.type == type.oid || operator_class.type == kind_type_of(type)) return true;
  const Cast* cast = catalog.find_cast(type.oid, operator_class.type);
  return cast != nullptr && needs_no_conversion(*cast) &&
         (cast->is_system() || is_ordered_alike(catalog, type.oid, operator_class.type));
}

Oid stored_key_type(const OperatorClass& operator_class, const Type& type) {
  if (operator_class.method == oid::hash_method) return oid::int4;
  if (operator_class.stored_type == oid::anyelement) return type.element;
  return operator_class.stored_type != type.oid ? operator_class.stored_type : oid::none;
}

std::span<const ClassOption> options_of(const OperatorClass& operator_class) {
  static constexpr ClassOption of_filters[] = {{"n_distinct_per_range", -1, INT32_MAX, -0.1, 0},
                                               {"false_positive_rate", 0.0001, 0.25, 0.01, 0}};
  static constexpr ClassOption of_intervals[] = {{"values_per_range", 8, 256, 32}};
  if (operator_class.search != nullptr) return operator_class.search->options;
  if (operator_class.method != oid::brin_method || operator_class.oid >= oid::first_user_object) return {};
  if (operator_class.name.ends_with("_bloom_ops")) return of_filters;
  if (operator_class.name.ends_with("_minmax_multi_ops")) return of_intervals;
  return {};
}

const SearchOperator* search_operator(const Transaction& catalog, const OperatorClass& operator_class,
                                      Oid operator_oid) {
  const registry::Operator* used = registry::find_operator(operator_oid);
  if (operator_class.search == nullptr || used == nullptr || used->left == oid::none) return nullptr;
  if (!is_indexed_alike(catalog, used->left, operator_class.type) &&
      used->left != kind_type_of(catalog.type(operator_class.type)))
    return nullptr;
  for (const SearchOperator& known : operator_class.search->operators) {
    if (known.symbol == used->symbol &&
        (known.operand != oid::none ? known.operand == used->right
                                    : is_indexed_alike(catalog, used->right, operator_class.type)))
      return &known;
  }
  return nullptr;
}

bool is_equality_of(const Transaction& catalog, const OperatorClass& operator_class, Oid operator_oid) {
  const auto& used = catalog.get<Operator>(operator_oid);
  if (!operator_class.is_system()) {
    const int strategy = operator_class.method == oid::hash_method ? 1 : static_cast<int>(Comparison::equal);
    return class_operator(catalog, operator_class, strategy) == &used;
  }
  return operator_class.comparison != KeyComparison::stored_image &&
         catalog.routine(used.function).comparison() == Comparison::equal &&
         is_indexed_alike(catalog, used.left, operator_class.type);
}

const Collation* key_collation(const Transaction& catalog, const IndexKey& key) {
  if (key.collation == oid::none) return nullptr;
  const Collation* collation = catalog.collation(key.collation);
  const bool is_for_patterns =
      key.operator_class != oid::none && is_deterministic(collation) &&
      catalog.get<OperatorClass>(key.operator_class).comparison == KeyComparison::characters_bytewise;
  return is_for_patterns || orders_bytewise(collation) ? nullptr : collation;
}

Oid comparison_operator(Comparison comparison, Oid left, Oid right) {
  for (const registry::Operator& entry : registry::operators()) {
    if (entry.left != left || entry.right != right) continue;
    const Builtin& function = *registry::find_function(entry.function)->builtin;
    if (function.comparison == comparison || (left != right && function.other_comparison == comparison))
      return entry.oid;
  }
  return oid::none;
}

bool is_sortable(const Transaction& catalog, Oid type) { return holds_for_all_parts(catalog, type, has_order); }
bool is_hashable(const Transaction& catalog, Oid type) { return holds_for_all_parts(catalog, type, has_hash); }
bool is_groupable(const Transaction& catalog, Oid type) { return holds_for_all_parts(catalog, type, has_equality); }

}  // namespace pgwisp::catalog
