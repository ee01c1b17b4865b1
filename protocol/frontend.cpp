#include "protocol/frontend.h"

#include <algorithm>

#include "base/sql_error.h"

namespace pgwisp::protocol {
namespace {

/// The name of a portal or a statement, which is most often empty or short.
[[gnu::always_inline]] inline std::string_view read_name(ByteReader& reader) {
  const char* const name = reader.take(0).data();
  for (std::size_t size = 0; size < std::min<std::size_t>(reader.remaining(), 8); ++size) {
    if (name[size] == '\0') return {reader.take(size + 1).data(), size};
  }
  return reader.read_string();
}

Target decode_target(std::string_view body, std::string_view message_name) {
  ByteReader reader(body);
  const auto kind = reader.read<unsigned char>();
  const std::string_view name = read_name(reader);
  reader.expect_end();
  if (kind != 'P' && kind != 'S') {
    throw SqlError(SqlState::protocol_violation, "invalid {} message subtype {}", message_name, int{kind});
  }
  return {kind == 'P', name};
}

}  // namespace

std::string_view decode_string(std::string_view body) {
  ByteReader reader(body);
  const std::string_view text = reader.read_string();
  reader.expect_end();
  return text;
}

Parse decode_parse(std::string_view body) {
  ByteReader reader(body);
  const Parse parse{reader.read_string(), reader.read_string(), IntegerList<std::uint32_t>(reader)};
  reader.expect_end();
  return parse;
}

Bind decode_bind(std::string_view body) {
  ByteReader reader(body);
  const Bind bind{read_name(reader), read_name(reader), FormatCodes(reader), ValueList(reader), FormatCodes(reader)};
  reader.expect_end();
  if (bind.parameter_formats.size() > 1 && bind.parameter_formats.size() != bind.parameters.size()) {
    throw SqlError(SqlState::protocol_violation, "bind message has {} parameter formats but {} parameters",
                   bind.parameter_formats.size(), bind.parameters.size());
  }
  return bind;
}

Target decode_describe(std::string_view body) { return decode_target(body, "DESCRIBE"); }

Target decode_close(std::string_view body) { return decode_target(body, "CLOSE"); }

Execute decode_execute(std::string_view body) {
  ByteReader reader(body);
  const Execute execute{read_name(reader), reader.read<std::int32_t>()};
  reader.expect_end();
  return execute;
}

FunctionCall decode_function_call(std::string_view body) {
  ByteReader reader(body);
  const FunctionCall call{reader.read<std::uint32_t>(), FormatCodes(reader), ValueList(reader),
                          reader.read<std::int16_t>()};
  reader.expect_end();
  if (call.argument_formats.size() > 1 && call.argument_formats.size() != call.arguments.size()) {
    throw SqlError(SqlState::protocol_violation, "function call message contains {} argument formats but {} arguments",
                   call.argument_formats.size(), call.arguments.size());
  }
  return call;
}

}  // namespace pgwisp::protocol
