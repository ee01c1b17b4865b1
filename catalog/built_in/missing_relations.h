#pragma once

#include <string_view>

namespace pgwisp::catalog {

/// Whether PostgreSQL has a system relation of this name that pgwisp lacks. The schema is empty if none was given.
bool is_missing_relation(std::string_view schema, std::string_view name);

}  // namespace pgwisp::catalog
