#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace pgwisp {
class CallContext;
}

namespace pgwisp::pgcrypto {

/// How a message is made. Algorithms go by their numbers, and -1 leaves a choice open.
struct MessageForm {
  int cipher = 7;
  int s2k_mode = 3;
  int s2k_count = -1;
  int s2k_hash = 2;
  int has_session_key = 0;
  int s2k_cipher = -1;
  int lacks_check = 0;
  int compression = 0;
  int is_unicode = 0;
};

/// The last argument of the PGP functions: `name=value`, separated by commas.
struct PgpOptions {
  explicit PgpOptions(std::string_view text);

  /// Gives a notice for each `expect-` option that a message does not meet.
  void report_surprises(const MessageForm& found, CallContext& context) const;

  MessageForm form;
  std::optional<MessageForm> expected;
  int compression_level = 6;
  bool converts_line_ends = false;

 private:
  void set(std::string_view name, const std::string& value);
};

}  // namespace pgwisp::pgcrypto
