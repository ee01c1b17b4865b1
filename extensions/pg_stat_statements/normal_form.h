#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace pgwisp::statement_statistics {

/// The same for texts that differ only in their constants' values, their spacing and the case of their words.
/// With `keeps_constants`, as for statements that are no queries, those count too.
std::int64_t query_id(std::string_view text, bool keeps_constants);

/// The text with a parameter in place of each constant, numbered after the statement's own.
std::string normal_text(std::string_view text, bool keeps_constants, std::size_t parameter_count);

}  // namespace pgwisp::statement_statistics
