#include "saved/values/oids.h"

#include <fmt/core.h>

#include <algorithm>
#include <optional>
#include <stdexcept>

#include "catalog/built_in/registry_objects.h"
#include "catalog/built_in/system_objects.h"
#include "catalog/built_in/text_search_objects.h"
#include "saved/file/bytes.h"
#include "types/index_method.h"
#include "types/registry.h"

namespace pgwisp::saved {
namespace {

using catalog::Object;
using catalog::ObjectKind;

constexpr std::string_view access_method_word = "access method";
constexpr std::string_view type_word = "type";
constexpr std::pair<ObjectKind, std::string_view> built_in_kinds[] = {
    {ObjectKind::routine, "function"},
    {ObjectKind::operator_, "operator"},
    {ObjectKind::cast, "cast"},
    {ObjectKind::operator_class, "operator class"},
    {ObjectKind::operator_family, "operator family"},
    {ObjectKind::collation, "collation"},
    {ObjectKind::relation, "relation"},
    {ObjectKind::type, "system type"},
    {ObjectKind::text_parser, "text search parser"},
    {ObjectKind::text_template, "text search template"},
    {ObjectKind::text_dictionary, "text search dictionary"},
    {ObjectKind::text_configuration, "text search configuration"}};

/// In this range PostgreSQL numbers each of its catalogs by itself, so a number alone names nothing. pgwisp takes those
/// numbers as they are, and assigns none.
constexpr bool is_numbered_by_catalog(Oid oid) { return oid >= 10000 && oid < 12000; }

std::string names_of_types(std::span<const Oid> types) {
  std::string names;
  for (const Oid oid : types) {
    const Type* type = registry::find_type(oid);
    names.append(names.empty() ? "" : ",").append(type != nullptr ? std::string(type->name) : std::to_string(oid));
  }
  return names;
}

std::string detail_of(const Object& object) {
  if (const auto* routine = object.as<catalog::Routine>()) return names_of_types(routine->input_types);
  if (const auto* symbol = object.as<catalog::Operator>()) return names_of_types(symbol->operand_types());
  if (const auto* cast = object.as<catalog::Cast>()) return names_of_types(std::vector{cast->source, cast->target});
  if (const auto* one = object.as<catalog::OperatorClass>()) return std::string(access_method_name(one->method));
  if (const auto* family = object.as<catalog::OperatorFamily>()) return std::string(access_method_name(family->method));
  return object.schema == catalog::information_schema ? "information_schema" : "";
}

BuiltIn built_in_of(const Object& object) {
  const auto* kind = std::ranges::find(built_in_kinds, object.object_kind, [](const auto& one) { return one.first; });
  if (kind == std::end(built_in_kinds)) throw std::logic_error("a kind of built-in has no word: " + object.name);
  return {object.oid, std::string(kind->second), std::string(object.extension),
          object.object_kind == ObjectKind::cast ? "" : object.name, detail_of(object)};
}

std::optional<BuiltIn> built_in_with(Oid oid, const catalog::SystemObjects& system) {
  if (const Type* type = registry::find_type(oid))
    return BuiltIn{oid, std::string(type_word), std::string(type->extension), std::string(type->name)};
  if (const std::string_view method = access_method_name(oid); !method.empty())
    return BuiltIn{oid, std::string(access_method_word), "", std::string(method)};
  const Object* object = catalog::find_registry_object(oid);
  for (const ObjectKind kind : {ObjectKind::cast, ObjectKind::operator_class, ObjectKind::operator_family}) {
    if (object == nullptr) object = catalog::find_registry_object(kind, oid);
  }
  if (object == nullptr) object = system.find(oid);
  if (object == nullptr) object = catalog::find_text_search_object(oid);
  if (object == nullptr) object = catalog::builtin_collation(oid);
  return object != nullptr ? std::optional(built_in_of(*object)) : std::nullopt;
}

std::vector<const Object*> candidates_for(ObjectKind kind, const BuiltIn& wanted,
                                          const catalog::SystemObjects& system) {
  if (kind == ObjectKind::collation) return {catalog::builtin_collation(wanted.name)};
  if (kind == ObjectKind::relation || kind == ObjectKind::type) {
    return {system.find(kind, catalog::system_schema, wanted.name),
            system.find(kind, catalog::information_schema, wanted.name)};
  }
  if (!catalog::is_text_search(kind))
    return catalog::registry_objects(kind, wanted.name.empty() ? std::nullopt : std::optional(wanted.name));
  std::vector<const Object*> namesakes;
  for (const catalog::ObjectPtr& object : catalog::text_search_objects()) {
    if (object->object_kind == kind && object->name == wanted.name) namesakes.push_back(object.get());
  }
  return namesakes;
}

/// None if this release lacks it.
Oid present_oid(const BuiltIn& wanted, const catalog::SystemObjects& system) {
  if (wanted.kind == access_method_word) return access_method_named(wanted.name);
  if (wanted.kind == type_word) {
    const Type* type = registry::find_type(wanted.name);
    return type != nullptr ? type->oid : oid::none;
  }
  for (const auto& [kind, word] : built_in_kinds) {
    if (word != wanted.kind) continue;
    for (const Object* object : candidates_for(kind, wanted, system)) {
      if (object != nullptr && object->extension == wanted.extension && detail_of(*object) == wanted.detail)
        return object->oid;
    }
  }
  return oid::none;
}

}  // namespace

Oid UsedOids::note(Oid oid) {
  if (oid >= first_unsettled_oid && !is_numbered_by_catalog(oid) &&
      (oid < oid::first_user_object || registry::find_type(oid) != nullptr))
    noted_.insert(oid);
  return oid;
}

std::vector<BuiltIn> UsedOids::built_ins(const catalog::SystemObjects& system) const {
  std::vector<BuiltIn> found;
  for (const Oid oid : noted_) {
    if (std::optional<BuiltIn> built_in = built_in_with(oid, system)) found.push_back(std::move(*built_in));
  }
  return found;
}

OidMap::OidMap(const std::vector<BuiltIn>& built_ins, Oid next_oid, const catalog::SystemObjects& system)
    : next_oid_(next_oid) {
  for (const BuiltIn& built_in : built_ins) {
    const Oid present = present_oid(built_in, system);
    if (present == oid::none) {
      throw std::runtime_error(fmt::format("it uses the built-in {} {}{}, which this pgwisp lacks", built_in.kind,
                                           built_in.name, built_in.detail.empty() ? "" : "(" + built_in.detail + ")"));
    }
    expect(changed_.emplace(static_cast<Oid>(built_in.number), present).second, "two built-ins have one OID");
  }
  for (const Type* type : registry::types()) {
    if (type->oid < oid::first_user_object || type->oid >= next_oid || changed_.contains(type->oid)) continue;
    while (registry::find_type(next_oid_) != nullptr) ++next_oid_;
    changed_.emplace(type->oid, next_oid_++);
  }
}

}  // namespace pgwisp::saved
