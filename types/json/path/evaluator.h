#pragma once

#include <functional>
#include <map>

#include "base/sql_error.h"
#include "types/json/path/datetime.h"
#include "types/json/path/json_path.h"

namespace pgwisp::json_path {

struct Item {
  Jsonb value;
  /// Set if it is a date or a time. The value is then the string that stands for it in a result.
  std::optional<Datetime> datetime = std::nullopt;
};

/// Gives nothing for a name that it does not know.
using Variables = std::function<std::optional<Item>(std::string_view name)>;

/// What a path is evaluated in.
struct Environment {
  Arena& arena;
  Jsonb document;
  const Variables& variables;
  /// Whether a text matches the pattern of a `like_regex` node.
  std::function<bool(const Node& match, std::string_view text)> matches;
  DatetimeReader& reader;
  CallContext& session;
  /// Comparisons and conversions may use the session's time zone.
  bool uses_zone;
};

/// What an evaluation gives.
struct Found {
  std::vector<Jsonb> values;
  /// A date or a time passes as its string, and is known by the address of that.
  std::map<const char*, Datetime> datetimes;
  /// An error was suppressed; the values are those from before it.
  bool has_failed = false;

  const Datetime* datetime_of(Jsonb value) const {
    const auto found = datetimes.find(value.bytes().data());
    return found != datetimes.end() ? &found->second : nullptr;
  }
  Item item_of(Jsonb value) const {
    const Datetime* datetime = datetime_of(value);
    return {value, datetime != nullptr ? std::optional(*datetime) : std::nullopt};
  }
};

/// Appends the items that the path gives, up to any error. With `wants_one`, a lax path stops at the first.
void evaluate(const Path& path, const Environment& environment, Found& found, bool wants_one = false);

/// Whether the error is one of those that a filter turns into "unknown", and that `silent` suppresses.
bool is_suppressible(const SqlError& error);

}  // namespace pgwisp::json_path
