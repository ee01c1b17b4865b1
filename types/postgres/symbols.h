#pragma once

#include <vector>

#include "types/postgres/facts.h"

/// The names that the C code of PostgreSQL and of its extensions has for their functions.
namespace pgwisp::postgres {

bool is_internal_symbol(std::string_view symbol);
/// Of the built-in function with this OID and name.
bool has_internal_symbol(Oid function, std::string_view name, std::string_view symbol);

/// A function of an extension.
struct SymbolUse {
  constexpr SymbolUse(std::string_view name, std::size_t parameters) : name_key(key_of(name)), arity(parameters) {}
  bool operator==(const SymbolUse&) const = default;

  std::uint64_t name_key;
  std::size_t arity;
};

/// The functions that an extension's script declares with this symbol of a library, such as "unaccent".
std::vector<SymbolUse> uses_of_symbol(std::string_view library, std::string_view symbol);

}  // namespace pgwisp::postgres
