#pragma once

#include <cstdint>
#include <string_view>

/// The frame of COPY's binary format: the signature, 32 bits of flags, the size of a header extension and that
/// extension; then rows, each a 16-bit count of fields and the fields; then a count of -1.
namespace pgwisp::binary_copy {

inline constexpr std::string_view signature{"PGCOPY\n\xFF\r\n\0", 11};
inline constexpr std::int16_t end_of_rows = -1;

}  // namespace pgwisp::binary_copy
