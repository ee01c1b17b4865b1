#pragma once

#include <string>
#include <string_view>

#include "types/xml/well_formed.h"

namespace pgwisp::xml {

/// A value of this shape with each element on a line of its own, wherever that changes no text.
std::string indented(CallContext& context, std::string_view value, Shape shape);

}  // namespace pgwisp::xml
