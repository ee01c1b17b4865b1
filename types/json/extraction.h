#pragma once

#include "types/json/jsonb.h"

namespace pgwisp {

/// An element of a path as an array index, if it is an integer.
std::optional<std::int32_t> json_path_index(std::string_view step);

/// The part of a jsonb value that a path of texts leads to, or NULL.
Datum jsonb_at_path(Arena& arena, Jsonb document, std::span<const Datum> path);

}  // namespace pgwisp
