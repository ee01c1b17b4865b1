#pragma once

#include <string_view>

namespace pgwisp {

/// The name of the built-in aggregate that PostgreSQL makes of these two functions; empty if there is none.
std::string_view aggregate_made_of(std::string_view transition, std::string_view final_function);

}  // namespace pgwisp
