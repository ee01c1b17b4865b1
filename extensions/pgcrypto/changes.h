#pragma once

#include "base/pg_version.h"

namespace pgwisp::changes {

/// `crypt` and `gen_salt` know sha256crypt and sha512crypt.
inline constexpr Versions sha_passwords = since(18);

}  // namespace pgwisp::changes
