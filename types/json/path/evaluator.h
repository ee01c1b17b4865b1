#pragma once

#include <functional>

#include "base/sql_error.h"
#include "types/json/path/datetime.h"
#include "types/json/path/json_path.h"

namespace pgwisp::json_path {

/// What a path is evaluated in.
struct Environment {
  Arena& arena;
  Jsonb document;
  Jsonb variables;
  /// Whether a text matches the pattern of a `like_regex` node.
  std::function<bool(const Node& match, std::string_view text)> matches;
  DatetimeReader& datetimes;
  /// The session whose time zone comparisons may use, if any.
  const CallContext* zone_of;
};

/// Appends the items that the path gives, up to any error. With `wants_one`, a lax path stops at the first.
void evaluate(const Path& path, const Environment& environment, std::vector<Jsonb>& items, bool wants_one = false);

/// Whether the error is one of those that a filter turns into "unknown", and that `silent` suppresses.
bool is_suppressible(const SqlError& error);

}  // namespace pgwisp::json_path
