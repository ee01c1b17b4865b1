#pragma once

#include "types/containers/record.h"
#include "types/define.h"

/// For built-ins that give one row of OUT columns.
namespace pgwisp {

template <class... Values>
Record record_of(Arena& arena, const Values&... values) {
  const Datum fields[] = {SqlValue<Values>::to_datum(values)...};
  return Record(RecordLayout(std::array{SqlValue<Values>::type...}).make(arena, fields));
}

template <Oid... Types>
inline constexpr std::array<Oid, sizeof...(Types)> oid_list{Types...};

/// It is stable.
template <auto Function, Oid... Outputs>
constexpr Builtin record_function(std::string_view name, std::string_view inputs, std::string_view outputs) {
  return function<Function>(name).stable().named(inputs).outputs(outputs).with(
      &Builtin::output_types, std::span<const Oid>(oid_list<Outputs...>));
}

}  // namespace pgwisp
