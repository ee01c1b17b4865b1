#pragma once

#include <optional>
#include <string>
#include <vector>

#include "types/containers/array.h"
#include "types/sql_value.h"

/// The parts of an `ObjectIdentity` as the results of functions.
namespace pgwisp::ddl {

inline std::optional<Text> text_unless_empty(Arena& arena, std::string_view text) {
  return text.empty() ? std::nullopt : std::optional<Text>(arena.copy(text));
}

inline TextArray text_array_of(Arena& arena, const std::vector<std::string>& texts) {
  return make_text_array(arena, std::vector<std::string_view>(texts.begin(), texts.end()));
}

}  // namespace pgwisp::ddl
