#include "catalog/built_in/registry_objects.h"

#include <algorithm>
#include <atomic>
#include <map>

#include "catalog/built_in/text_search_objects.h"
#include "types/extension.h"
#include "types/json/sql/forms.h"
#include "types/postgres/facts.h"

namespace pgwisp::catalog {
namespace {

/// Takes what is before the next separator off the front of a list.
std::string_view take_item(std::string_view& list, char separator) {
  const std::string_view item = list.substr(0, list.find(separator));
  list.remove_prefix(std::min(list.size(), item.size() + 1));
  while (separator == ',' && list.starts_with(' ')) list.remove_prefix(1);
  return item;
}

void describe_parameters(const registry::Function& entry, Routine& routine) {
  const Builtin& builtin = *entry.builtin;
  routine.input_types.assign(builtin.parameters.begin(), builtin.parameters.end());
  routine.default_count = static_cast<int>(std::ranges::count(builtin.defaults, ';'));
  const char* recorded = postgres::changed_parameter_names(entry.oid);
  std::string_view names = recorded != nullptr ? recorded : builtin.parameter_names;
  std::string_view defaults = builtin.defaults;
  for (const Oid type : builtin.parameters) {
    RoutineParameter& parameter = routine.parameters.emplace_back(std::string(take_item(names, ',')), type);
    if (routine.parameters.size() + routine.default_count > builtin.parameters.size())
      parameter.default_text = take_item(defaults, ';');
  }
  if (builtin.is_variadic) routine.parameters.back().mode = ParameterMode::variadic;
  std::string_view outputs = builtin.output_names;
  for (std::size_t index = 0; !outputs.empty(); ++index) {
    const Oid type = index < builtin.output_types.size() ? builtin.output_types[index] : builtin.result;
    routine.parameters.emplace_back(std::string(take_item(outputs, ',')), type, ParameterMode::out);
  }
}

void describe(const registry::Function& entry, Routine& routine) {
  const Builtin& builtin = *entry.builtin;
  if (builtin.schema != "pg_catalog") routine.schema = information_schema;
  routine.name = builtin.name;
  if (builtin.aggregate != nullptr) routine.kind = RoutineKind::aggregate;
  if (builtin.window != nullptr) routine.kind = RoutineKind::window;
  describe_parameters(entry, routine);
  routine.is_variadic = builtin.is_variadic;
  routine.result = builtin.result;
  routine.returns_set = builtin.set != nullptr;
  routine.volatility = builtin.volatility;
  routine.strict = builtin.strict;
  routine.is_ordered_set = builtin.is_ordered_set;
  routine.direct_arity = builtin.direct_arity;
  routine.is_hypothetical = builtin.is_ordered_set && builtin.is_variadic;
  routine.builtin = &builtin;
  routine.leakproof = entry.leakproof;
  routine.parallel = 's';
  routine.cost = 1;
  routine.rows = routine.returns_set ? 1000 : 0;
}

void describe(const registry::Operator& entry, Operator& object) {
  object.name = entry.symbol;
  static_cast<OperatorDefinition&>(object) = static_cast<const OperatorDefinition&>(entry);
}

void describe(const registry::Cast& entry, Cast& cast) {
  cast.schema = oid::none;
  cast.name = Cast::name_for(entry.source, entry.target);
  static_cast<CastDefinition&>(cast) = static_cast<const CastDefinition&>(entry);
}

void describe(const registry::OperatorClass& entry, OperatorClass& object) {
  const BuiltinClass& builtin = *entry.builtin;
  object.name = builtin.name;
  object.method = builtin.method;
  object.type = builtin.type;
  object.family = entry.family;
  object.family_name = builtin.name_of_family();
  object.is_default = builtin.is_default;
  object.comparison = builtin.comparison;
  object.search = builtin.search;
  // BRIN keeps values of the class's own type, whatever the key's is.
  object.stored_type = builtin.method == oid::brin_method ? builtin.type : builtin.stored_type;
}

/// A slot for each entry of one of the registry's lists.
template <class Entry, class T>
class Descriptions {
 public:
  explicit Descriptions(std::span<const Entry> entries) : first_(entries.data()), slots_(entries.size()) {}
  ~Descriptions() {
    for (const auto& slot : slots_) delete slot.load();
  }

  const T& of(const Entry& entry) {
    std::atomic<const T*>& slot = slots_[&entry - first_];
    const T* known = slot.load(std::memory_order_acquire);
    if (known != nullptr) return *known;
    auto made = std::make_unique<T>();
    made->oid = entry.oid;
    if (entry.extension != nullptr) made->extension = entry.extension->name;
    if (entry.extension == nullptr) made->schema = system_schema;
    describe(entry, *made);
    return slot.compare_exchange_strong(known, made.get()) ? *made.release() : *known;
  }

