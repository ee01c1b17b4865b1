#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace pgwisp::isn {

enum class Standard : std::uint8_t { ean13, isbn, ismn, issn, upc };

std::string_view name_of(Standard standard);

/// An EAN-13 number, of which the other standards are ranges.
struct ProductNumber {
  struct Reading;

  /// Raises 22P02 or 22003 unless the text is a number of the standard, whatever its check digit.
  static Reading read(std::string_view text, Standard wanted);

  Standard standard() const;
  std::string long_text() const;
  /// As its standard wrote it before it became a part of EAN-13, if it did. An ISSN and a UPC then show no mark.
  std::string short_text() const;

  bool is_valid() const { return (bits & 1) == 0; }

  /// Twice the thirteen digits, and one more if it is marked as invalid.
  std::int64_t bits = 0;
};

struct ProductNumber::Reading {
  /// It has the right check digit, and is marked if the text had another or a mark.
  ProductNumber number;
  /// The right check digit, if the text has a wrong one and no mark to excuse that; else 0.
  char missed_digit = 0;
};

}  // namespace pgwisp::isn
