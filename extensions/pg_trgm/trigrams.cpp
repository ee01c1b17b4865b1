#include "extensions/pg_trgm/trigrams.h"

#include <algorithm>
#include <array>
#include <bit>

#include "base/ascii.h"
#include "conversion/utf8.h"
#include "runtime/interrupts.h"
#include "types/text/regex/character_set.h"

namespace pgwisp::trgm {
namespace {

constexpr auto ascii_symbols = [] {
  std::array<char, 0x80> symbols{};
  for (std::size_t code = 0; code < symbols.size(); ++code) {
    const auto c = static_cast<char>(code);
    symbols[code] = ascii::is_letter(c) || ascii::is_digit(c) ? ascii::to_lower(c) : ' ';
  }
  return symbols;
}();

constexpr auto crc_table = [] {
  std::array<std::uint32_t, 256> table{};
  for (std::uint32_t byte = 0; byte < table.size(); ++byte) {
    table[byte] = byte;
    for (int bit = 0; bit < 8; ++bit) table[byte] = (table[byte] >> 1) ^ ((table[byte] & 1) != 0 ? 0xedb88320 : 0);
  }
  return table;
}();

/// `show_trgm` shows it, and its collisions count as matches, so it is PostgreSQL's: the table of CRC-32, shifted the
/// other way. No library has that.
Trigram checksum_of(char32_t first, char32_t second, char32_t third) {
  std::array<char, 3 * utf8::max_character_size> bytes{};
  const char* const end = utf8::write(utf8::write(utf8::write(bytes.data(), first), second), third);
  std::uint32_t sum = ~std::uint32_t{0};
  for (const char* byte = bytes.data(); byte != end; ++byte)
    sum = crc_table[(sum >> 24) ^ static_cast<unsigned char>(*byte)] ^ (sum << 8);
  return __builtin_bswap32(~sum) >> 8;
}

/// So many characters or trigrams are about as much work as a row.
constexpr std::size_t steps_between_checks = 64;

}  // namespace

char32_t symbol_of(char32_t character, Alphabet alphabet) {
  if (character < ascii_symbols.size()) return static_cast<unsigned char>(ascii_symbols[character]);
  const bool is_in_word = alphabet != Alphabet::ascii && regex::is_word_character(character, Alphabet::libc);
  return is_in_word ? regex::to_lower(character, Alphabet::libc) : blank;
}

Trigram make_trigram(char32_t first, char32_t second, char32_t third) {
  return (first | second | third) < 0x80 ? first << 16 | second << 8 | third : checksum_of(first, second, third);
}

void TrigramList::assign(std::string_view text, Alphabet alphabet) {
  trigrams.clear();
  word_ends.clear();
  char32_t first = blank;
  char32_t second = blank;
  const auto take = [&](char32_t third) {
    if (third == blank && second == blank) return;
    trigrams.push_back(make_trigram(first, second, third));
    if (third == blank) word_ends.push_back(trigrams.size());
    first = third == blank ? blank : second;
    second = third;
  };
  for (const char *cursor = text.data(), *end = cursor + text.size(); cursor != end;) {
    check_interrupts();
    const char* const pause = cursor + std::min<std::size_t>(end - cursor, steps_between_checks);
    while (cursor < pause) take(symbol_of(utf8::next(cursor), alphabet));
  }
  take(blank);
}

void TrigramSet::reset(std::size_t most) {
  constexpr std::size_t all_trigrams = std::size_t{1} << 24;
  slots_.assign(std::bit_ceil(2 * std::clamp<std::size_t>(most, 32, all_trigrams)), {absent, 0});
  shift_ = 32 - std::countr_zero(slots_.size());
  members_.clear();
}

void TrigramSet::assign(const TrigramList& list) {
  reset(list.trigrams.size());
  for (std::size_t place = 0; place < list.trigrams.size(); ++place) {
    if (place % steps_between_checks == 0) check_interrupts();
    add(list.trigrams[place]);
  }
}

}  // namespace pgwisp::trgm
