#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "conversion/encoding.h"

namespace pgwisp {

/// The bytes of one character as a number, first byte highest, such as 0x82A0.
using Code = std::uint32_t;

struct CodeRange {
  Code first;
  Code last = first;
};

/// `count` consecutive codes, and as many consecutive code points.
struct CodeMapping {
  Code code;
  char32_t code_point;
  unsigned count = 1;
};

/// How to get PostgreSQL's table for an encoding out of one of ICU's. The steps apply in this order.
struct CodeRecipe {
  Encoding::Form form = Encoding::Form::single_byte;
  const char* converter = nullptr;
  /// Whether it has U+0080 to U+009F. ICU also fills the gaps of Windows' code pages with them.
  bool has_controls = false;
  /// Codes that ICU knows and PostgreSQL does not. Private-use code points are dropped without being listed.
  std::span<const CodeRange> dropped;
  /// Codes that PostgreSQL reads differently, or that ICU lacks.
  std::span<const CodeMapping> changed;
  /// Codes that are never written, because another has the same code point. Otherwise the lowest code wins.
  std::span<const CodeRange> decode_only;
  /// Code points that are written as the code of a look-alike.
  std::span<const CodeMapping> encode_only;
};

/// Flat tables between an encoding and Unicode's basic plane. ASCII is not in them, and 0 means no entry.
class CodeTable {
 public:
  explicit CodeTable(const CodeRecipe& recipe);

  /// The character's bytes, first one lowest. EUC_JP's three-byte codes are stored without their 0x8F,
  /// and with the high bit of the next byte cleared.
  std::uint16_t encoded(char32_t code_point) const { return encoded_[code_point]; }

  /// The UTF-8 bytes, first one lowest, and their number in the highest byte.
  std::uint32_t decoded(unsigned char byte) const { return decoded_singles_[byte & 0x7F]; }
  std::uint32_t decoded(unsigned char lead, unsigned char trail) const { return decoded_pairs_[index(lead, trail)]; }
  /// The same for the two bytes after EUC_JP's 0x8F, which take the places that its pairs leave free.
  std::uint32_t decoded_supplement(unsigned char lead, unsigned char trail) const {
    return decoded(lead, trail & 0x7F);
  }

 private:
  static std::size_t index(unsigned char lead, unsigned char trail) { return (lead & 0x7FU) << 8 | trail; }
  void set_decoded(Code code, char32_t code_point);
  void set_encoded(Code code, char32_t code_point);

  std::array<std::uint16_t, 0x10000> encoded_{};
  std::array<std::uint32_t, 0x80> decoded_singles_{};
  std::array<std::uint32_t, 0x8000> decoded_pairs_{};
};

}  // namespace pgwisp
