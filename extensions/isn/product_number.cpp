#include "extensions/isn/product_number.h"

#include <algorithm>

#include "base/ascii.h"
#include "base/sql_error.h"
#include "runtime/interrupts.h"

namespace pgwisp::isn {
namespace {

constexpr std::size_t full_size = 13;

struct HyphenRange {
  /// Without its check digit.
  std::int64_t first;
  /// The size of each part that a hyphen follows, but for the one before the check digit.
  char part_sizes[4];
};

constexpr HyphenRange hyphen_ranges[] = {
#include "extensions/isn/hyphens.inc"
};

char ean_check_digit(std::string_view digits) {
  int sum = 0;
  for (std::size_t index = 0; index < digits.size(); ++index) sum += (digits[index] - '0') * (index % 2 == 0 ? 1 : 3);
  return static_cast<char>('0' + (10 - sum % 10) % 10);
}

/// That of a short ISBN or ISSN.
char weighted_check_digit(std::string_view digits) {
  std::size_t sum = 0;
  for (std::size_t index = 0; index < digits.size(); ++index)
    sum += (digits[index] - '0') * (digits.size() + 1 - index);
  return "0123456789X"[(11 - sum % 11) % 11];
}

Standard standard_of(std::string_view digits) {
  if (digits.starts_with('0')) return Standard::upc;
  if (digits.starts_with("977")) return Standard::issn;
  if (digits.starts_with("9790")) return Standard::ismn;
  return digits.starts_with("978") || digits.starts_with("979") ? Standard::isbn : Standard::ean13;
}

std::string digits_of(ProductNumber number) { return fmt::format("{:013}", number.bits / 2); }

SqlError bad_syntax(std::string_view text, Standard wanted) {
  return {SqlState::invalid_text_representation, R"(invalid input syntax for {} number: "{}")", name_of(wanted), text};
}

/// The characters that count, in upper case: digits, but perhaps for an M at the start and an X or ? at the end.
std::string significant_part(std::string_view text, Standard wanted) {
  const std::string_view body = text.substr(0, text.size() - (text.ends_with('!') ? 1 : 0));
  std::string kept;
  for (std::size_t index = 0; index < body.size(); ++index) {
    check_interrupts();
    const char character = ascii::to_upper(body[index]);
    if (character == '-' || character == ' ') continue;
    const bool may_be_ten = character == 'X' && (kept.size() == 7 || kept.size() == 9);
    const bool is_check = index + 1 == body.size() && (character == '?' || may_be_ten);
    if (!ascii::is_digit(character) && !is_check && (character != 'M' || !kept.empty())) throw bad_syntax(text, wanted);
    kept.push_back(character);
    if (kept.size() > full_size)
      throw SqlError(SqlState::numeric_value_out_of_range, R"(value "{}" is out of range for {} type)", text,
                     name_of(wanted));
  }
  // A short ISBN and a UPC may have no separator after the check digit.
  const bool is_closed = !body.ends_with('-') && !body.ends_with(' ');
  const std::size_t size = kept.size();
  const bool fits =
      kept.starts_with('M') ? size == 10 : size == full_size || size == 8 || (is_closed && (size == 10 || size == 12));
  if (!fits) throw bad_syntax(text, wanted);
  return kept;
}

}  // namespace

std::string_view name_of(Standard standard) {
  constexpr std::string_view names[] = {"EAN13", "ISBN", "ISMN", "ISSN", "UPC"};
  return names[static_cast<int>(standard)];
}

ProductNumber::Reading ProductNumber::read(std::string_view text, Standard wanted) {
  std::string given = significant_part(text, wanted);
  const char given_check = given.back();
  given.pop_back();
  const bool is_weighted = given.size() < 10 && !given.starts_with('M');
  const std::string digits = given.starts_with('M') ? "9790" + given.substr(1)
                             : given.size() == 7    ? "977" + given + "00"
                             : given.size() == 9    ? "978" + given
                             : given.size() == 11   ? "0" + given
                                                    : given;
  const Standard found = wanted == Standard::ean13 && digits == given ? wanted : standard_of(digits);
  if (found != wanted) {
    throw SqlError(SqlState::invalid_text_representation, R"(cannot cast {} to {} for number: "{}")", name_of(found),
                   name_of(wanted), text);
  }
  const char check = is_weighted ? weighted_check_digit(given) : ean_check_digit(digits);
  const bool has_mark = text.ends_with('!');
  const bool is_invalid = given_check != '?' && (has_mark || given_check != check);
  return {{std::stoll(digits + ean_check_digit(digits)) * 2 + (is_invalid ? 1 : 0)},
          is_invalid && !has_mark ? check : '\0'};
}

Standard ProductNumber::standard() const { return standard_of(digits_of(*this)); }

std::string ProductNumber::long_text() const {
  std::string text = digits_of(*this).insert(full_size - 1, 1, '-');
  const HyphenRange& range = *std::prev(std::ranges::upper_bound(hyphen_ranges, bits / 20, {}, &HyphenRange::first));
  std::size_t place = 0;
  for (const char size : std::string_view(range.part_sizes)) {
    place += size - '0';
    text.insert(place++, 1, '-');
  }
  return is_valid() ? text : text + '!';
}

std::string ProductNumber::short_text() const {
  const std::string digits = digits_of(*this);
  switch (standard_of(digits)) {
    case Standard::upc: return digits.substr(1);
    case Standard::ismn: return "M" + long_text().substr(5);
    case Standard::issn:
      return fmt::format("{}-{}{}", digits.substr(3, 4), digits.substr(7, 3),
                         weighted_check_digit(digits.substr(3, 7)));
    default: break;
  }
  std::string text = long_text();
  if (!digits.starts_with("978")) return text;
  text[text.size() - (is_valid() ? 1 : 2)] = weighted_check_digit(digits.substr(3, 9));
  return text.substr(4);
}

}  // namespace pgwisp::isn
