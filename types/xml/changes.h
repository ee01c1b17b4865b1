#pragma once

#include "base/pg_version.h"

namespace pgwisp::changes {

/// XMLSERIALIZE has INDENT, and its definition always says which way.
inline constexpr Versions xml_indentation = since(16);

}  // namespace pgwisp::changes
