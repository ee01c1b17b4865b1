#pragma once

#include <optional>
#include <string>

#include "base/sql_error.h"
#include "types/datum.h"
#include "types/oid.h"
#include "types/time/templates/time_template.h"

namespace pgwisp {
class CallContext;
}

/// The items that `.datetime()`, `.date()` and their relatives make of strings.
namespace pgwisp::json_path {

struct Datetime {
  /// On the clocks of its zone. At least one of the two is there.
  std::optional<std::int64_t> day;
  std::optional<std::int64_t> time;
  /// Seconds east of UTC.
  std::optional<std::int32_t> offset;

  /// Nothing unless the type is one of dates, times or timestamps. A timestamptz is in UTC.
  static std::optional<Datetime> of(Datum value, Oid type);
  Oid type() const;
  Datum to_datum() const;

  /// What `.type()` says.
  std::string_view type_name() const;
  /// As in ISO 8601.
  std::string text() const;
};

/// Nothing if only one of them has a date. If only one has a zone, the other is in that of `zone_of`; where that is
/// null, this raises 0A000.
std::optional<int> compare(const Datetime& left, const Datetime& right, const CallContext* zone_of);

/// The type that a method such as `time_tz` gives; none for any other, and for `datetime`.
Oid datetime_type_of_method(std::string_view method);

/// The item as one of another type; nothing if it lacks a part of that. Unless `may_use_zone`, a conversion that loses
/// or needs a zone raises 0A000.
std::optional<Datetime> convert(const Datetime& item, Oid type, const CallContext& session, bool may_use_zone);

/// Of an item that has a time. Too high a precision is lowered with a warning.
Datetime rounded(const Datetime& item, std::int32_t precision, CallContext& session);

/// Whether a template of `.datetime()` reads a zone.
bool has_zone(std::string_view format);

/// A fault in the path or in its variables rather than in the data, which nothing suppresses.
struct PathFault : SqlError {
  explicit PathFault(const SqlError& error) : SqlError(error) {}
};

/// Keeps the last template from one string to the next.
class DatetimeReader {
 public:
  explicit DatetimeReader(const CallContext& session) : session_(session) {}

  Datetime read(std::string_view text, std::string_view format);
  /// A date, a time or both as in ISO 8601, perhaps with a zone. Nothing if the text is none of these.
  std::optional<Datetime> read(std::string_view text);

 private:
  const CallContext& session_;
  std::string format_;
  std::optional<TimeTemplate> parsed_;
};

}  // namespace pgwisp::json_path
