#pragma once

#include "base/memory_budget.h"
#include "protocol/message.h"

/// Messages from a client. Decoding allocates nothing: the fields are views into the body, with text still in
/// the client's encoding. A malformed body raises 08P01.
namespace pgwisp::protocol {

enum class Frontend : char {
  bind = 'B',
  close = 'C',
  copy_data = 'd',
  copy_done = 'c',
  copy_fail = 'f',
  describe = 'D',
  execute = 'E',
  flush = 'H',
  function_call = 'F',
  parse = 'P',
  password = 'p',
  query = 'Q',
  sync = 'S',
  terminate = 'X',
};

/// The largest body that a message of this type may have after start-up, or none if there is no such message.
constexpr std::optional<std::size_t> max_body_size(Frontend type) {
  constexpr std::size_t max_small_body = 10'000 - 4;
  constexpr std::size_t max_large_body = max_value_size - 5;

  switch (type) {
    case Frontend::query:
    case Frontend::parse:
    case Frontend::bind:
    case Frontend::function_call:
    case Frontend::copy_data: return max_large_body;
    case Frontend::close:
    case Frontend::describe:
    case Frontend::execute:
    case Frontend::flush:
    case Frontend::sync:
    case Frontend::terminate:
    case Frontend::copy_done:
    case Frontend::copy_fail: return max_small_body;
    default: return std::nullopt;
  }
}

/// None for all text, one for all values, or one each. 0 is text and 1 is binary; others are not refused here.
using FormatCodes = IntegerList<std::int16_t>;

inline std::int16_t format_at(const FormatCodes& formats, std::size_t index) {
  if (formats.empty()) return 0;
  return formats[formats.size() == 1 ? 0 : index];
}

struct Parse {
  std::string_view statement;
  std::string_view text;
  IntegerList<std::uint32_t> parameter_types;
};

struct Bind {
  std::string_view portal;
  std::string_view statement;
  /// Its size has been checked against `parameters`.
  FormatCodes parameter_formats;
  ValueList parameters;
  FormatCodes result_formats;
};

/// What Describe or Close is about.
struct Target {
  bool is_portal = false;
  std::string_view name;
};

struct Execute {
  std::string_view portal;
  /// No limit unless positive.
  std::int32_t max_rows = 0;
};

struct FunctionCall {
  std::uint32_t function = 0;
  /// Its size has been checked against `arguments`.
  FormatCodes argument_formats;
  ValueList arguments;
  std::int16_t result_format = 0;
};

/// The body of Query, CopyFail or PasswordMessage: one string.
std::string_view decode_string(std::string_view body);
Parse decode_parse(std::string_view body);
Bind decode_bind(std::string_view body);
Target decode_describe(std::string_view body);
Target decode_close(std::string_view body);
Execute decode_execute(std::string_view body);
FunctionCall decode_function_call(std::string_view body);

}  // namespace pgwisp::protocol
