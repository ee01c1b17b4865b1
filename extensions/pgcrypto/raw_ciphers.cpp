#include <algorithm>

#include "base/ascii.h"
#include "extensions/pgcrypto/primitives.h"
#include "types/define.h"

// `encrypt` and `decrypt`, whose last argument reads `algorithm[-mode][/pad:padding]`.
namespace pgwisp::pgcrypto {
namespace {

struct RawCipher {
  /// Each is followed by a blank.
  std::string_view names;
  /// A shorter key is filled with zeros, and a longer one is cut.
  std::size_t shortest_key;
  std::size_t longest_key;
  const EVP_CIPHER* (*find)();
  Versions versions = {};
};

/// Of those with the same names, the first that has room for the key is taken, or else the last.
constexpr RawCipher raw_ciphers[] = {
    {"aes aes-cbc rijndael rijndael-cbc ", 16, 16, EVP_aes_128_cbc},
    {"aes aes-cbc rijndael rijndael-cbc ", 24, 24, EVP_aes_192_cbc},
    {"aes aes-cbc rijndael rijndael-cbc ", 32, 32, EVP_aes_256_cbc},
    {"aes-ecb rijndael-ecb ", 16, 16, EVP_aes_128_ecb},
    {"aes-ecb rijndael-ecb ", 24, 24, EVP_aes_192_ecb},
    {"aes-ecb rijndael-ecb ", 32, 32, EVP_aes_256_ecb},
    {"aes-cfb rijndael-cfb ", 16, 16, EVP_aes_128_cfb128, since(18)},
    {"aes-cfb rijndael-cfb ", 24, 24, EVP_aes_192_cfb128, since(18)},
    {"aes-cfb rijndael-cfb ", 32, 32, EVP_aes_256_cfb128, since(18)},
    {"bf bf-cbc blowfish blowfish-cbc ", 1, 56, EVP_bf_cbc},
    {"bf-ecb blowfish-ecb ", 1, 56, EVP_bf_ecb},
    {"bf-cfb blowfish-cfb ", 1, 56, EVP_bf_cfb64},
    {"des des-cbc ", 8, 8, EVP_des_cbc},
    {"des-ecb ", 8, 8, EVP_des_ecb},
    {"3des 3des-cbc des3-cbc ", 24, 24, EVP_des_ede3_cbc},
    {"3des-ecb des3-ecb ", 24, 24, EVP_des_ede3_ecb},
    {"cast5 cast5-cbc ", 1, 16, EVP_cast5_cbc},
    {"cast5-ecb ", 1, 16, EVP_cast5_ecb},
};

constexpr std::size_t longest_description = 63;

std::string_view take_until(std::string_view& text, char end) {
  const std::string_view part = text.substr(0, text.find(end));
  text.remove_prefix(std::min(text.size(), part.size() + 1));
  return part;
}

const RawCipher* find_cipher(std::string_view name, std::size_t key_size) {
  const RawCipher* found = nullptr;
  for (const RawCipher& cipher : raw_ciphers) {
    for (std::string_view names = cipher.names; !names.empty() && cipher.versions.apply();) {
      if (take_until(names, ' ') == name && (found == nullptr || found->longest_key < key_size)) found = &cipher;
    }
  }
  return found;
}

template <Direction Which>
Bytea run_with_vector(Arena& arena, Bytea data, Bytea key, Bytea vector, Text description) {
  const std::string lowered =
      ascii::to_lower(description.substr(0, description.size() > longest_description ? 0 : longest_description));
  const auto unusable = [&](std::string_view reason) {
    return SqlError(SqlState::invalid_parameter_value, "Cannot use \"{}\": {}", lowered, reason);
  };
  std::string_view rest = lowered;
  const RawCipher* cipher = find_cipher(take_until(rest, '/'), key.size());
  std::string_view padding = "pkcs";
  while (!rest.empty()) {
    std::string_view option = take_until(rest, '/');
    if (option.empty()) continue;
    if (option.find(':') == std::string_view::npos) throw unusable("Badly formatted type");
    if (take_until(option, ':') != "pad") throw unusable("Unknown option");
    padding = option;
  }
  if (cipher == nullptr || (padding != "pkcs" && padding != "none")) throw unusable("No such cipher algorithm");
  std::string sized_key(key.substr(0, cipher->longest_key));
  sized_key.resize(std::max(sized_key.size(), cipher->shortest_key));
  return arena.copy(CipherRun{cipher->find(), Which, sized_key, vector.view(), padding == "pkcs"}.over(data));
}

template <Direction Which>
Bytea run(Arena& arena, Bytea data, Bytea key, Text description) {
  return run_with_vector<Which>(arena, data, key, {}, description);
}

constexpr auto functions =
    builtins(function<run<Direction::encrypt>>("encrypt"), function<run<Direction::decrypt>>("decrypt"),
             function<run_with_vector<Direction::encrypt>>("encrypt_iv"),
             function<run_with_vector<Direction::decrypt>>("decrypt_iv"));

}  // namespace

extern constinit const Module raw_cipher_module{.functions = functions};

}  // namespace pgwisp::pgcrypto
