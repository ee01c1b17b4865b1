#pragma once

#include "types/json/jsonb.h"

namespace pgwisp {

/// `document[path] = value`, which makes whatever is missing on the way. The path is texts, none NULL.
Jsonb assign_jsonb_path(Arena& arena, Jsonb document, std::span<const Datum> path, Jsonb value);

}  // namespace pgwisp
