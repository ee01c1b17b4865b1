#include "types/postgres/symbols.h"

#include <algorithm>

namespace pgwisp::postgres {
namespace {

/// Of a function whose symbol is not its name.
struct InternalSymbol {
  consteval InternalSymbol(Oid number, std::string_view symbol) : function(number), key(key_of(symbol)) {}

  Oid function;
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
  const auto* found = std::ranges::lower_bound(internal_symbols, function, {}, &InternalSymbol::function);
  return found != std::end(internal_symbols) && found->function == function ? found : nullptr;
}

}  // namespace

bool is_internal_symbol(std::string_view symbol) {
  const std::uint64_t key = key_of(symbol);
  return !symbol.empty() && (std::ranges::count(internal_symbols, key, &InternalSymbol::key) != 0 ||
                             std::ranges::any_of(all_functions(), [&](const FunctionFacts& row) {
                               return row.name_key == key && other_symbol_of(row.oid) == nullptr;
                             }));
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
