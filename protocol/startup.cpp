#include "protocol/startup.h"

#include <algorithm>

#include "base/byte_reader.h"
#include "base/sql_error.h"
#include "protocol/changes.h"

namespace pgwisp::protocol {
namespace {

constexpr std::size_t max_name_size = 63;

}  // namespace

Startup decode_startup(std::string_view body) {
  ByteReader reader(body);
  const auto version = reader.read<std::uint32_t>();
  const std::uint32_t newest = changes::protocol_3_2.apply() ? version_3_2 : version_3_0;
  if (version >> 16 != 3) {
    throw SqlError(SqlState::feature_not_supported, "unsupported frontend protocol {}.{}: server supports 3.0 to 3.{}",
                   version >> 16, version & 0xffff, newest & 0xffff);
  }
  const auto read_string = [&] {
    if (reader.remaining() == 0 || body.back() != '\0') {
      throw SqlError(SqlState::protocol_violation, "invalid startup packet layout: expected terminator as last byte");
    }
    return reader.read_string();
  };

  Startup startup{.version = std::min(version, newest), .wants_newer_version = version > newest};
  for (std::string_view name = read_string(); !name.empty(); name = read_string()) {
    const std::string_view value = read_string();
    if (name == "user") {
      startup.user = value.substr(0, max_name_size);
    } else if (name == "database") {
      // A fork's name stays whole, or two long ones could lead to the same fork.
      startup.database = value.find('~') == value.npos ? value.substr(0, max_name_size) : value;
    } else if (name.starts_with("_pq_.")) {
      startup.protocol_options.push_back(name);
    } else {
      startup.parameters.emplace_back(name, value);
    }
  }
  reader.expect_end();
  if (startup.user.empty()) {
    throw SqlError(SqlState::invalid_authorization_specification,
                   "no PostgreSQL user name specified in startup packet");
  }
  if (startup.database.empty()) startup.database = startup.user;
  return startup;
}

}  // namespace pgwisp::protocol
