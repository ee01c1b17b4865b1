#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "types/operator_definition.h"

namespace pgwisp {
struct ExtensionDescriptor;
}

/// Indexes the constant data of the built-ins, on first use; any thread may read it. It includes the members of
/// extensions, installed or not, and nothing of users', so names and casts are resolved through the catalog instead.
namespace pgwisp::registry {

/// All that a program is built with.
struct Assembly {
  std::vector<Family> families;
  std::vector<const ExtensionDescriptor*> extensions;
};

/// Call it once, before any look-up.
void install(Assembly assembly);
/// Raises the error that a look-up would if two of the built-ins had one OID or one signature.
void check(const Assembly& assembly);

std::span<const ExtensionDescriptor* const> extensions();

/// Each type with an `array` OID has its array type here too.
std::span<const Type* const> types();
const Type* find_type(Oid type);
const Type* find_type(std::string_view name);
/// The operations that `TypeOps::representation` stands for.
const TypeOps& ops_of(Oid representation);

/// What PostgreSQL has too has its OID there, and is left out if the chosen version lacks it.
/// Any other OID is fixed only for one build of pgwisp.
struct Entry {
  Oid oid = oid::none;
  /// Null for a member of none.
  const ExtensionDescriptor* extension = nullptr;
};

struct Function : Entry {
  const Builtin* builtin = nullptr;
  bool leakproof = false;
};
struct Operator : Entry, OperatorDefinition {
  std::string_view symbol;
};
struct Cast : Entry, CastDefinition {};
struct OperatorClass : Entry {
  const BuiltinClass* builtin = nullptr;
  Oid family = oid::none;
};

// Each look-up gives a part of the list that comes before it, or null.

std::span<const Function> functions();
const Function* find_function(Oid function);
std::span<const Function> functions_named(std::string_view name);

std::span<const Operator> operators();
const Operator* find_operator(Oid operator_oid);
std::span<const Operator> operators_named(std::string_view symbol);

std::span<const Cast> casts();
std::span<const Cast> casts_from(Oid source);
const Cast* find_cast(Oid source, Oid target);

std::span<const OperatorClass> operator_classes();
std::span<const OperatorClass> operator_classes_of(Oid type);

}  // namespace pgwisp::registry
