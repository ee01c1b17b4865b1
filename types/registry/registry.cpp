#include "types/registry.h"

#include <algorithm>

#include "base/assertion.h"
#include "types/registry/function_index.h"
#include "types/registry/type_index.h"

namespace pgwisp::registry {
namespace {

Assembly& installed() {
  static Assembly assembly;
  return assembly;
}

const Assembly& contents() {
  PGWISP_ASSERT(!installed().families.empty(), "the modules are installed before any look-up");
  return installed();
}

const TypeIndex& type_index() {
  static const TypeIndex index(contents());
  return index;
}

const FunctionIndex& function_index() {
  static const FunctionIndex index(contents());
  return index;
}

}  // namespace

void install(Assembly assembly) {
  PGWISP_ASSERT(installed().families.empty(), "the modules are installed once");
  installed() = std::move(assembly);
}

void check(const Assembly& assembly) {
  const TypeIndex types(assembly);
  const FunctionIndex functions(assembly);
}

std::span<const ExtensionDescriptor* const> extensions() { return contents().extensions; }

std::span<const Type* const> types() { return type_index().all(); }
const Type* find_type(Oid type) { return type_index().find(type); }
const Type* find_type(std::string_view name) { return type_index().find(name); }
const TypeOps& ops_of(Oid representation) { return *find_type(representation)->ops; }

std::span<const Function> functions() { return function_index().functions(); }
const Function* find_function(Oid function) { return function_index().find_function(function); }
std::span<const Function> functions_named(std::string_view name) { return function_index().functions_named(name); }

std::span<const Operator> operators() { return function_index().operators(); }
const Operator* find_operator(Oid operator_oid) { return function_index().find_operator(operator_oid); }
std::span<const Operator> operators_named(std::string_view symbol) { return function_index().operators_named(symbol); }

std::span<const Cast> casts() { return function_index().casts(); }

std::span<const Cast> casts_from(Oid source) {
  return std::ranges::equal_range(casts(), source, {}, [](const Cast& cast) { return cast.source; });
}

const Cast* find_cast(Oid source, Oid target) {
  const std::span<const Cast> all = casts();
  const auto ends_of = [](const Cast& cast) { return std::pair(cast.source, cast.target); };
  const auto found = std::ranges::lower_bound(all, std::pair(source, target), {}, ends_of);
  return found != all.end() && ends_of(*found) == std::pair(source, target) ? &*found : nullptr;
}

std::span<const OperatorClass> operator_classes() { return function_index().classes(); }

std::span<const OperatorClass> operator_classes_of(Oid type) {
  return std::ranges::equal_range(operator_classes(), type, {},
                                  [](const OperatorClass& entry) { return entry.builtin->type; });
}

}  // namespace pgwisp::registry
