#include "protocol/backend.h"

#include <array>
#include <charconv>

#include "base/sql_error.h"
#include "protocol/startup.h"

namespace pgwisp::protocol {
namespace {

/// Frames what `write_body` appends, and takes it all back if that throws.
template <class WriteBody>
void write_framed(Buffer& out, Backend type, const WriteBody& write_body) {
  const std::size_t start = begin_message(out, type);
  try {
    write_body();
  } catch (...) {
    out.truncate(start);
    throw;
  }
  end_message(out, start);
}

void append_field(Buffer& out, char code, std::string_view text) {
  out.append(code);
  append_string(out, text.substr(0, text.find('\0')));  // a zero byte would break the framing
}

void append_optional_field(Buffer& out, char code, std::string_view text) {
  if (!text.empty()) append_field(out, code, text);
}

void append_origin(Buffer& out, const Diagnostic& diagnostic) {
  const std::string_view path = diagnostic.origin.file;
  append_field(out, 'F', path.substr(path.rfind('/') + 1));
  append_field(out, 'L', std::to_string(diagnostic.origin.line));
  append_field(out, 'R', diagnostic.routine.empty() ? diagnostic.origin.function : diagnostic.routine.c_str());
}

void write_copy_response(Buffer& out, Backend type, bool binary, std::size_t column_count) {
  write_framed(out, type, [&] {
    out.append(static_cast<char>(binary));
    out.append_big_endian(static_cast<std::uint16_t>(column_count));
    for (std::size_t column = 0; column < column_count; ++column) out.append_big_endian<std::uint16_t>(binary);
  });
}

}  // namespace

void write_command_complete(Buffer& out, std::string_view tag) {
  write_framed(out, Backend::command_complete, [&] { append_string(out, tag); });
}

void write_command_complete(Buffer& out, std::string_view command, std::uint64_t rows) {
  constexpr std::size_t max_digits = 20;
  write_framed(out, Backend::command_complete, [&] {
    out.append(command);
    char* cursor = out.reserve(max_digits + 2);
    *cursor++ = ' ';
    cursor = std::to_chars(cursor, cursor + max_digits, rows).ptr;
    *cursor++ = '\0';
    out.commit(cursor);
  });
}

void write_diagnostic(Buffer& out, const Diagnostic& diagnostic, int position) {
  static constexpr std::array<std::string_view, 7> severities{"DEBUG",   "LOG",   "INFO", "NOTICE",
                                                              "WARNING", "ERROR", "FATAL"};
  const std::string_view severity = severities[static_cast<std::size_t>(diagnostic.severity)];
  write_framed(out, diagnostic.severity >= Severity::error ? Backend::error_response : Backend::notice_response, [&] {
    append_field(out, 'S', severity);
    append_field(out, 'V', severity);
    append_field(out, 'C', sql_state_code(diagnostic.state));
    append_field(out, 'M', diagnostic.message);
    append_optional_field(out, 'D', diagnostic.detail);
    append_optional_field(out, 'H', diagnostic.hint);
    append_optional_field(out, 'W', diagnostic.context);
    append_optional_field(out, 's', diagnostic.schema);
    append_optional_field(out, 't', diagnostic.table);
    append_optional_field(out, 'c', diagnostic.column);
    append_optional_field(out, 'd', diagnostic.data_type);
    append_optional_field(out, 'n', diagnostic.constraint);
    if (position > 0) append_field(out, 'P', std::to_string(position));
    if (diagnostic.internal_position > 0) append_field(out, 'p', std::to_string(diagnostic.internal_position));
    append_optional_field(out, 'q', diagnostic.internal_query);
    append_origin(out, diagnostic);
    out.append('\0');
  });
}

void write_parameter_status(Buffer& out, std::string_view name, std::string_view value) {
  write_framed(out, Backend::parameter_status, [&] {
    append_string(out, name);
    append_string(out, value);
  });
}

void write_backend_key_data(Buffer& out, std::int32_t process_id, std::string_view secret_key) {
  write_framed(out, Backend::backend_key_data, [&] {
    out.append_big_endian(process_id);
    out.append(secret_key);
  });
}

void write_parameter_description(Buffer& out, std::span<const std::uint32_t> types) {
  write_framed(out, Backend::parameter_description, [&] {
    out.append_big_endian(static_cast<std::uint16_t>(types.size()));
    for (const std::uint32_t type : types) out.append_big_endian(type);
  });
}

void write_notification(Buffer& out, std::int32_t process_id, std::string_view channel, std::string_view payload) {
  write_framed(out, Backend::notification_response, [&] {
    out.append_big_endian(process_id);
    append_string(out, channel);
    append_string(out, payload);
  });
}

void write_function_call_response(Buffer& out, std::optional<std::string_view> result) {
  write_framed(out, Backend::function_call_response, [&] {
    out.append_big_endian(result ? static_cast<std::int32_t>(result->size()) : -1);
    out.append(result.value_or(""));
  });
}

void write_copy_in_response(Buffer& out, bool binary, std::size_t column_count) {
  write_copy_response(out, Backend::copy_in_response, binary, column_count);
}

void write_copy_out_response(Buffer& out, bool binary, std::size_t column_count) {
  write_copy_response(out, Backend::copy_out_response, binary, column_count);
}

void write_authentication(Buffer& out, Authentication request, std::string_view data) {
  write_framed(out, Backend::authentication, [&] {
    out.append_big_endian(static_cast<std::int32_t>(request));
    out.append(data);
  });
}

void write_negotiate_protocol_version(Buffer& out, std::uint32_t version,
                                      std::span<const std::string_view> unknown_options) {
  write_framed(out, Backend::negotiate_protocol_version, [&] {
    out.append_big_endian(version);
    out.append_big_endian(static_cast<std::uint32_t>(unknown_options.size()));
    for (const std::string_view name : unknown_options) append_string(out, name);
  });
}

}  // namespace pgwisp::protocol
