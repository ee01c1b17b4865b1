#pragma once

#include <string_view>

#include "types/text/collation.h"
#include "types/text/strings.h"

/// Searches under collations in which texts of different bytes, and of different lengths, can be equal.
namespace pgwisp {

/// Raises 0A000 if the version has no such operation under the collation.
void require_searchable(const Collation* collation, std::string_view operation);

struct Occurrence {
  /// `npos` if there is none.
  std::size_t offset;
  std::size_t size;
};

Occurrence find_collated(std::string_view text, std::string_view needle, std::size_t from, const Collation& collation);

/// The first part of the text from `from` on that equals a needle that is not empty; the longest, if there are several.
inline Occurrence find_text(std::string_view text, std::string_view needle, std::size_t from,
                            const Collation* collation) {
  if (is_deterministic(collation)) return {find_bytes(text, needle, from), needle.size()};
  return find_collated(text, needle, from, *collation);
}

/// Each run of the pattern between wildcards must equal its part of the text, and `_` takes one code point.
bool like_collated(std::string_view text, std::string_view pattern, const Collation& collation);

}  // namespace pgwisp
