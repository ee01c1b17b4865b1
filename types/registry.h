#pragma once

#include <span>
#include <string_view>

#include "types/builtin.h"

/// Looks up the built-in types, functions, operators and casts. The indexes are built on first use,
/// and any thread may read them. Entries of extensions are included: callers check `extension`.
namespace pgwisp::registry {

/// Adds the built-ins of a higher layer. Call it before any look-up; a second call with a family does nothing.
void extend(Family family);

/// Each type with an `array` OID has its array type here too.
std::span<const Type* const> types();
const Type* find_type(Oid type);
const Type* find_type(std::string_view name);
/// The operations that `TypeOps::representation` stands for.
const TypeOps& ops_of(Oid representation);

/// A function's OID, which is also its operator's and its cast's, is fixed for one build of pgwisp.
struct Function {
  Oid oid;
  const Builtin* builtin;
};

std::span<const Function> functions();
const Builtin* find_function(Oid function);
std::span<const Function> functions_named(std::string_view name);
/// Prefix operators have one parameter, and the others two.
std::span<const Function> operators_named(std::string_view symbol);

struct Cast {
  Oid source;
  Oid target;
  CastContext context;
  /// None if the value needs only a new label.
  Oid function;
};

std::span<const Cast> casts();
const Cast* find_cast(Oid source, Oid target);

}  // namespace pgwisp::registry
