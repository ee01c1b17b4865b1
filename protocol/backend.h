#pragma once

#include <span>

#include "protocol/message.h"

namespace pgwisp {
struct Diagnostic;
}

/// Messages to a client. Each writer appends one whole message, or nothing if it throws. Text must already be in
/// the client's encoding. One without a body is `write_message(out, Backend::parse_complete)`; RowDescription,
/// DataRow and CopyData are framed in place by `begin_message` and `end_message`.
namespace pgwisp::protocol {

enum class Backend : char {
  authentication = 'R',
  backend_key_data = 'K',
  bind_complete = '2',
  close_complete = '3',
  command_complete = 'C',
  copy_data = 'd',
  copy_done = 'c',
  copy_in_response = 'G',
  copy_out_response = 'H',
  data_row = 'D',
  empty_query_response = 'I',
  error_response = 'E',
  function_call_response = 'V',
  negotiate_protocol_version = 'v',
  no_data = 'n',
  notice_response = 'N',
  notification_response = 'A',
  parameter_description = 't',
  parameter_status = 'S',
  parse_complete = '1',
  portal_suspended = 's',
  ready_for_query = 'Z',
  row_description = 'T',
};

enum class TransactionStatus : char { idle = 'I', in_block = 'T', failed = 'E' };

enum class Authentication : std::int32_t {
  ok = 0,
  cleartext_password = 3,
  md5_password = 5,
  sasl = 10,
  sasl_continue = 11,
  sasl_final = 12,
};

inline void write_ready_for_query(Buffer& out, TransactionStatus status) {
  const char body = static_cast<char>(status);
  write_message(out, Backend::ready_for_query, {&body, 1});
}

void write_command_complete(Buffer& out, std::string_view tag);
/// The tag is `command`, a blank and `rows`; for INSERT, `command` is "INSERT 0".
void write_command_complete(Buffer& out, std::string_view command, std::uint64_t rows);

/// ErrorResponse or NoticeResponse, by the severity. `position` counts characters from 1; 0 sends none.
void write_diagnostic(Buffer& out, const Diagnostic& diagnostic, int position = 0);

void write_parameter_status(Buffer& out, std::string_view name, std::string_view value);
void write_backend_key_data(Buffer& out, std::int32_t process_id, std::string_view secret_key);
void write_parameter_description(Buffer& out, std::span<const std::uint32_t> types);
void write_notification(Buffer& out, std::int32_t process_id, std::string_view channel, std::string_view payload);
void write_function_call_response(Buffer& out, std::optional<std::string_view> result);
void write_copy_in_response(Buffer& out, bool binary, std::size_t column_count);
void write_copy_out_response(Buffer& out, bool binary, std::size_t column_count);

void write_authentication(Buffer& out, Authentication request, std::string_view data = {});
/// Tells a client which version it is to speak, and which of its protocol options are unknown.
void write_negotiate_protocol_version(Buffer& out, std::uint32_t version,
                                      std::span<const std::string_view> unknown_options);

}  // namespace pgwisp::protocol
