#pragma once

#include <string_view>

namespace pgwisp::eval {

/// The built-in that says whether a row is in a TABLESAMPLE. It takes the row's id, whether pages are sampled, the
/// percentage and a seed, and gives the same answer each time.
inline constexpr std::string_view sampling_function = "pgwisp_is_sampled";

}  // namespace pgwisp::eval
