#include "types/postgres/missing.h"

#include <algorithm>
#include <string>

#include "types/postgres/facts.h"
#include "types/registry.h"

namespace pgwisp::postgres {
namespace {

struct NameFacts {
  std::uint64_t key;
  Versions versions = {};
};

constexpr NameFacts type_names[] = {
#include "types/postgres/type_names.inc"
};
constexpr NameFacts relations[] = {
#include "types/postgres/relations.inc"
};

bool is_system_schema(std::string_view schema) { return schema.empty() || schema == "pg_catalog"; }

/// From the first to the last version of the rows that fit.
template <class Rows, class Fits>
std::optional<Versions> versions_of(const Rows& rows, const Fits& fits) {
  std::optional<Versions> all;
  for (const auto& row : rows) {
    if (!fits(row)) continue;
    const Versions others = all.value_or(row.versions);
    all = {std::min(others.since, row.versions.since), std::max(others.until, row.versions.until)};
  }
  return all;
}

bool apply(std::optional<Versions> versions) { return versions && versions->apply(); }
std::optional<Versions> unless_chosen(std::optional<Versions> versions) {
  return apply(versions) ? std::nullopt : versions;
}

std::optional<Versions> relation_versions(std::string_view schema, std::string_view name) {
  const std::uint64_t key = key_of(std::string(schema.empty() ? "pg_catalog" : schema).append(".").append(name));
  return versions_of(relations, [&](const NameFacts& row) { return row.key == key; });
}

std::optional<Versions> type_versions(std::string_view schema, std::string_view name) {
  if (name.starts_with('_')) name.remove_prefix(1);
  if (!is_system_schema(schema) || registry::find_type(name) != nullptr) return std::nullopt;
  const std::uint64_t key = key_of(name);
  const auto own = versions_of(type_names, [&](const NameFacts& row) { return row.key == key; });
  return own ? own : relation_versions(schema, name);
}

}  // namespace

bool is_missing_function(std::string_view schema, std::string_view name, std::span<const Oid> parameters) {
  if (!is_system_schema(schema)) return false;
  if (const FunctionFacts* exact = find_function(name, parameters))
    return registry::find_function(exact->oid) == nullptr;
  const auto is_core = [](const registry::Function& function) { return function.extension == nullptr; };
  return has_function(name) && std::ranges::none_of(registry::functions_named(name), is_core);
}

bool is_missing_operator(std::string_view schema, std::string_view symbol, Oid left, Oid right) {
  const OperatorFacts* exact = is_system_schema(schema) ? find_operator(symbol, left, right) : nullptr;
  return exact != nullptr && registry::find_operator(exact->oid) == nullptr;
}

bool is_missing_type(std::string_view schema, std::string_view name) { return apply(type_versions(schema, name)); }

bool is_missing_relation(std::string_view schema, std::string_view name) {
  return apply(relation_versions(schema, name));
}

std::optional<Versions> versions_with_function(std::string_view schema, std::string_view name,
                                               std::span<const Oid> parameters) {
  if (!is_system_schema(schema)) return std::nullopt;
  const std::uint64_t key = key_of(name, parameters);
  if (const auto exact = versions_of(all_functions(), [&](const FunctionFacts& row) { return row.key == key; }))
    return unless_chosen(exact);
  const std::uint64_t name_key = key_of(name);
  // Defaults and VARIADIC let a call have any number of arguments.
  const bool takes_any_number = !has_function(name);
  return unless_chosen(versions_of(all_functions(), [&](const FunctionFacts& row) {
    return row.name_key == name_key && row.is_callable && (takes_any_number || row.arity == parameters.size());
  }));
}

std::optional<Versions> versions_with_cast(Oid source, Oid target) {
  return unless_chosen(versions_of(casts_between(source, target), [](const CastFacts&) { return true; }));
}

std::optional<Versions> versions_with_type(std::string_view schema, std::string_view name) {
  return unless_chosen(type_versions(schema, name));
}

std::optional<Versions> versions_with_relation(std::string_view schema, std::string_view name) {
  return unless_chosen(relation_versions(schema, name));
}

}  // namespace pgwisp::postgres
