#pragma once

#include <bit>

#include "types/type.h"

/// An enum value is one word: its label's sort order above its label's OID. So values compare with no
/// catalog and survive a rename, and a label's sort order must never change once it has been used.
namespace pgwisp {

constexpr Datum enum_value(const EnumLabel& label) {
  // A float's bits order as a signed integer does, once the magnitude of a negative one is inverted.
  const auto bits = std::bit_cast<std::int32_t>(label.sort_order);
  const std::int64_t order = bits < 0 ? bits ^ 0x7fffffff : bits;
  return Datum::of_integer(order << 32 | label.oid);
}

constexpr Oid enum_label_oid(Datum value) { return static_cast<Oid>(value.integer()); }

}  // namespace pgwisp
