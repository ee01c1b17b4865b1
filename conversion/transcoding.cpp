#include "conversion/transcoding.h"

#include <bit>

#include "base/byte_order.h"
#include "conversion/ascii_runs.h"
#include "conversion/character_forms.h"

namespace pgwisp::transcoding {
namespace {

using Form = Encoding::Form;

/// Copies between one and two words as two that overlap, and counts the leading plain bytes.
template <class Word>
[[gnu::always_inline]] inline std::size_t copy_by_two_words(const char* from, std::size_t size, char* to) {
  const std::size_t second = size - sizeof(Word);
  const auto head = load<Word>(from);
  const auto tail = load<Word>(from + second);
  store(to, head);
  store(to + second, tail);
  if (const Word marks = ascii_runs::mark_unplain(head)) return std::countr_zero(marks) / 8;
  return second + std::countr_zero(ascii_runs::mark_unplain(tail)) / 8;
}

/// Copies the run of plain bytes that starts at `from`, or at least its first byte.
[[gnu::always_inline]] inline std::size_t copy_plain_run(const char* from, std::size_t size, char* to) {
  if (size > ascii_runs::vector_size) {
    const std::size_t count = copy_by_two_words<std::uint64_t>(from, ascii_runs::vector_size, to);
    return count < ascii_runs::vector_size ? count : ascii_runs::copy_by_vector(from, size, to);
  }
  if (size >= 8) return copy_by_two_words<std::uint64_t>(from, size, to);
  if (size >= 4) return copy_by_two_words<std::uint32_t>(from, size, to);
  *to = *from;
  return 1;
}

template <bool HasSupplement>
Progress encode_as(const CodeTable& table, const char* from, const char* end, char* to) {
  while (from != end) {
    const auto lead = static_cast<unsigned char>(*from);
    std::size_t size = 3;
    char32_t code_point = 0;
    if (lead >> 4 == 0xE && end - from >= 3) {
      code_point = (lead << 12) + (static_cast<unsigned char>(from[1]) << 6) + static_cast<unsigned char>(from[2]);
      code_point -= (0xE0 << 12) + (0x80 << 6) + 0x80;
    } else if (ascii_runs::is_plain(*from)) {
      size = copy_plain_run(from, end - from, to);
      from += size;
      to += size;
      continue;
    } else if (lead >> 5 == 0x6 && end - from >= 2) {
      size = 2;
      code_point = (lead & 0x1FU) << 6 | (from[1] & 0x3F);
    }
    // Code point 0 has no entry, and the cast keeps even malformed text inside the table.
    unsigned code = table.encoded(static_cast<std::uint16_t>(code_point));
    if (code == 0) break;
    if (HasSupplement && code > 0xFF && (code & 0x80) == 0) {
      *to++ = static_cast<char>(character_forms::single_shift_3);
      code |= 0x80;
    }
    store(to, static_cast<std::uint16_t>(code));
    to += code > 0xFF ? 2 : 1;
    from += size;
  }
  return {from, to};
}

/// The table's entry for a character of the size that its first byte asks for; 0 if it is malformed too.
template <Form Shape>
std::uint32_t look_up(const CodeTable& table, const char* character, std::size_t size) {
  if (size == 1) return *character != 0 ? table.decoded(*character) : 0;
  if constexpr (Shape == Form::euc_jp || Shape == Form::euc) {
    if (!character_forms::is_well_formed(Shape, {character, size})) return 0;
    if (size == 3) return table.decoded_supplement(character[1], character[2]);
  }
  return table.decoded(character[0], character[1]);
}

template <Form Shape>
Progress decode_as(const CodeTable& table, const char* from, const char* end, char* to) {
  while (from != end) {
    const auto left = static_cast<std::size_t>(end - from);
    if (ascii_runs::is_plain(*from)) {
      const std::size_t size = copy_plain_run(from, left, to);
      from += size;
      to += size;
      continue;
    }
    const std::size_t size = character_forms::character_size(Shape, *from);
    const std::uint32_t entry = size <= left ? look_up<Shape>(table, from, size) : 0;
    if (entry == 0) break;
    store(to, entry);
    to += entry >> 24;
    from += size;
  }
  return {from, to};
}

}  // namespace

Progress encode(Form form, const CodeTable& table, std::string_view text, char* to) {
  const char* end = text.data() + text.size();
  return form == Form::euc_jp ? encode_as<true>(table, text.data(), end, to)
                              : encode_as<false>(table, text.data(), end, to);
}

Progress decode(Form form, const CodeTable& table, std::string_view bytes, char* to) {
  const char* end = bytes.data() + bytes.size();
  switch (form) {
    case Form::shift_jis: return decode_as<Form::shift_jis>(table, bytes.data(), end, to);
    case Form::euc_jp: return decode_as<Form::euc_jp>(table, bytes.data(), end, to);
    case Form::euc: return decode_as<Form::euc>(table, bytes.data(), end, to);
    case Form::double_byte: return decode_as<Form::double_byte>(table, bytes.data(), end, to);
    default: return decode_as<Form::single_byte>(table, bytes.data(), end, to);
  }
}

}  // namespace pgwisp::transcoding
