#pragma once

#include <span>
#include <string_view>

#include "types/oid.h"

/// What PostgreSQL 15's catalog says of its own built-ins, implemented here or not. A built-in finds its OID here by
/// its signature, so its definition need not state it. Each look-up gives null if PostgreSQL has no such thing.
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
  consteval FunctionFacts(Oid function, std::string_view name, std::initializer_list<Oid> parameters,
                          bool is_leakproof = false)
      : key(key_of(name, parameters)), name_key(key_of(name)), oid(function), leakproof(is_leakproof) {
    for (const Oid type : parameters) is_callable = is_callable && type != oid::internal;
  }

  std::uint64_t key;
  std::uint64_t name_key;
  Oid oid;
  bool leakproof;
  bool is_callable = true;
};

struct OperatorFacts {
  consteval OperatorFacts(Oid number, std::string_view symbol, Oid left, Oid right, Oid commuted, Oid negated,
                          bool can_merge, bool can_hash)
      : key(key_of(symbol, std::initializer_list<Oid>{left, right})),
        oid(number),
        commutator(commuted),
        negator(negated),
        merges(can_merge),
        hashes(can_hash) {}

  std::uint64_t key;
  Oid oid;
  Oid commutator;
  Oid negator;
  bool merges;
  bool hashes;
};

struct CastFacts {
  Oid oid;
  Oid source;
  Oid target;
  /// As `pg_cast.castmethod`.
  char method;
};

/// Of a base type or pseudo-type that is no array.
struct TypeFacts {
  Oid oid;
  /// What the names of its I/O functions have before "in", "out", "recv" and "send".
  char io_prefix[32];
  bool by_value;
  char alignment;
  char storage;
};

std::span<const FunctionFacts> all_functions();
const FunctionFacts* find_function(std::string_view name, std::span<const Oid> parameters);
/// Whether SQL can call some function of this name.
bool has_function(std::string_view name);
/// `left` is none for a prefix operator.
const OperatorFacts* find_operator(std::string_view symbol, Oid left, Oid right);
const CastFacts* find_cast(Oid source, Oid target);
const TypeFacts* find_type(Oid type);

}  // namespace pgwisp::postgres
