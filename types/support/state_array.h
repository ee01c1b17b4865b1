#pragma once

#include <array>

#include "base/sql_error.h"
#include "types/containers/array.h"

namespace pgwisp {

/// The numbers of an aggregate's state, which a user's definition may have given any shape.
template <std::size_t Size>
std::array<Datum, Size> state_parts(const Array& state) {
  std::array<Datum, Size> parts{};
  std::size_t count = 0;
  if (state.size() == Size) {
    for (const Datum part : state) {
      if (!part.is_null()) parts[count++] = part;
    }
  }
  if (count != Size) throw SqlError(SqlState::internal_error, "expected a state of {} numbers", Size);
  return parts;
}

inline SqlError state_overflow() { return {SqlState::numeric_value_out_of_range, "value out of range: overflow"}; }

}  // namespace pgwisp
