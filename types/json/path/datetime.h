#pragma once

#include <optional>
#include <string>

#include "base/sql_error.h"
#include "types/time/templates/time_template.h"

namespace pgwisp {
class CallContext;
}

/// The items that the method `.datetime()` makes of strings.
namespace pgwisp::json_path {

struct Datetime {
  /// On the clocks of its zone. At least one of the two is there.
  std::optional<std::int64_t> day;
  std::optional<std::int64_t> time;
  /// Seconds east of UTC.
  std::optional<std::int32_t> offset;

  /// What `.type()` says.
  std::string_view type_name() const;
  /// As in ISO 8601.
  std::string text() const;
};

/// Nothing if only one of them has a date. If only one has a zone, the other is in that of `zone_of`; where that is
/// null, this raises 0A000.
std::optional<int> compare(const Datetime& left, const Datetime& right, const CallContext* zone_of);

/// A fault in a template rather than in the data, which nothing suppresses.
struct TemplateError : SqlError {
  explicit TemplateError(const SqlError& error) : SqlError(error) {}
};

/// Keeps the last template from one string to the next.
class DatetimeReader {
 public:
  Datetime read(std::string_view text, std::string_view format);
  /// A date, a time or both as in ISO 8601, perhaps with an offset.
  Datetime read(std::string_view text);

 private:
  std::string format_;
  std::optional<TimeTemplate> parsed_;
};

}  // namespace pgwisp::json_path
