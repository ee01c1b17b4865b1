#include "types/postgres/symbols.h"

#include <algorithm>

namespace pgwisp::postgres {
namespace {

/// Of a function whose symbol is not its name.
struct InternalSymbol {
  consteval InternalSymbol(Oid number, std::string_view symbol, Versions which = {})
      : function(number), versions(which), key(key_of(symbol)) {}

  Oid function;
  Versions versions;
  std::uint64_t key;
};

struct LibrarySymbol {
  consteval LibrarySymbol(std::string_view library, std::string_view symbol, std::string_view name, std::size_t arity)
      : library_key(key_of(library)), key(key_of(symbol)), use(name, arity) {}

  std::uint64_t library_key;
  std::uint64_t key;
  SymbolUse use;
};

constexpr InternalSymbol internal_symbols[] = {
#include "types/postgres/internal_symbols.inc"
};
constexpr LibrarySymbol library_symbols[] = {
#include "types/postgres/library_symbols.inc"
};

const InternalSymbol* other_symbol_of(Oid function) {
  for (const InternalSymbol& row :
       std::ranges::equal_range(internal_symbols, function, {}, &InternalSymbol::function)) {
    if (row.versions.apply()) return &row;
  }
  return nullptr;
}

}  // namespace

bool is_internal_symbol(std::string_view symbol) {
  const std::uint64_t key = key_of(symbol);
  const auto is_given = [&](const InternalSymbol& row) { return row.key == key && row.versions.apply(); };
  const auto is_name = [&](const FunctionFacts& row) {
    return row.name_key == key && row.versions.apply() && other_symbol_of(row.oid) == nullptr;
  };
  return !symbol.empty() &&
         (std::ranges::any_of(internal_symbols, is_given) || std::ranges::any_of(all_functions(), is_name));
}

bool has_internal_symbol(Oid function, std::string_view name, std::string_view symbol) {
  const InternalSymbol* other = other_symbol_of(function);
  return other != nullptr ? other->key == key_of(symbol) : name == symbol;
}

std::vector<SymbolUse> uses_of_symbol(std::string_view library, std::string_view symbol) {
  const std::uint64_t library_key = key_of(library);
  const std::uint64_t key = key_of(symbol);
  std::vector<SymbolUse> uses;
  for (const LibrarySymbol& row : library_symbols) {
    if (row.key == key && row.library_key == library_key) uses.push_back(row.use);
  }
  return uses;
}

}  // namespace pgwisp::postgres
