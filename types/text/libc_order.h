#pragma once

#include <unicode/ucol.h>

#include <string_view>

/// How ICU is made to sort as the GNU C library does, whose locales need not be installed.
namespace pgwisp {

/// The collator for a locale such as "en_US". It passes over punctuation and symbols, but for currency signs.
UCollator* open_libc_collator(std::string_view locale, UErrorCode& status);

/// The order of two texts that such a collator finds equal: where they first differ, what it passed over goes first.
int break_libc_tie(std::string_view left, std::string_view right);

}  // namespace pgwisp
