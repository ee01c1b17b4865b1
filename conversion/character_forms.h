#pragma once

#include <string_view>

#include "conversion/encoding.h"

/// The shapes of characters in the encodings other than UTF-8, as PostgreSQL checks them.
namespace pgwisp::character_forms {

/// In the EUC encodings, these bytes lead a half-width katakana and a character of the supplementary set.
inline constexpr unsigned char single_shift_2 = 0x8E;
inline constexpr unsigned char single_shift_3 = 0x8F;

constexpr bool is_between(unsigned char byte, unsigned first, unsigned last) { return byte >= first && byte <= last; }
constexpr bool is_euc_byte(unsigned char byte) { return is_between(byte, 0xA1, 0xFE); }

/// The size of the character that starts with `lead`, whether or not it is well formed.
constexpr std::size_t character_size(Encoding::Form form, unsigned char lead) {
  using enum Encoding::Form;
  if (lead < 0x80 || form == single_byte) return 1;
  if (form == shift_jis) return is_between(lead, 0xA1, 0xDF) ? 1 : 2;
  return form != double_byte && lead == single_shift_3 ? 3 : 2;
}

/// `character` has the size that its first byte asks for.
constexpr bool is_well_formed(Encoding::Form form, std::string_view character) {
  using enum Encoding::Form;
  const auto lead = static_cast<unsigned char>(character.front());
  const auto last = static_cast<unsigned char>(character.back());
  if (character.size() == 1) return lead != 0;
  if (form == shift_jis) {
    return (is_between(lead, 0x81, 0x9F) || is_between(lead, 0xE0, 0xFC)) && is_between(last, 0x40, 0xFC) &&
           last != 0x7F;
  }
  // PostgreSQL sets this one pair aside to stand for an invalid character.
  if (form == double_byte) return last != 0 && character != "\x8D ";
  if (form == euc_jp && lead == single_shift_2) return is_between(last, 0xA1, 0xDF);
  if (form == euc_jp && lead == single_shift_3) return is_euc_byte(character[1]) && is_euc_byte(last);
  return is_euc_byte(lead) && is_euc_byte(last);
}

}  // namespace pgwisp::character_forms
