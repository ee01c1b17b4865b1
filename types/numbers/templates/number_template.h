#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

namespace pgwisp {

struct FormatSettings;

/// A parsed template of to_char for numbers, or of to_number. It borrows from its text.
struct NumberTemplate {
  enum class Pattern : std::uint8_t {
    literal,
    digit,
    zero_digit,
    point,
    separator,
    currency,
    /// S, which sticks to the digits.
    anchored_sign,
    minus,
    plus,
    sign,
    brackets,
    roman,
    ordinal,
    shifted,
    exponent,
    fill_mode,
    blank,
    ignored,
  };
  struct Item {
    Pattern pattern;
    /// The spelling, or a literal's one character.
    std::string_view text;
  };

  /// Raises 42601 for patterns that do not go together.
  explicit NumberTemplate(std::string_view text);

  /// Raises 0A000 if it asks for a symbol of a locale that pgwisp does not know.
  void require_locale(const FormatSettings& formats) const;

  bool has(Pattern pattern) const { return (patterns_ >> static_cast<unsigned>(pattern) & 1) != 0; }
  bool has_minus() const { return has(Pattern::minus) || has(Pattern::sign); }
  bool has_plus() const { return has(Pattern::plus) || has(Pattern::sign); }

  std::vector<Item> items;
  int whole_digits = 0;
  int decimals = 0;
  /// The digits after V.
  int shift = 0;
  /// The place of the first 0 before the point.
  std::optional<int> first_zero;
  /// The digits up to and with the last 0.
  int through_last_zero = 0;
  /// The digits before S, if it comes before the point.
  std::optional<int> digits_before_sign;

 private:
  void check(const Item& item) const;
  void add(const Item& item);

  unsigned patterns_ = 0;
};

}  // namespace pgwisp
