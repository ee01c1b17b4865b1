#pragma once

#include "types/index_support.h"

namespace pgwisp::text_search {

/// Finds vectors by their lexemes.
extern const SearchSupport lexeme_search;
/// The same for GiST, whose class takes an option.
extern const SearchSupport lexeme_signature_search;

}  // namespace pgwisp::text_search
