#pragma once

#include <string_view>

namespace pgwisp::binding {

/// Whether PostgreSQL 15 has a built-in function of this name and pgwisp has none.
bool is_missing_function(std::string_view name);

}  // namespace pgwisp::binding
