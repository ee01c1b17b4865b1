#pragma once

#include <string_view>

#include "base/sql_error.h"
#include "conversion/utf8.h"
#include "sql/syntax/long_identifiers.h"
#include "types/call_context.h"
#include "types/text/quoting.h"

namespace pgwisp {

/// Tells the client of each identifier of a parsed text that was too long, and returns whether there were any.
inline bool notify_of_truncations(std::string_view text, CallContext& context) {
  const std::vector<std::string> names = long_identifiers(text);
  for (const std::string& name : names) {
    SqlError notice(SqlState::name_too_long, R"(identifier "{}" will be truncated to "{}")", name,
                    utf8::truncate(name, max_name_size));
    notice.fields().severity = Severity::notice;
    context.notice(notice.fields());
  }
  return !names.empty();
}

}  // namespace pgwisp
