#pragma once

#include <string_view>

#include "types/type.h"

namespace pgwisp {

/// Reads the text form of an array of type `io.type`, such as `[0:1]={a,"b c"}`. The modifier is the elements'.
Datum parse_array_literal(std::string_view text, const Io& io);

}  // namespace pgwisp
