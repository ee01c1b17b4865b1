#pragma once

#include <string_view>

/// The errors that the number types share. They are out of line to keep arithmetic kernels small.
namespace pgwisp {

/// 22003, as in "integer out of range".
[[noreturn, gnu::cold]] void raise_out_of_range(std::string_view type);
/// 22003, for input text that is well formed but too large.
[[noreturn, gnu::cold]] void raise_text_out_of_range(std::string_view type, std::string_view text);
[[noreturn, gnu::cold]] void raise_invalid_text(std::string_view type, std::string_view text);
[[noreturn, gnu::cold]] void raise_division_by_zero();
[[noreturn, gnu::cold]] void raise_float_overflow();
[[noreturn, gnu::cold]] void raise_float_underflow();
[[noreturn, gnu::cold]] void raise_numeric_overflow();
/// 22013, for a negative or NaN offset in a window frame's RANGE.
[[noreturn, gnu::cold]] void raise_invalid_frame_offset();
[[noreturn, gnu::cold]] void raise_zero_step();

[[noreturn, gnu::cold]] void raise_root_of_negative();
[[noreturn, gnu::cold]] void raise_invalid_logarithm(bool of_zero);
[[noreturn, gnu::cold]] void raise_zero_to_negative_power();
[[noreturn, gnu::cold]] void raise_complex_power();

}  // namespace pgwisp
