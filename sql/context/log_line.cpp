#include "sql/context/log_line.h"

#include <fmt/chrono.h>
#include <unistd.h>

#include <algorithm>
#include <charconv>

#include "conversion/utf8.h"
#include "types/setting.h"
#include "types/time/timestamp.h"

namespace pgwisp {
namespace {

constexpr int widest_log_field = 1000;

std::time_t unix_seconds(std::int64_t time) {
  constexpr std::time_t at_2000 = 946'684'800;
  return at_2000 + time / 1'000'000;
}

std::string log_time(std::int64_t time) { return fmt::format("{:%F %T}", fmt::gmtime(unix_seconds(time))); }

std::string session_field(char code, const LogOrigin& origin) {
  const std::string_view host = origin.address.empty() ? "[local]" : origin.address;
  switch (code) {
    case 'a': return std::string(origin.application.empty() ? "[unknown]" : origin.application);
    case 'u': return std::string(origin.user);
    case 'd': return std::string(origin.database);
    case 'h': return std::string(host);
    case 'r': return origin.address.empty() ? std::string(host) : fmt::format("{}({})", host, origin.port);
    case 's': return log_time(origin.session_start) + " UTC";
    case 'c': return fmt::format("{:x}.{:x}", unix_seconds(origin.session_start), origin.process_id);
    case 'l': return std::to_string(origin.line_number);
    default: return "";
  }
}

std::string prefix_field(char code, const LogOrigin* origin, std::int64_t now) {
  switch (code) {
    case '%': return "%";
    case 'm': return fmt::format("{}.{:03} UTC", log_time(now), now / 1000 % 1000);
    case 't': return log_time(now) + " UTC";
    case 'n': return fmt::format("{}.{:03}", unix_seconds(now), now / 1000 % 1000);
    case 'p': return std::to_string(origin != nullptr ? origin->process_id : getpid());
    case 'b': return origin != nullptr ? "client backend" : "postmaster";
    case 'e': return std::string(sql_state_code(origin != nullptr ? origin->state : SqlState::successful_completion));
    case 'x': return std::to_string(origin != nullptr ? static_cast<std::uint32_t>(origin->transaction) : 0);
    case 'Q': return "0";
    default: return origin != nullptr ? session_field(code, *origin) : "";
  }
}

std::string expanded_prefix(std::string_view prefix, const LogOrigin* origin) {
  const std::int64_t now = current_timestamp();
  std::string expanded;
  for (const char *at = prefix.data(), *end = at + prefix.size(); at < end; ++at) {
    if (*at != '%') {
      expanded += *at;
      continue;
    }
    int width = 0;
    at = std::from_chars(at + 1, end, width).ptr;
    if (at == end || (*at == 'q' && origin == nullptr)) break;
    width = std::clamp(width, -widest_log_field, widest_log_field);
    const std::string field = prefix_field(*at, origin, now);
    const std::string padding(std::max<std::ptrdiff_t>(std::abs(width) - std::ssize(field), 0), ' ');
    expanded += width < 0 ? field + padding : padding + field;
  }
  return expanded;
}

}  // namespace

std::string_view log_prefix(const SettingValue& log_line_prefix) {
  return log_line_prefix.source == SettingSource::built_in ? unset_log_prefix : log_line_prefix.text;
}

std::string_view log_label(Severity severity) {
  constexpr std::string_view labels[] = {"DEBUG", "LOG", "INFO", "NOTICE", "WARNING", "ERROR", "FATAL"};
  return labels[static_cast<std::size_t>(severity)];
}

std::string log_line(std::string_view prefix, const LogOrigin* origin, std::string_view label,
                     std::string_view message) {
  return printable(fmt::format("{}{}:  {}", expanded_prefix(prefix, origin), label, message));
}

std::string printable(std::string_view text) {
  const bool is_text = utf8::is_valid(text);
  std::string escaped;
  for (const char character : text) {
    const auto byte = static_cast<unsigned char>(character);
    if (character == '\n') {
      escaped += "\\n";
    } else if (byte < ' ' || byte == 0x7f || (byte > 0x7f && !is_text)) {
      escaped += fmt::format("\\x{:02x}", byte);
    } else {
      escaped += character;
    }
  }
  return escaped;
}

}  // namespace pgwisp
