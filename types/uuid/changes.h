#pragma once

#include "base/pg_version.h"

namespace pgwisp::changes {

/// `uuid_extract_timestamp` knows version 7 as well as version 1.
inline constexpr Versions timestamps_of_uuidv7 = since(18);

}  // namespace pgwisp::changes
