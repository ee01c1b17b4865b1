#pragma once

#include "types/json/path/evaluator.h"

namespace pgwisp::json_path {

/// The result of a method that converts an item, such as `.integer()` or `.datetime()`; nothing for any other method.
std::optional<Item> apply_conversion(const Node& method, const Item& item, const Environment& environment);

}  // namespace pgwisp::json_path
