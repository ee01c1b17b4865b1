#include "conversion/utf8.h"

#include <simdjson.h>

#include <array>

#include "base/byte_order.h"
#include "conversion/ascii_runs.h"
#include "conversion/encoding.h"

namespace pgwisp::utf8 {
namespace {

/// Below this many bytes, simdjson's set-up costs more than it saves.
constexpr std::size_t least_for_vector_validation = 48;

/// The size of the valid multi-byte character at the start of `bytes`, or 0.
std::size_t valid_character_size(std::string_view bytes) {
  constexpr std::array<char32_t, 5> least_of_size{0, 0, 0x80, 0x800, 0x10000};
  const std::size_t size = character_size(bytes.front());
  if (size == 1 || size > bytes.size()) return 0;
  for (std::size_t index = 1; index < size; ++index) {
    if (!is_continuation(bytes[index])) return 0;
  }
  const char* cursor = bytes.data();
  const char32_t code_point = next(cursor);
  return code_point >= least_of_size[size] && is_scalar_value(code_point) ? size : 0;
}

/// The number of characters that start in these eight bytes.
std::size_t count_starts(const char* bytes) {
  constexpr std::uint64_t ones = 0x0101010101010101;
  const auto word = load<std::uint64_t>(bytes);
  return ((~word >> 7 | word >> 6) & ones) * ones >> 56;
}

}  // namespace

void append(std::string& text, char32_t code_point) {
  std::array<char, max_character_size> bytes{};
  text.append(bytes.data(), write(bytes.data(), code_point));
}

std::size_t ascii_prefix_size(std::string_view bytes) {
  std::size_t size = ascii_runs::measure(bytes.data(), bytes.size());
  while (size < bytes.size() && bytes[size] == '\0') {
    ++size;
    size += ascii_runs::measure(bytes.data() + size, bytes.size() - size);
  }
  return size;
}

std::size_t length(std::string_view text) {
  std::size_t offset = ascii_runs::measure(text.data(), text.size());
  std::size_t count = offset;
  for (; offset + 8 <= text.size(); offset += 8) count += count_starts(text.data() + offset);
  for (; offset < text.size(); ++offset) count += is_continuation(text[offset]) ? 0 : 1;
  return count;
}

std::size_t offset_of(std::string_view text, std::size_t count) {
  if (count >= text.size()) return text.size();
  std::size_t offset = ascii_runs::measure(text.data(), count);
  count -= offset;
  for (; count >= 8 && offset + 8 <= text.size(); offset += 8) count -= count_starts(text.data() + offset);
  for (; offset < text.size(); ++offset) {
    if (!is_continuation(text[offset]) && count-- == 0) break;
  }
  return offset;
}

std::size_t valid_prefix_size(std::string_view bytes) {
  std::size_t size = ascii_runs::measure(bytes.data(), bytes.size());
  const std::string_view rest = bytes.substr(size);
  if (rest.size() >= least_for_vector_validation && rest.find('\0') == std::string_view::npos &&
      simdjson::validate_utf8(rest.data(), rest.size())) {
    return bytes.size();
  }
  while (size < bytes.size()) {
    const std::size_t step = ascii_runs::is_plain(bytes[size]) ? 1 : valid_character_size(bytes.substr(size));
    if (step == 0) break;
    size += step;
  }
  return size;
}

void validate(std::string_view bytes) {
  if (!is_valid(bytes)) Encoding::utf8().validate(bytes);
}

}  // namespace pgwisp::utf8
