#pragma once

#include <string_view>

#include "types/type.h"

namespace pgwisp {

/// What separates elements in the text of an array, as `pg_type.typdelim`. The type is under no domain.
char array_delimiter(const Type& element);

/// Reads the text form of an array of type `io.type`, such as `[0:1]={a,"b c"}`. The modifier is the elements'.
Datum parse_array_literal(std::string_view text, const Io& io);

}  // namespace pgwisp
