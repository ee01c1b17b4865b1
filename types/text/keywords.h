#pragma once

#include <optional>
#include <string_view>

#include "base/pg_version.h"

namespace pgwisp {

/// For a word in lower case that is a plain name in the chosen version, and in others begins an expression of its own.
std::optional<Versions> versions_with_keyword(std::string_view word);

}  // namespace pgwisp
