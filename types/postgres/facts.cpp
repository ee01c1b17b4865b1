#include "types/postgres/facts.h"

#include <algorithm>
#include <array>
#include <bit>

namespace pgwisp::postgres {
namespace {

constexpr bool leakproof = true;

constexpr FunctionFacts functions[] = {
#include "types/postgres/functions.inc"
};
constexpr OperatorFacts operators[] = {
#include "types/postgres/operators.inc"
};
constexpr CastFacts casts[] = {
#include "types/postgres/casts.inc"
};
constexpr TypeFacts types[] = {
#include "types/postgres/types.inc"
};

/// An open hash table of the places of some rows, by their `key`.
template <class Row, std::size_t Count>
class KeyIndex {
 public:
  constexpr explicit KeyIndex(const Row (&rows)[Count]) : rows_(rows) {
    for (std::size_t index = 0; index < Count; ++index) places_[slot_of(rows[index].key)] = index + 1;
  }

  const Row* find(std::uint64_t key) const {
    const std::size_t place = places_[slot_of(key)];
    return place != 0 ? &rows_[place - 1] : nullptr;
  }

 private:
  static constexpr std::size_t size = std::bit_ceil(2 * Count);

  constexpr std::size_t slot_of(std::uint64_t key) const {
    std::size_t slot = (key * 0x9E3779B97F4A7C15 >> 32) % size;
    while (places_[slot] != 0 && rows_[places_[slot] - 1].key != key) slot = (slot + 1) % size;
    return slot;
  }

  const Row* rows_;
  std::array<std::uint16_t, size> places_{};
};

}  // namespace

std::span<const FunctionFacts> all_functions() { return functions; }

const FunctionFacts* find_function(std::string_view name, std::span<const Oid> parameters) {
  static constexpr KeyIndex index(functions);
  return index.find(key_of(name, parameters));
}

bool has_function(std::string_view name) {
  const std::uint64_t key = key_of(name);
  return std::ranges::any_of(functions,
                             [&](const FunctionFacts& row) { return row.name_key == key && row.is_callable; });
}

const OperatorFacts* find_operator(std::string_view symbol, Oid left, Oid right) {
  static constexpr KeyIndex index(operators);
  return index.find(key_of(symbol, std::array{left, right}));
}

const CastFacts* find_cast(Oid source, Oid target) {
  const auto* found =
      std::ranges::find_if(casts, [&](const CastFacts& row) { return row.source == source && row.target == target; });
  return found != std::end(casts) ? found : nullptr;
}

const TypeFacts* find_type(Oid type) {
  const auto* found = std::ranges::lower_bound(types, type, {}, &TypeFacts::oid);
  return found != std::end(types) && found->oid == type ? found : nullptr;
}

}  // namespace pgwisp::postgres
