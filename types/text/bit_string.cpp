#include "types/text/bit_string.h"

#include <algorithm>

#include "base/ascii.h"
#include "base/buffer.h"
#include "base/byte_reader.h"
#include "base/sql_error.h"
#include "conversion/utf8.h"
#include "runtime/interrupts.h"
#include "types/define_modifiers.h"
#include "types/text/define_orders.h"
#include "types/text/strings.h"

// bit(n) and bit varying(n): their I/O, casts and comparisons.
namespace pgwisp {
namespace {

BitString fit_bit(Arena& arena, BitString bits, std::int32_t typmod, bool is_explicit) {
  if (typmod <= 0 || bits.size == static_cast<std::size_t>(typmod)) return bits;
  if (is_explicit) return BitWriter(arena, typmod).add(bits).finish();
  throw SqlError(SqlState::string_data_length_mismatch, "bit string length {} does not match type bit({})", bits.size,
                 typmod);
}

VaryingBits fit_varbit(Arena& arena, VaryingBits bits, std::int32_t typmod, bool is_explicit) {
  if (typmod <= 0 || bits.size <= static_cast<std::size_t>(typmod)) return bits;
  if (is_explicit) return BitWriter(arena, typmod).add(bits).finish();
  throw SqlError(SqlState::string_data_right_truncation, "bit string too long for type bit varying({})", typmod);
}

BitString fit(BitString bits, const Io& io) {
  if (io.type.oid == oid::bit) return fit_bit(io.arena, bits, io.typmod, false);
  return fit_varbit(io.arena, bits, io.typmod, false);
}

Datum input_bits(std::string_view text, const Io& io) {
  const char marker = text.empty() ? ' ' : ascii::to_lower(text.front());
  if (marker == 'b' || marker == 'x') text.remove_prefix(1);
  const int digit_bits = marker == 'x' ? 4 : 1;
  BitWriter bits(io.arena, text.size() * digit_bits);
  fit(bits.finish(), io);
  for (; !text.empty(); text.remove_prefix(1)) {
    const int digit = ascii::hex_value(text.front());
    if (digit < 0 || digit >= 1 << digit_bits) {
      throw SqlError(SqlState::invalid_text_representation, "\"{}\" is not a valid {} digit",
                     text.substr(0, utf8::character_size(text.front())), marker == 'x' ? "hexadecimal" : "binary");
    }
    for (int shift = digit_bits - 1; shift >= 0; --shift) bits.add((digit >> shift & 1) != 0);
  }
  return bits.finish().to_datum();
}

void output_bits(Buffer& out, Datum value, const Io&) {
  const BitString bits = BitString::from(value);
  char* cursor = out.reserve(bits.size);
  for (std::size_t index = 0; index < bits.size; ++index) *cursor++ = bits[index] ? '1' : '0';
  out.commit(cursor);
}

Datum receive_bits(ByteReader& in, const Io& io) {
  const std::size_t size = in.read<std::uint32_t>();
  if (size > BitString::max_size) {
    throw SqlError(SqlState::invalid_binary_representation, "invalid length in external bit string");
  }
  const BitString sent{in.take((size + 7) / 8), size};
  // The copy clears the unused bits.
  return fit(BitWriter(io.arena, size).add(sent).finish(), io).to_datum();
}

void send_bits(Buffer& out, Datum value, const Io&) {
  out.append_big_endian<std::uint32_t>(BitString::from(value).size);
  out.append(value.bytes());
}

int compare_bits(Datum left, Datum right, const Collation*) {
  const int order = left.bytes().compare(right.bytes());
  return order != 0 ? order : static_cast<int>(right.extra()) - static_cast<int>(left.extra());
}

template <Oid Type>
constexpr TypeOps bit_ops{
    .representation = Type,
    .wire_form = WireForm::ascii,
    .input = input_bits,
    .output = output_bits,
    .receive = receive_bits,
    .send = send_bits,
    .compare = compare_bits,
    .hash = [](Datum value, const Collation*) { return hash_text(value, nullptr); },
    .order_prefix = [](Datum value, const Collation*) { return text_prefix(value, nullptr); },
    .parse_modifier =
        [](std::span<const std::int32_t> numbers, CallContext&) {
          return parse_length(numbers, Type == oid::bit ? "bit" : "varbit", 8 * max_declared_length);
        },
    .format_modifier = [](std::int32_t typmod) { return typmod >= 0 ? fmt::format("({})", typmod) : std::string(); }};

constexpr std::array types{
    Type{
        .oid = oid::bit, .name = "bit", .category = TypeCategory::bit_string, .array = 1561, .ops = &bit_ops<oid::bit>},
    Type{.oid = oid::varbit,
         .name = "varbit",
         .sql_name = "bit varying",
         .category = TypeCategory::bit_string,
         .preferred = true,
         .array = 1563,
         .ops = &bit_ops<oid::varbit>}};

/// The lowest bits of the number, with its sign repeated before them if need be.
template <class Integer>
BitString from_integer(Arena& arena, Integer number, std::int32_t typmod) {
  BitWriter bits(arena, std::max(typmod, 1));
  for (int shift = std::max(typmod, 1) - 1; shift >= 0; --shift) {
    bits.add((std::int64_t{number} >> std::min(shift, 63) & 1) != 0);
  }
  return bits.finish();
}

template <class Integer>
Integer to_integer(BitString bits) {
  if (bits.size > 8 * sizeof(Integer)) {
    throw SqlError(SqlState::numeric_value_out_of_range, "{} out of range",
                   sizeof(Integer) == 4 ? "integer" : "bigint");
  }
  std::uint64_t number = 0;
  for (std::size_t index = 0; index < bits.size; ++index) number = number << 1 | (bits[index] ? 1 : 0);
  return static_cast<Integer>(number);
}

constexpr auto functions = builtins(modifier_functions<"bit", oid::bit>(), modifier_functions<"varbit", oid::varbit>(),
                                    comparisons<"bit", oid::bit, oid::bit, compare_bits>(),
                                    comparisons<"varbit", oid::varbit, oid::varbit, compare_bits>(),
                                    order_function<oid::bit, oid::bit, compare_bits>("bitcmp"),
                                    order_function<oid::varbit, oid::varbit, compare_bits>("varbitcmp"),
                                    function<fit_bit>("bit").as_cast(CastContext::implicit),
                                    function<fit_varbit>("varbit").as_cast(CastContext::implicit),
                                    function<from_integer<std::int32_t>>("bit").as_cast(CastContext::explicit_only),
                                    function<from_integer<std::int64_t>>("bit").as_cast(CastContext::explicit_only),
                                    function<to_integer<std::int32_t>>("int4").as_cast(CastContext::explicit_only),
                                    function<to_integer<std::int64_t>>("int8").as_cast(CastContext::explicit_only));

constexpr std::array relabel_casts{RelabelCast{oid::bit, oid::varbit, CastContext::implicit},
                                   RelabelCast{oid::varbit, oid::bit, CastContext::implicit}};

constexpr BuiltinClass classes[] = {
    {10002, oid::btree_method, "bit_ops", oid::bit, 423},
    {10151, oid::brin_method, "bit_minmax_ops", oid::bit, 4079},
    {10043, oid::btree_method, "varbit_ops", oid::varbit, 2002},
    {10152, oid::brin_method, "varbit_minmax_ops", oid::varbit, 4080},
};

}  // namespace

BitWriter::BitWriter(Arena& arena, std::size_t size) : size_(size) {
  if (size > BitString::max_size) {
    throw SqlError(SqlState::program_limit_exceeded, "bit string length exceeds the maximum allowed ({})",
                   BitString::max_size);
  }
  bytes_ = arena.allocate((size + 7) / 8);
  std::fill_n(bytes_, (size + 7) / 8, '\0');
}

BitWriter& BitWriter::add(bool bit) {
  if (written_ % 256 == 255) check_interrupts();
  if (bit) bytes_[written_ / 8] |= static_cast<char>(0x80 >> written_ % 8);
  ++written_;
  return *this;
}

BitWriter& BitWriter::add(BitString source, std::size_t offset, std::size_t count) {
  for (; count > 0 && offset < source.size && written_ < size_; --count) add(source[offset++]);
  return *this;
}

BitWriter& BitWriter::skip(std::size_t count) {
  written_ = std::min(written_ + count, size_);
  return *this;
}

extern constinit const Module bit_string_module{
    .types = types, .functions = functions, .relabel_casts = relabel_casts, .classes = classes};

}  // namespace pgwisp
