#include <crypt.h>

#include <algorithm>
#include <charconv>
#include <memory>

#include "base/ascii.h"
#include "conversion/utf8.h"
#include "extensions/pgcrypto/changes.h"
#include "extensions/pgcrypto/primitives.h"
#include "runtime/time_slice.h"
#include "types/controlled_sources.h"
#include "types/define.h"

// `crypt` and `gen_salt`.
namespace pgwisp::pgcrypto {
namespace {

/// A hash cannot be cancelled, so one that would take seconds is refused.
constexpr int costliest_blowfish = 14;

constexpr int costliest_sha = 5'000'000;
constexpr int fewest_sha_rounds = 1000;
constexpr int usual_sha_rounds = 5000;
constexpr std::size_t sha_salt_size = 16;

std::string sha_salt(char method, std::int32_t rounds) {
  constexpr std::string_view digits = "./0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz";
  if (rounds != 0 && (rounds < fewest_sha_rounds || rounds > 999'999'999))
    throw SqlError(SqlState::invalid_parameter_value, "gen_salt: Incorrect number of rounds");
  std::string salt = controlled_bytes(sha_salt_size);
  for (char& digit : salt) digit = digits[digit & 0x3F];
  return fmt::format("${}$rounds={}${}", method, rounds != 0 ? rounds : usual_sha_rounds, salt);
}

Text salt_with_rounds(Arena& arena, Text algorithm, std::int32_t rounds) {
  const std::string name = ascii::to_lower(algorithm);
  const auto invalid = [](std::string_view reason) {
    return SqlError(SqlState::invalid_parameter_value, "gen_salt: {}", reason);
  };
  if (name == "sha256crypt" || name == "sha512crypt") {
    if (!changes::sha_passwords.apply()) throw invalid("Unknown salt algorithm").found_in(changes::sha_passwords);
    return arena.copy(sha_salt(name == "sha256crypt" ? '5' : '6', rounds));
  }
  if (name != "bf" && name != "md5" && name != "xdes" && name != "des") throw invalid("Unknown salt algorithm");
  const char* prefix = name == "bf" ? "$2a$" : name == "md5" ? "$1$" : name == "xdes" ? "_" : "";
  const std::int32_t count = name == "bf" ? (rounds == 0 ? 6 : rounds) : name == "xdes" ? rounds : 0;
  const std::string entropy = controlled_bytes(16);
  char* salt = arena.allocate(CRYPT_GENSALT_OUTPUT_SIZE);
  if (count < 0 || (name == "xdes" && count > 0 && count % 2 == 0) ||
      crypt_gensalt_rn(prefix, count, entropy.data(), static_cast<int>(entropy.size()), salt,
                       CRYPT_GENSALT_OUTPUT_SIZE) == nullptr) {
    throw invalid("Incorrect number of rounds");
  }
  return std::string_view(salt);
}

Text salt(Arena& arena, Text algorithm) { return salt_with_rounds(arena, algorithm, 0); }

SqlError invalid_salt() { return {SqlState::invalid_parameter_value, "invalid salt"}; }

SqlError no_hash() { return failure("crypt(3) returned NULL"); }

/// Empty if the library refuses the setting, or the length of the password.
std::string hash_password(std::string_view password, std::string_view setting) {
  const auto state = std::make_unique<crypt_data>();
  const char* hashed = nullptr;
  run_off_thread([&] {
    hashed = crypt_rn(std::string(password).c_str(), std::string(setting).c_str(), state.get(), sizeof *state);
  });
  return hashed != nullptr ? hashed : "";
}

std::string blowfish_hash(std::string_view password, std::string_view setting) {
  const std::string_view cost = setting.substr(4, 2);
  if (cost > std::to_string(costliest_blowfish) && cost <= "31")
    throw not_supported("Blowfish costs above " + std::to_string(costliest_blowfish));
  std::string hashed = hash_password(password.substr(0, 72), setting.substr(0, 29));
  if (hashed.empty()) throw invalid_salt();
  return hashed;
}

std::string md5_hash(std::string_view password, std::string_view setting) {
  constexpr std::size_t prefix_size = 3;
  std::string hashed =
      hash_password(password, setting.substr(0, std::min(setting.find('$', prefix_size), prefix_size + 8)));
  if (hashed.empty()) throw not_supported("MD5 in crypt with a password of 512 bytes or more, or with this salt");
  return hashed;
}

std::string sha_hash(std::string_view password, std::string_view setting) {
  constexpr std::string_view rounds_word = "rounds=";
  std::string plain(setting.substr(0, 3));
  setting.remove_prefix(plain.size());
  if (setting.starts_with(rounds_word)) {
    std::int64_t rounds = 0;
    const char* end = std::from_chars(setting.data() + rounds_word.size(), setting.data() + setting.size(), rounds).ptr;
    setting.remove_prefix(end - setting.data());
    if (!setting.starts_with('$')) throw SqlError(SqlState::syntax_error, "could not parse salt options");
    if (rounds > costliest_sha) throw not_supported(fmt::format("more than {} rounds of SHA", costliest_sha));
    plain += fmt::format("{}{}$", rounds_word, std::max<std::int64_t>(rounds, fewest_sha_rounds));
    setting.remove_prefix(1);
  }
  std::string hashed =
      hash_password(password, plain.append(setting.substr(0, std::min(setting.find('$'), sha_salt_size))));
  if (hashed.empty()) throw not_supported("SHA in crypt with a password of 512 bytes or more, or with this salt");
  return hashed;
}

/// Whatever names no other method is a DES salt. A character outside its alphabet counts as zero, and is kept.
std::string des_hash(std::string_view password, std::string_view setting) {
  const bool is_extended = setting.starts_with('_');
  const std::size_t size = is_extended ? 9 : 2;
  if (setting.size() < size) throw invalid_salt();
  const std::string_view written = setting.substr(0, size);
  std::string digits(written);
  const auto is_foreign = [](char c) { return !ascii::is_letter(c) && !ascii::is_digit(c) && c != '/'; };
  std::replace_if(digits.begin() + (is_extended ? 1 : 0), digits.end(), is_foreign, '.');
  if (digits.starts_with("_....")) throw no_hash();
  std::string hashed = hash_password(is_extended ? password : password.substr(0, 8), digits);
  if (hashed.empty()) throw not_supported("extended DES in crypt with a password of 512 bytes or more");
  return utf8::is_valid(written) ? hashed.replace(0, size, written) : hashed;
}

Text crypt_password(Arena& arena, Text password, Text setting) {
  if (setting.starts_with("$2$")) throw no_hash();
  if ((setting.starts_with("$5$") || setting.starts_with("$6$")) && changes::sha_passwords.apply())
    return arena.copy(sha_hash(password.view(), setting.view()));
  const bool is_blowfish = setting.starts_with("$2a$") || setting.starts_with("$2x$");
  const auto method = is_blowfish ? blowfish_hash : setting.starts_with("$1$") ? md5_hash : des_hash;
  return arena.copy(method(password.view(), setting.view()));
}

constexpr auto functions =
    builtins(function<salt>("gen_salt").volatile_(), function<salt_with_rounds>("gen_salt").volatile_(),
             function<crypt_password>("crypt"));

}  // namespace

extern constinit const Module password_module{.functions = functions};

}  // namespace pgwisp::pgcrypto
