#include "conversion/transcoding.h"

#include "base/byte_order.h"
#include "conversion/ascii_runs.h"
#include "conversion/character_forms.h"

namespace pgwisp::transcoding {
namespace {

using Form = Encoding::Form;

/// Writes a code, which is not 0, and perhaps a byte past it.
template <bool HasSupplement>
[[gnu::always_inline]] inline char* write_code(char* to, unsigned code) {
  if (HasSupplement && code > 0xFF && (code & 0x80) == 0) {
    *to++ = static_cast<char>(character_forms::single_shift_3);
    code |= 0x80;
  }
  store(to, static_cast<std::uint16_t>(code));
  // One more byte if the code is above 0xFF, in a form that compiles without a branch.
  return to + ((code + 0x1FF00) >> 16);
}

/// Converts three-byte characters, which is what East Asian text is made of, two at a time.
template <bool HasSupplement>
[[gnu::always_inline]] inline void encode_pairs(const CodeTable& table, const char*& from, const char* end, char*& to) {
  constexpr std::uint64_t both = 0x1000001;
  for (; end - from >= 8; from += 6) {
    const auto bytes = load<std::uint64_t>(from);
    if ((bytes & 0xF0 * both) != 0xE0 * both) return;
    const std::uint64_t code_points =
        (bytes & 0x0F * both) << 12 | (bytes >> 2 & 0xFC0 * both) | (bytes >> 16 & 0x3F * both);
    const unsigned first = table.encoded(static_cast<std::uint16_t>(code_points));
    const unsigned second = table.encoded(static_cast<char32_t>(code_points >> 24));
    // A branch on the usual case lets the processor run on without waiting for the codes' lengths.
    if (!HasSupplement && first > 0xFF && second > 0xFF) [[likely]] {
      to = store(to, first | second << 16);
      continue;
    }
    if (first == 0 || second == 0) return;
    to = write_code<HasSupplement>(write_code<HasSupplement>(to, first), second);
  }
}

template <bool HasSupplement>
Progress encode_as(const CodeTable& table, const char* from, const char* end, char* to) {
  while (from != end) {
    if (ascii_runs::is_plain(*from)) {
      // A blank or a few digits between other characters are quicker byte by byte.
      *to++ = *from++;
      if (end - from < 3 || !ascii_runs::is_plain(from[0]) || !ascii_runs::is_plain(from[1])) continue;
      const std::size_t size = ascii_runs::copy(from, end - from, to);
      from += size;
      to += size;
      continue;
    }
    encode_pairs<HasSupplement>(table, from, end, to);
    if (ascii_runs::is_plain(*from)) continue;
    // Code point 0 has no entry, and stands for all that is not in the basic plane.
    const auto lead = static_cast<unsigned char>(*from);
    const std::size_t size = lead >> 4 == 0xE ? 3 : 2;
    char32_t code_point = 0;
    if (size == 3 && end - from >= 3) {
      code_point = (lead & 0x0FU) << 12 | (from[1] & 0x3F) << 6 | (from[2] & 0x3F);
    } else if (lead >> 5 == 0x6 && end - from >= 2) {
      code_point = (lead & 0x1FU) << 6 | (from[1] & 0x3F);
    }
    const unsigned code = table.encoded(code_point);
    if (code == 0) break;
    if (!HasSupplement && code > 0xFF && size == 3) [[likely]] {
      to = store(to, static_cast<std::uint16_t>(code));
      from += 3;
      continue;
    }
    to = write_code<HasSupplement>(to, code);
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

/// Converts two-byte characters that become three bytes, two at a time. Both cursors move by constants.
template <Form Shape>
[[gnu::always_inline]] inline void decode_pairs(const CodeTable& table, const char*& from, const char* end, char*& to) {
  const auto is_lead = [](char byte) { return character_forms::character_size(Shape, byte) == 2; };
  for (; end - from > 4 && is_lead(from[0]) && is_lead(from[2]); from += 4, to += 6) {
    const std::uint32_t first = look_up<Shape>(table, from, 2);
    const std::uint32_t second = look_up<Shape>(table, from + 2, 2);
    if (first >> 24 != 3 || second >> 24 != 3) return;
    store(to, first);
    store(to + 3, second);
  }
}

template <Form Shape>
Progress decode_as(const CodeTable& table, const char* from, const char* end, char* to) {
  while (from != end) {
    decode_pairs<Shape>(table, from, end, to);
    const auto left = static_cast<std::size_t>(end - from);
    if (ascii_runs::is_plain(*from)) {
      const std::size_t size = ascii_runs::copy(from, left, to);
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
