#include "extensions/pgcrypto/pgp/options.h"

#include <algorithm>

#include "base/ascii.h"
#include "extensions/pgcrypto/pgp/algorithms.h"
#include "runtime/interrupts.h"
#include "types/call_context.h"

namespace pgwisp::pgcrypto {
namespace {

/// That which the text starts with, or 0.
int leading_number(std::string_view text) {
  return static_cast<int>(std::clamp<long>(std::strtol(std::string(text).c_str(), nullptr, 10), INT32_MIN, INT32_MAX));
}

int flag(std::string_view text) { return leading_number(text) != 0 ? 1 : 0; }

struct FormOption {
  std::string_view name;
  std::string_view name_in_notices;
  int MessageForm::* member;
  int (*read)(std::string_view value);
};

constexpr FormOption form_options[] = {
    {"cipher-algo", "cipher_algo", &MessageForm::cipher, cipher_number},
    {"s2k-mode", "s2k_mode", &MessageForm::s2k_mode, leading_number},
    {"s2k-count", "s2k_count", &MessageForm::s2k_count, leading_number},
    {"s2k-digest-algo", "s2k_digest_algo", &MessageForm::s2k_hash, hash_number},
    {"sess-key", "use_sess_key", &MessageForm::has_session_key, flag},
    {"s2k-cipher-algo", "s2k_cipher_algo", &MessageForm::s2k_cipher, cipher_number},
    {"disable-mdc", "disable_mdc", &MessageForm::lacks_check, flag},
    {"compress-algo", "compress_algo", &MessageForm::compression, leading_number},
    {"unicode-mode", "unicode_mode", &MessageForm::is_unicode, flag},
};

void require_legal(bool condition) {
  if (!condition) throw failure("Illegal argument to function");
}

bool is_word(std::string_view text) { return !text.empty() && text.find_first_of("= \t\n") == std::string_view::npos; }

}  // namespace

PgpOptions::PgpOptions(std::string_view text) {
  while (!text.empty()) {
    check_interrupts();
    const std::string_view option = text.substr(0, text.find(','));
    text.remove_prefix(std::min(text.size(), option.size() + 1));
    const std::size_t sign = option.find('=');
    require_legal(sign != std::string_view::npos);
    const std::string_view name = ascii::trim(option.substr(0, sign));
    const std::string_view value = ascii::trim(option.substr(sign + 1));
    require_legal(is_word(name) && is_word(value));
    set(ascii::to_lower(name), ascii::to_lower(value));
  }
}

void PgpOptions::set(std::string_view name, const std::string& value) {
  if (name == "compress-level") {
    compression_level = leading_number(value);
    return require_legal(compression_level >= 0 && compression_level <= 9);
  }
  if (name == "convert-crlf") converts_line_ends = flag(value) != 0;
  if (name == "convert-crlf" || name == "debug") return;
  if (name == "ignore-cipher-failure") {
    if (flag(value) != 0) throw not_supported("the PGP option ignore-cipher-failure");
    return;
  }
  constexpr std::string_view expectation = "expect-";
  const bool is_expectation = name.starts_with(expectation);
  const FormOption* option =
      std::ranges::find(form_options, name.substr(is_expectation ? expectation.size() : 0), &FormOption::name);
  require_legal(option != std::end(form_options));
  if (is_expectation) {
    if (!expected) expected = MessageForm{-1, -1, -1, -1, -1, -1, -1, -1, -1};
    (*expected).*option->member = option->read(value);
    return;
  }
  form.*option->member = option->read(value);
  require_legal(form.s2k_mode == KeyRecipe::simple || form.s2k_mode == KeyRecipe::salted ||
                form.s2k_mode == KeyRecipe::iterated);
  require_legal(form.compression >= 0 && form.compression <= 3);
  if (option->member == &MessageForm::s2k_count)
    require_legal(form.s2k_mode == KeyRecipe::iterated && form.s2k_count >= 1024 && form.s2k_count <= 65'011'712);
}

void PgpOptions::report_surprises(const MessageForm& found, CallContext& context) const {
  if (!expected) return;
  for (const FormOption& option : form_options) {
    const int wanted = (*expected).*option.member;
    if (wanted < 0 || wanted == found.*option.member) continue;
    if (option.member == &MessageForm::s2k_cipher && found.has_session_key == 0) continue;
    context.notice({.severity = Severity::notice,
                    .state = SqlState::successful_completion,
                    .message = fmt::format("pgp_decrypt: unexpected {}: expected {} got {}", option.name_in_notices,
                                           wanted, found.*option.member)});
  }
}

}  // namespace pgwisp::pgcrypto
