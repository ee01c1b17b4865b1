#pragma once

#include <string>
#include <string_view>

namespace pgwisp::unaccent {

/// Puts the text without its accents and ligatures in `plain`. Returns false, and leaves nothing of use there, if it
/// has none.
bool remove_accents(std::string_view text, std::string& plain);

}  // namespace pgwisp::unaccent
