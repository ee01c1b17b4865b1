#pragma once

#include <openssl/bio.h>

#include <memory>
#include <string>

#include "server/connection/stream.h"

namespace pgwisp {
class SettingValues;
struct Encryption;
}  // namespace pgwisp

namespace pgwisp::server {

/// The server's certificate and key. Any thread may use it.
class TlsContext {
 public:
  /// Obeys the `ssl_*` settings. Throws if one is bad, a file cannot be read, or the two do not belong together.
  TlsContext(const std::string& certificate_file, const std::string& key_file, const SettingValues& settings);

  /// The `tls-server-end-point` channel binding of RFC 5929; empty if the certificate's signature names no hash.
  const std::string& certificate_hash() const { return certificate_hash_; }

 private:
  friend class TlsStream;

  std::unique_ptr<SSL_CTX, void (*)(SSL_CTX*)> context_;
  std::string certificate_hash_;
};

/// TLS over another stream. The handshake happens within the first reads.
class TlsStream final : public Stream {
 public:
  /// `received` is the start of the handshake, if that has been read from `transport` already.
  TlsStream(const TlsContext& context, Stream& transport, std::string_view received);
  TlsStream(const TlsStream&) = delete;
  TlsStream& operator=(const TlsStream&) = delete;
  ~TlsStream();

  std::ptrdiff_t read(std::span<char> space) override;
  std::ptrdiff_t write(std::string_view first, std::string_view second) override;

  /// Whether the client asked for `postgresql` by ALPN.
  bool has_agreed_protocol() const;
  /// The handshake must be over.
  Encryption encryption() const;

 private:
  static const BIO_METHOD* transport_method();
  std::ptrdiff_t read_transport(std::span<char> space);
  std::ptrdiff_t outcome(int result);

  std::unique_ptr<SSL, void (*)(SSL*)> session_;
  Stream& transport_;
  std::string received_;
  bool has_failed_ = false;
};

}  // namespace pgwisp::server