 private:
  const Entry* first_;
  std::vector<std::atomic<const T*>> slots_;
};

template <class Entry>
const Object* object_with_oid(std::span<const Entry> entries, Oid oid) {
  const auto found = std::ranges::find_if(entries, [&](const Entry& entry) { return entry.oid == oid; });
  return found != entries.end() ? &object_of(*found) : nullptr;
}

template <class Entry>
std::vector<const Object*> objects_of(std::span<const Entry> entries) {
  std::vector<const Object*> objects;
  objects.reserve(entries.size());
  for (const Entry& entry : entries) objects.push_back(&object_of(entry));
  std::ranges::sort(objects, {}, &Object::oid);
  return objects;
}

/// Those of the registry's classes, in the order of their OIDs.
const std::map<Oid, OperatorFamily>& registry_families() {
  static const std::map<Oid, OperatorFamily> families = [] {
    std::map<Oid, OperatorFamily> made;
    for (const registry::OperatorClass& entry : registry::operator_classes()) {
      const OperatorClass& member = object_of(entry);
      OperatorFamily& family = made[member.family];
      family.oid = member.family;
      family.schema = member.schema;
      family.name = member.family_name;
      family.extension = member.extension;
      family.method = member.method;
    }
    return made;
  }();
  return families;
}

}  // namespace

const Routine& object_of(const registry::Function& entry) {
  static Descriptions<registry::Function, Routine> all(registry::functions());
  return all.of(entry);
}

const Operator& object_of(const registry::Operator& entry) {
  static Descriptions<registry::Operator, Operator> all(registry::operators());
  return all.of(entry);
}

const Cast& object_of(const registry::Cast& entry) {
  static Descriptions<registry::Cast, Cast> all(registry::casts());
  return all.of(entry);
}

const OperatorClass& object_of(const registry::OperatorClass& entry) {
  static Descriptions<registry::OperatorClass, OperatorClass> all(registry::operator_classes());
  return all.of(entry);
}

const Object* find_registry_object(Oid oid) {
  if (const registry::Function* function = registry::find_function(oid)) return &object_of(*function);
  const registry::Operator* entry = registry::find_operator(oid);
  return entry != nullptr ? &object_of(*entry) : nullptr;
}

const Object* find_registry_object(ObjectKind kind, Oid oid) {
  if (kind == ObjectKind::cast) return object_with_oid(registry::casts(), oid);
  if (kind == ObjectKind::operator_class) return object_with_oid(registry::operator_classes(), oid);
  if (kind == ObjectKind::operator_family) {
    const auto found = registry_families().find(oid);
    return found != registry_families().end() ? &found->second : nullptr;
  }
  const Object* object = find_registry_object(oid);
  return object != nullptr && object->object_kind == kind ? object : nullptr;
}

std::vector<const Object*> registry_objects(ObjectKind kind, std::optional<std::string_view> name) {
  std::vector<const Object*> objects;
  if (kind == ObjectKind::routine) {
    objects = objects_of(name ? registry::functions_named(*name) : registry::functions());
    // To SQL these are syntax, which no catalog lists. A saved state finds them by name.
    std::erase_if(objects, [&](const Object* one) {
      return !name && sql_json::is_form(static_cast<const Routine*>(one)->intrinsic());
    });
  }
  if (kind == ObjectKind::operator_)
    objects = objects_of(name ? registry::operators_named(*name) : registry::operators());
  if (kind == ObjectKind::cast) objects = objects_of(registry::casts());
  if (kind == ObjectKind::operator_class) objects = objects_of(registry::operator_classes());
  if (kind == ObjectKind::operator_family) {
    for (const auto& [oid, family] : registry_families()) objects.push_back(&family);
  }
  if (name) std::erase_if(objects, [&](const Object* object) { return object->name != *name; });
  return objects;
}

std::vector<const Object*> extension_objects(std::string_view extension) {
  std::vector<const Object*> members;
  const auto add = [&](const auto& entries) {
    for (const auto& entry : entries) {
      if (entry.extension != nullptr && entry.extension->name == extension) members.push_back(&object_of(entry));
    }
  };
  add(registry::functions());
  add(registry::operators());
  add(registry::casts());
  add(registry::operator_classes());
  for (const ObjectPtr& object : text_search_objects()) {
    if (object->extension == extension) members.push_back(object.get());
  }
  for (const auto& [oid, family] : registry_families()) {
    if (family.extension == extension) members.push_back(&family);
  }
  std::ranges::sort(members, {}, &Object::oid);
  return members;
}

}  // namespace pgwisp::catalog
