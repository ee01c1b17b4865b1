#pragma once

#include <span>

#include "types/builtin.h"
#include "types/containers/array.h"

namespace pgwisp::intarray {

using IntArray = ArrayOf<oid::int4_array>;
using Elements = std::span<std::int32_t>;

/// Raises 22004 if an element is NULL, as the next two do.
void require_no_nulls(const Array& array);
/// A copy of them in the arena, whatever the dimensions.
Elements elements_of(Arena& arena, const Array& array);
/// The same in order, each once.
Elements set_of(Arena& arena, const Array& array);

extern const Module element_module;

}  // namespace pgwisp::intarray
