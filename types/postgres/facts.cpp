#include "types/postgres/facts.h"

#include <algorithm>
#include <array>
#include <bit>

namespace pgwisp::postgres {
namespace {

constexpr bool plain = false;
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

struct ParameterNames {
  Oid function;
  char names[52];
  Versions versions;
};
constexpr ParameterNames parameter_names[] = {
#include "types/postgres/parameter_names.inc"
};

/// An open hash table of the places of some rows, by their `key`.
template <class Row, std::size_t Count>
class KeyIndex {
 public:
  constexpr explicit KeyIndex(const Row (&rows)[Count]) : rows_(rows) {
    for (std::size_t index = 0; index < Count; ++index) {
      std::size_t slot = first_slot(rows[index].key);
      while (places_[slot] != 0) slot = (slot + 1) % size;
      places_[slot] = index + 1;
    }
  }

  const Row* find(std::uint64_t key, bool in_any_version = false) const {
    for (std::size_t slot = first_slot(key); places_[slot] != 0; slot = (slot + 1) % size) {
      const Row& row = rows_[places_[slot] - 1];
      if (row.key == key && (in_any_version || row.versions.apply())) return &row;
    }
    return nullptr;
  }

 private:
  static constexpr std::size_t size = std::bit_ceil(2 * Count);

  static constexpr std::size_t first_slot(std::uint64_t key) { return (key * 0x9E3779B97F4A7C15 >> 32) % size; }

  const Row* rows_;
  std::array<std::uint16_t, size> places_{};
};

constexpr KeyIndex function_index(functions);
constexpr KeyIndex operator_index(operators);

template <class Row>
const Row* in_chosen_version(std::span<const Row> rows) {
  const auto found = std::ranges::find_if(rows, [](const Row& row) { return row.versions.apply(); });
  return found != rows.end() ? &*found : nullptr;
}

}  // namespace

std::span<const FunctionFacts> all_functions() { return functions; }

const FunctionFacts* find_function(std::string_view name, std::span<const Oid> parameters) {
  return function_index.find(key_of(name, parameters));
}

bool is_known_function(std::string_view name, std::span<const Oid> parameters) {
  return function_index.find(key_of(name, parameters), true) != nullptr;
}

bool has_function(std::string_view name) {
  const std::uint64_t key = key_of(name);
  return std::ranges::any_of(functions, [&](const FunctionFacts& row) {
    return row.name_key == key && row.is_callable && row.versions.apply();
  });
}

const char* changed_parameter_names(Oid function) {
  const std::span<const ParameterNames> rows =
      std::ranges::equal_range(parameter_names, function, {}, &ParameterNames::function);
  const ParameterNames* found = in_chosen_version(rows);
  return found != nullptr ? found->names : rows.empty() ? nullptr : "";
}

const OperatorFacts* find_operator(std::string_view symbol, Oid left, Oid right) {
  return operator_index.find(key_of(symbol, std::array{left, right}));
}

std::span<const CastFacts> casts_between(Oid source, Oid target) {
  return std::ranges::equal_range(casts, std::pair(source, target), {},
                                  [](const CastFacts& row) { return std::pair(row.source, row.target); });
}

const CastFacts* find_cast(Oid source, Oid target) { return in_chosen_version(casts_between(source, target)); }

const TypeFacts* find_type(Oid type) {
  return in_chosen_version<TypeFacts>(std::ranges::equal_range(types, type, {}, &TypeFacts::oid));
}

}  // namespace pgwisp::postgres
