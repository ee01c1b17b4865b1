#include "conversion/code_table.h"

#include <unicode/ucnv.h>

#include <algorithm>
#include <map>
#include <string>

#include "base/byte_order.h"
#include "base/sql_error.h"
#include "conversion/character_forms.h"
#include "conversion/utf8.h"

namespace pgwisp {
namespace {

using CodePoints = std::map<Code, char32_t>;

bool contains(std::span<const CodeRange> ranges, Code code) {
  return std::ranges::any_of(ranges, [&](CodeRange range) { return code >= range.first && code <= range.last; });
}

bool is_private_use(char32_t code_point) { return code_point >= 0xE000 && code_point <= 0xF8FF; }

std::string bytes_of(Code code) {
  std::string bytes;
  for (; code != 0; code >>= 8) bytes.insert(bytes.begin(), static_cast<char>(code));
  return bytes;
}

/// Asks ICU for one code at a time.
class Converter {
 public:
  explicit Converter(const char* name) {
    UErrorCode status = U_ZERO_ERROR;
    converter_.adoptInstead(ucnv_open(name, &status));
    ucnv_setToUCallBack(converter_.getAlias(), UCNV_TO_U_CALLBACK_STOP, nullptr, nullptr, nullptr, &status);
    if (U_FAILURE(status)) {
      throw SqlError(SqlState::system_error, "could not open ICU converter \"{}\": {}", name, u_errorName(status));
    }
  }

  /// The one code point of the basic plane that the bytes stand for, or 0.
  char32_t decode(std::string_view bytes) {
    std::array<UChar, 4> units{};
    UErrorCode status = U_ZERO_ERROR;
    const int count = ucnv_toUChars(converter_.getAlias(), units.data(), units.size(), bytes.data(),
                                    static_cast<std::int32_t>(bytes.size()), &status);
    return U_SUCCESS(status) && count == 1 ? units[0] : 0;
  }

 private:
  icu::LocalUConverterPointer converter_;
};

void read_codes(const CodeRecipe& recipe, Converter& converter, CodeRange range, CodePoints& code_points) {
  for (Code code = range.first; code <= range.last; ++code) {
    const std::string bytes = bytes_of(code);
    if (character_forms::character_size(recipe.form, bytes.front()) != bytes.size()) continue;
    if (!character_forms::is_well_formed(recipe.form, bytes) || contains(recipe.dropped, code)) continue;
    const char32_t code_point = converter.decode(bytes);
    if (code_point < (recipe.has_controls ? 0x80U : 0xA0U) || is_private_use(code_point)) continue;
    code_points.emplace_hint(code_points.end(), code, code_point);
  }
}

CodePoints read_code_points(const CodeRecipe& recipe) {
  CodePoints code_points;
  Converter converter(recipe.converter);
  read_codes(recipe, converter, {0x80, 0xFF}, code_points);
  if (recipe.form != Encoding::Form::single_byte) read_codes(recipe, converter, {0x8000, 0xFFFF}, code_points);
  if (recipe.form == Encoding::Form::euc_jp) read_codes(recipe, converter, {0x8FA1A1, 0x8FFEFE}, code_points);
  for (const CodeMapping& change : recipe.changed) {
    for (unsigned step = 0; step < change.count; ++step) code_points[change.code + step] = change.code_point + step;
  }
  return code_points;
}

}  // namespace

CodeTable::CodeTable(const CodeRecipe& recipe) {
  for (const auto& [code, code_point] : read_code_points(recipe)) {
    set_decoded(code, code_point);
    if (encoded_[code_point] == 0 && !contains(recipe.decode_only, code)) set_encoded(code, code_point);
  }
  for (const CodeMapping& mapping : recipe.encode_only) set_encoded(mapping.code, mapping.code_point);
}

void CodeTable::set_decoded(Code code, char32_t code_point) {
  std::array<char, utf8::max_character_size> bytes{};
  bytes.back() = static_cast<char>(utf8::write(bytes.data(), code_point) - bytes.data());
  const auto entry = load<std::uint32_t>(bytes.data());
  if (code <= 0xFF) {
    decoded_singles_[code & 0x7F] = entry;
  } else {
    decoded_pairs_[index(code >> 8, code > 0xFFFF ? code & 0x7F : code)] = entry;
  }
}

void CodeTable::set_encoded(Code code, char32_t code_point) {
  const auto stored = static_cast<std::uint16_t>(code > 0xFFFF ? code & 0x7FFF : code);
  encoded_[code_point] = code <= 0xFF ? stored : swap_bytes(stored);
}

}  // namespace pgwisp
