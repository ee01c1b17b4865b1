#pragma once

#include <string>
#include <string_view>

namespace pgwisp::protocol {

/// Normalises a password by RFC 4013. As in PostgreSQL, one that the profile refuses is used as it is.
std::string saslprep(std::string_view password);

}  // namespace pgwisp::protocol
