#pragma once

#include "types/define_comparisons.h"

/// The SQL functions that stand for `TypeOps::parse_modifier` and `format_modifier`.
namespace pgwisp {
namespace define_detail {

std::int32_t read_modifier(CallFrame& frame, Oid type, Datum words);
CString write_modifier(CallFrame& frame, Oid type, std::int32_t typmod, std::string_view suffix);

template <Oid Type>
std::int32_t modifier_in(CallFrame& frame, DatumOf<oid::cstring_array> words) {
  return read_modifier(frame, Type, words.datum);
}

template <Oid Type, FixedName Suffix>
CString modifier_out(CallFrame& frame, std::int32_t typmod) {
  return write_modifier(frame, Type, typmod, Suffix.view());
}

}  // namespace define_detail

/// `Name` + "typmodin" and "typmodout", where `Name` is the type's. `Suffix` follows the modifier in its SQL name.
template <FixedName Name, Oid Type, FixedName Suffix = "">
constexpr std::array<Builtin, 2> modifier_functions() {
  return {function<define_detail::modifier_in<Type>>(joined_name<Name, "typmodin">),
          function<define_detail::modifier_out<Type, Suffix>>(joined_name<Name, "typmodout">)};
}

}  // namespace pgwisp
