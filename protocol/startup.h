#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

/// The packets that open a connection, which have a length but no type byte.
namespace pgwisp::protocol {

inline constexpr std::uint32_t version_3_0 = 3 << 16;
inline constexpr std::uint32_t version_3_2 = 3 << 16 | 2;
inline constexpr std::uint32_t cancel_request_code = 1234 << 16 | 5678;
inline constexpr std::uint32_t ssl_request_code = 1234 << 16 | 5679;
inline constexpr std::uint32_t gss_request_code = 1234 << 16 | 5680;
inline constexpr std::size_t max_startup_body = 10'000;

struct Startup {
  std::string user;
  /// The user's name if the client gave none.
  std::string database;
  /// All the others, but for protocol options.
  std::vector<std::pair<std::string, std::string>> parameters;
  /// The names that start with `_pq_.`, as views into the packet.
  std::vector<std::string_view> protocol_options;
  /// The one that the two sides will speak.
  std::uint32_t version = version_3_0;
  bool wants_newer_version = false;

  std::size_t cancel_key_size() const { return version >= version_3_2 ? 32 : 4; }
};

/// Decodes a StartupMessage from its version on. Raises 08P01, 0A000 for another major version, or 28000.
Startup decode_startup(std::string_view body);

}  // namespace pgwisp::protocol
