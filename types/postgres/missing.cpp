#include "types/postgres/missing.h"

#include <algorithm>
#include <string>

#include "types/postgres/facts.h"
#include "types/registry.h"

namespace pgwisp::postgres {
namespace {

constexpr std::uint64_t type_names[] = {
#include "types/postgres/type_names.inc"
};
constexpr std::uint64_t relations[] = {
#include "types/postgres/relations.inc"
};

bool is_system_schema(std::string_view schema) { return schema.empty() || schema == "pg_catalog"; }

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

bool is_missing_type(std::string_view schema, std::string_view name) {
  if (name.starts_with('_')) name.remove_prefix(1);
  if (!is_system_schema(schema) || registry::find_type(name) != nullptr) return false;
  return std::ranges::count(type_names, key_of(name)) != 0 || is_missing_relation(schema, name);
}

bool is_missing_relation(std::string_view schema, std::string_view name) {
  const std::string qualified = std::string(schema.empty() ? "pg_catalog" : schema).append(".").append(name);
  return std::ranges::count(relations, key_of(qualified)) != 0;
}

}  // namespace pgwisp::postgres
