#pragma once

#include "types/index_support.h"

/// The trigrams that every text which matches a pattern has.
namespace pgwisp::trgm {

TokenQuery required_by_like(std::string_view pattern, bool ignores_case, KeyType type);
/// Raises 2201B for a malformed pattern.
TokenQuery required_by_regex(std::string_view pattern, bool ignores_case, KeyType type);
TokenQuery required_by_equality(std::string_view text, KeyType type);

}  // namespace pgwisp::trgm
