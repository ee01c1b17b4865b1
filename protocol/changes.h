#pragma once

#include "base/pg_version.h"

namespace pgwisp::changes {

/// The server speaks protocol 3.2, whose cancel keys are longer.
inline constexpr Versions protocol_3_2 = since(18);

}  // namespace pgwisp::changes
