#include <openssl/hmac.h>

#include "base/ascii.h"
#include "extensions/pgcrypto/primitives.h"
#include "types/controlled_sources.h"
#include "types/define.h"
#include "types/extension.h"
#include "types/uuid/uuid.h"

namespace pgwisp::pgcrypto {

extern const Module armor_module, password_module, pgp_module, raw_cipher_module;

namespace {

const EVP_MD* algorithm_named(std::string_view name) {
  if (const EVP_MD* algorithm = EVP_get_digestbyname(ascii::to_lower(name).c_str())) return algorithm;
  throw SqlError(SqlState::invalid_parameter_value, "Cannot use \"{}\": No such hash algorithm", name);
}

SqlError hash_failed() { return {SqlState::invalid_parameter_value, "the hash algorithm could not be run"}; }

template <class Bytes>
Bytea digest(Arena& arena, Bytes data, Text algorithm) {
  char* code = arena.allocate(EVP_MAX_MD_SIZE);
  unsigned size = 0;
  if (EVP_Digest(data.data(), data.size(), reinterpret_cast<unsigned char*>(code), &size, algorithm_named(algorithm),
                 nullptr) != 1) {
    throw hash_failed();
  }
  return {code, size};
}

template <class Bytes>
Bytea hmac(Arena& arena, Bytes data, Bytes key, Text algorithm) {
  char* code = arena.allocate(EVP_MAX_MD_SIZE);
  unsigned size = 0;
  if (HMAC(algorithm_named(algorithm), unsigned_bytes(key), static_cast<int>(key.size()), unsigned_bytes(data),
           data.size(), reinterpret_cast<unsigned char*>(code), &size) == nullptr) {
    throw hash_failed();
  }
  return {code, size};
}

Bytea random_bytes(Arena& arena, std::int32_t size) {
  if (size < 1 || size > 1024) throw failure("Length not in range");
  return arena.copy(controlled_bytes(size));
}

bool is_in_fips_mode() { return EVP_default_properties_is_fips_enabled(nullptr) == 1; }

constexpr auto functions =
    builtins(function<digest<Text>>("digest"), function<digest<Bytea>>("digest"), function<hmac<Text>>("hmac"),
             function<hmac<Bytea>>("hmac"), function<random_bytes>("gen_random_bytes").volatile_(),
             function<random_uuid>("gen_random_uuid").volatile_(),
             function<is_in_fips_mode>("fips_mode").volatile_().in(since(18)));

void require_on(const SettingDefinition& definition, SettingValue& value, const SettingValue&) {
  if (value.text != definition.default_text) throw not_supported(fmt::format("{} = {}", definition.name, value.text));
}

constexpr SettingDefinition settings[] = {
    setting_table::choice("pgcrypto.builtin_crypto_enabled", SettingContext::superuser, "on", "on,off,fips")
        .checked_by(require_on)
        .in(since(18))};

constexpr Module digest_module{.functions = functions};
constexpr const Module* modules[] = {&digest_module, &password_module, &raw_cipher_module, &armor_module, &pgp_module};
constexpr std::string_view versions[] = {"1.3"};
constexpr LaterVersion later_versions[] = {{"1.4", since(18)}};

}  // namespace
}  // namespace pgwisp::pgcrypto

namespace pgwisp {

extern constinit const ExtensionDescriptor pgcrypto_extension{.name = "pgcrypto",
                                                              .comment = "cryptographic functions",
                                                              .versions = pgcrypto::versions,
                                                              .modules = pgcrypto::modules,
                                                              .settings = pgcrypto::settings,
                                                              .later_versions = pgcrypto::later_versions};

}  // namespace pgwisp
