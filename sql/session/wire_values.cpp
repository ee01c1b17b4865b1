#include "sql/session/wire_values.h"

#include "sql/session/session_state.h"
#include "types/value_io.h"

namespace pgwisp {

Datum read_wire_value(std::optional<std::string_view> bytes, std::int16_t format, Oid type, SessionState& session,
                      Arena& arena) {
  check_format_code(format);
  const ValueIo io(session, session.scratch(), type);
  if (!bytes) return io.null();
  return (format == 0 ? io.input(session.encoding().decode(*bytes, session.scratch())) : io.receive(*bytes))
      .copy(arena);
}

void check_format_code(std::int16_t format) {
  if (format != 0 && format != 1)
    throw SqlError(SqlState::invalid_parameter_value, "unsupported format code: {}", format);
}

}  // namespace pgwisp
