#include "server/connection/tls.h"

#include <fmt/core.h>
#include <openssl/err.h>
#include <openssl/ssl.h>

#include <algorithm>
#include <array>
#include <climits>
#include <cstring>
#include <stdexcept>

#include "sql/context/session_rows.h"
#include "sql/context/settings/settings.h"

namespace pgwisp::server {
namespace {

constexpr std::string_view application_protocol = "postgresql";

void require(bool succeeded, std::string_view action, std::string_view file = "") {
  if (succeeded) return;
  const unsigned long error = ERR_get_error();
  const char* reason = ERR_SYSTEM_ERROR(error) ? std::strerror(ERR_GET_REASON(error)) : ERR_reason_error_string(error);
  throw std::runtime_error(
      fmt::format("could not {}{}: {}", action, file, reason != nullptr ? reason : "unknown cause"));
}

int choose_protocol(SSL*, const unsigned char** chosen, unsigned char* chosen_size, const unsigned char* offers,
                    unsigned size, void*) {
  for (unsigned at = 0; at < size && at + offers[at] < size; at += 1 + offers[at]) {
    if (std::string_view(reinterpret_cast<const char*>(offers + at + 1), offers[at]) != application_protocol) continue;
    *chosen = offers + at + 1;
    *chosen_size = offers[at];
    return SSL_TLSEXT_ERR_OK;
  }
  return SSL_TLSEXT_ERR_ALERT_FATAL;
}

std::string hash_certificate(X509* certificate) {
  int algorithm = NID_undef;
  X509_get_signature_info(certificate, &algorithm, nullptr, nullptr, nullptr);
  const EVP_MD* digest = algorithm == NID_md5 || algorithm == NID_sha1 ? EVP_sha256() : EVP_get_digestbynid(algorithm);
  std::array<unsigned char, EVP_MAX_MD_SIZE> hash{};
  unsigned size = 0;
  if (digest != nullptr) X509_digest(certificate, digest, hash.data(), &size);
  return {hash.begin(), hash.begin() + size};
}

/// A setting that is left alone keeps OpenSSL's default, which allows more groups than `ssl_ecdh_curve` can name.
void apply_tls_settings(SSL_CTX* context, const SettingValues& settings) {
  static constexpr std::pair<std::string_view, const char*> commands[] = {{"ssl_min_protocol_version", "MinProtocol"},
                                                                          {"ssl_max_protocol_version", "MaxProtocol"},
                                                                          {"ssl_ciphers", "CipherString"},
                                                                          {"ssl_tls13_ciphers", "Ciphersuites"},
                                                                          {"ssl_ecdh_curve", "Groups"},
                                                                          {"ssl_dh_params_file", "DHParameters"},
                                                                          {"ssl_ca_file", "VerifyCAFile"},
                                                                          {"ssl_ca_file", "ClientCAFile"},
                                                                          {"ssl_crl_file", "VerifyCAFile"},
                                                                          {"ssl_crl_dir", "VerifyCAPath"}};
  const auto value_of = [&](std::string_view name) -> const SettingValue& { return settings.of(*find_setting(name)); };
  const auto is_set = [&](std::string_view name) {
    return find_setting(name) != nullptr && value_of(name).source != SettingSource::built_in &&
           !value_of(name).text.empty();
  };
  const std::unique_ptr<SSL_CONF_CTX, void (*)(SSL_CONF_CTX*)> configuration(SSL_CONF_CTX_new(), SSL_CONF_CTX_free);
  require(configuration != nullptr, "set up TLS");
  SSL_CONF_CTX_set_flags(configuration.get(), SSL_CONF_FLAG_FILE | SSL_CONF_FLAG_SERVER | SSL_CONF_FLAG_CERTIFICATE);
  SSL_CONF_CTX_set_ssl_ctx(configuration.get(), context);
  for (const auto& [name, command] : commands) {
    if (!is_set(name)) continue;
    const std::string& value = value_of(name).text;
    require(SSL_CONF_cmd(configuration.get(), command, value.c_str()) > 0, fmt::format("use {} ", name), value);
  }
  require(SSL_CONF_CTX_finish(configuration.get()) == 1, "set up TLS");

  const long newest = SSL_CTX_get_max_proto_version(context);
  if (newest != 0 && newest < SSL_CTX_get_min_proto_version(context))
    throw std::runtime_error("ssl_min_protocol_version is higher than ssl_max_protocol_version");
  if (value_of("ssl_prefer_server_ciphers").number == 0)
    SSL_CTX_clear_options(context, SSL_OP_CIPHER_SERVER_PREFERENCE);
  if (is_set("ssl_ca_file")) SSL_CTX_set_verify(context, SSL_VERIFY_PEER | SSL_VERIFY_CLIENT_ONCE, nullptr);
  if (is_set("ssl_crl_file") || is_set("ssl_crl_dir"))
    X509_VERIFY_PARAM_set_flags(SSL_CTX_get0_param(context), X509_V_FLAG_CRL_CHECK | X509_V_FLAG_CRL_CHECK_ALL);
}

/// Turns a stream's result into a BIO's.
int to_bio_result(BIO* bio, std::ptrdiff_t moved, int direction) {
  BIO_clear_retry_flags(bio);
  if (moved == 0) BIO_set_flags(bio, direction | BIO_FLAGS_SHOULD_RETRY);
  return moved > 0 ? static_cast<int>(moved) : -1;
}

int clamp_size(std::size_t size) { return static_cast<int>(std::min<std::size_t>(size, INT_MAX)); }

}  // namespace

TlsContext::TlsContext(const std::string& certificate_file, const std::string& key_file, const SettingValues& settings)
    : context_(SSL_CTX_new(TLS_server_method()), SSL_CTX_free) {
  SSL_CTX* context = context_.get();
  require(context != nullptr, "set up TLS");
  SSL_CTX_set_min_proto_version(context, TLS1_2_VERSION);
  SSL_CTX_set_options(context, SSL_OP_NO_RENEGOTIATION | SSL_OP_NO_TICKET | SSL_OP_CIPHER_SERVER_PREFERENCE);
  SSL_CTX_set_mode(context, SSL_MODE_ENABLE_PARTIAL_WRITE | SSL_MODE_RELEASE_BUFFERS);
  SSL_CTX_set_session_cache_mode(context, SSL_SESS_CACHE_OFF);
  SSL_CTX_set_num_tickets(context, 0);
  SSL_CTX_set_read_ahead(context, 1);
  SSL_CTX_set_alpn_select_cb(context, choose_protocol, nullptr);
  SSL_CTX_set_default_passwd_cb(context, [](char*, int, int, void*) { return 0; });  // never prompt
  require(SSL_CTX_use_certificate_chain_file(context, certificate_file.c_str()) == 1, "load the certificate ",
          certificate_file);
  require(SSL_CTX_use_PrivateKey_file(context, key_file.c_str(), SSL_FILETYPE_PEM) == 1, "load the key ", key_file);
  require(SSL_CTX_check_private_key(context) == 1, "match the certificate to the key ", key_file);
  apply_tls_settings(context, settings);
  certificate_hash_ = hash_certificate(SSL_CTX_get0_certificate(context));
}

const BIO_METHOD* TlsStream::transport_method() {
  static const BIO_METHOD* const method = [] {
    BIO_METHOD* made = BIO_meth_new(BIO_get_new_index() | BIO_TYPE_SOURCE_SINK, "transport");
    require(made != nullptr, "set up TLS");
    BIO_meth_set_read(made, [](BIO* bio, char* space, int size) {
      auto* self = static_cast<TlsStream*>(BIO_get_data(bio));
      return to_bio_result(bio, self->read_transport({space, static_cast<std::size_t>(size)}), BIO_FLAGS_READ);
    });
    BIO_meth_set_write(made, [](BIO* bio, const char* bytes, int size) {
      auto* self = static_cast<TlsStream*>(BIO_get_data(bio));
      return to_bio_result(bio, self->transport_.write({bytes, static_cast<std::size_t>(size)}, {}), BIO_FLAGS_WRITE);
    });
    BIO_meth_set_ctrl(made, [](BIO*, int command, long, void*) -> long { return command == BIO_CTRL_FLUSH; });
    return made;
  }();
  return method;
}

TlsStream::TlsStream(const TlsContext& context, Stream& transport, std::string_view received)
    : session_(SSL_new(context.context_.get()), SSL_free), transport_(transport), received_(received) {
  BIO* bio = session_ ? BIO_new(transport_method()) : nullptr;
  require(bio != nullptr, "start TLS");
  BIO_set_data(bio, this);
  BIO_set_init(bio, 1);
  SSL_set_bio(session_.get(), bio, bio);
  SSL_set_accept_state(session_.get());
}

TlsStream::~TlsStream() {
  if (!has_failed_) SSL_shutdown(session_.get());
  ERR_clear_error();
}

std::ptrdiff_t TlsStream::read(std::span<char> space) {
  ERR_clear_error();  // the queue is the thread's, and other connections use it too
  return outcome(SSL_read(session_.get(), space.data(), clamp_size(space.size())));
}

std::ptrdiff_t TlsStream::write(std::string_view first, std::string_view) {
  if (has_failed_) return closed;
  ERR_clear_error();
  return outcome(SSL_write(session_.get(), first.data(), clamp_size(first.size())));
}

Encryption TlsStream::encryption() const {
  const SSL_CIPHER* cipher = SSL_get_current_cipher(session_.get());
  return {SSL_get_version(session_.get()), SSL_CIPHER_get_name(cipher), SSL_CIPHER_get_bits(cipher, nullptr)};
}

bool TlsStream::has_agreed_protocol() const {
  const unsigned char* name = nullptr;
  unsigned size = 0;
  SSL_get0_alpn_selected(session_.get(), &name, &size);
  return size > 0;
}

std::ptrdiff_t TlsStream::read_transport(std::span<char> space) {
  if (received_.empty()) return transport_.read(space);
  const std::size_t size = received_.copy(space.data(), space.size());
  received_.erase(0, size);
  return static_cast<std::ptrdiff_t>(size);
}

std::ptrdiff_t TlsStream::outcome(int result) {
  if (result > 0) return result;
  const int error = SSL_get_error(session_.get(), result);
  has_failed_ = error != SSL_ERROR_WANT_READ && error != SSL_ERROR_WANT_WRITE;
  return has_failed_ ? closed : 0;
}

}  // namespace pgwisp::server
