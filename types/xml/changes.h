#pragma once

#include "base/pg_version.h"

namespace pgwisp::changes {

/// XMLSERIALIZE has INDENT, and its definition always says which way.
inline constexpr Versions xml_indentation = since(16);
/// Faults of XPath, and a processing instruction named xml, have SQLSTATEs of their own.
inline constexpr Versions classed_xml_errors = since(18);

}  // namespace pgwisp::changes
