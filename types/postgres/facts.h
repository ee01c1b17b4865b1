#pragma once

#include <span>
#include <string_view>

#include "base/pg_version.h"
#include "types/oid.h"

/// What PostgreSQL's catalogs say of its own built-ins, implemented here or not. A built-in finds its OID and its
/// versions here by its signature, so its definition need not state them. Each look-up gives null if the chosen
/// version has no such thing. A signature, or an OID, has several rows if its facts have changed.
namespace pgwisp::postgres {

/// FNV-1a. The tables hold these in place of names, so they have no pointers for the loader to adjust.
constexpr std::uint64_t key_of(std::string_view name, std::span<const Oid> types = {}) {
  constexpr std::uint64_t prime = 0x100000001b3;
  std::uint64_t key = 0xcbf29ce484222325;
  for (const char letter : name) key = (key ^ static_cast<unsigned char>(letter)) * prime;
  for (const Oid type : types) key = (key ^ (std::uint64_t{type} + 1) << 8) * prime;
  return key;
}

struct FunctionFacts {
  consteval FunctionFacts(std::uint16_t function, std::string_view name, std::initializer_list<Oid> parameters,
                          bool is_leakproof, Versions which = {})
      : key(key_of(name, parameters)), name_key(key_of(name)), oid(function), leakproof(is_leakproof), versions(which) {
    arity = static_cast<std::uint8_t>(parameters.size());
    for (const Oid type : parameters) is_callable = is_callable && type != oid::internal;
  }

  std::uint64_t key;
  std::uint64_t name_key;
  /// Sixteen bits do, and keep the row at 24 bytes.
  std::uint16_t oid;
  bool leakproof;
  bool is_callable = true;
  std::uint8_t arity = 0;
  Versions versions;
};

struct OperatorFacts {
  consteval OperatorFacts(Oid number, std::string_view symbol, Oid left, Oid right, Oid commuted, Oid negated,
                          bool can_merge, bool can_hash, Versions which = {})
      : key(key_of(symbol, std::initializer_list<Oid>{left, right})),
        oid(number),
        commutator(commuted),
        negator(negated),
        merges(can_merge),
        hashes(can_hash),
        versions(which) {}

  std::uint64_t key;
  Oid oid;
  Oid commutator;
  Oid negator;
  bool merges;
  bool hashes;
  Versions versions;
};

struct CastFacts {
  Oid oid;
  Oid source;
  Oid target;
  /// As `pg_cast.castmethod`.
  char method;
  Versions versions = {};
};

/// Of a base type or pseudo-type that is no array.
struct TypeFacts {
  Oid oid;
  /// What the names of its I/O functions have before "in", "out", "recv" and "send".
  char io_prefix[32];
  std::int16_t length;
  bool by_value;
  char alignment;
  char storage;
  Versions versions = {};
};

/// Of all versions.
std::span<const FunctionFacts> all_functions();
const FunctionFacts* find_function(std::string_view name, std::span<const Oid> parameters);
/// Whether any version has it.
bool is_known_function(std::string_view name, std::span<const Oid> parameters);
/// Whether SQL can call some function of this name.
bool has_function(std::string_view name);
/// Separated by commas. Null unless they differ between versions, and empty in those that have none.
const char* changed_parameter_names(Oid function);
/// `left` is none for a prefix operator.
const OperatorFacts* find_operator(std::string_view symbol, Oid left, Oid right);
const CastFacts* find_cast(Oid source, Oid target);
/// Those of all versions, for the two types.
std::span<const CastFacts> casts_between(Oid source, Oid target);
const TypeFacts* find_type(Oid type);

}  // namespace pgwisp::postgres
