#pragma once

#include <cstddef>
#include <optional>
#include <string_view>

namespace pgwisp {

/// An estimate of the bytes that PostgreSQL's default compression, pglz, makes of these. None if it would leave them
/// as they are: when it saves under a quarter, or nothing repeats near the start.
std::optional<std::size_t> compressed_size(std::string_view bytes);

}  // namespace pgwisp
