#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "base/text_cursor.h"

/// Digits with underscores between them, and in other bases: `1_000`, `0xFF`, `0o17`, `0b11`. Where the version has
/// no such forms, these take plain decimal digits alone.
namespace pgwisp {

/// Takes a prefix such as "0x"; 10 if there is none.
int take_radix(TextCursor& text);
/// The digits that come next, without their underscores.
std::string take_digits_in(int radix, TextCursor& text);
/// The value of a whole number in any form, with an optional minus; nothing for another text, or past 64 bits.
std::optional<std::int64_t> integer_literal_value(std::string_view text);

}  // namespace pgwisp
