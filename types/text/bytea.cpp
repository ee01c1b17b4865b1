#include <algorithm>
#include <bit>
#include <bitset>

#include "base/ascii.h"
#include "base/buffer.h"
#include "base/byte_reader.h"
#include "base/memory_budget.h"
#include "base/sql_error.h"
#include "types/call_context.h"
#include "types/text/binary_text.h"
#include "types/text/define_orders.h"
#include "types/text/strings.h"

namespace pgwisp {
namespace {

Datum input_bytea(std::string_view text, const Io& io) {
  return Datum::of_bytes(text.starts_with("\\x") ? decode_hex(io.arena, text.substr(2))
                                                 : decode_escaped(io.arena, text));
}

void output_bytea(Buffer& out, Datum value, const Io& io) {
  if (io.context.formats().bytea_escape) return write_escaped(out, value.bytes(), true);
  out.append("\\x");
  out.commit(write_hex(out.reserve(2 * value.bytes().size()), value.bytes()));
}

int compare_bytea(Datum left, Datum right, const Collation*) { return left.bytes().compare(right.bytes()); }

constexpr TypeOps ops{.representation = oid::bytea,
                      .wire_form = WireForm::ascii,
                      .input = input_bytea,
                      .output = output_bytea,
                      .receive = [](ByteReader& in, const Io&) { return Datum::of_bytes(in.take_rest()); },
                      .send = [](Buffer& out, Datum value, const Io&) { out.append(value.bytes()); },
                      .compare = compare_bytea,
                      .hash = [](Datum value, const Collation*) { return hash_text(value, nullptr); },
                      .order_prefix = [](Datum value, const Collation*) { return text_prefix(value, nullptr); }};

constexpr std::array types{Type{.oid = oid::bytea, .name = "bytea", .array = oid::bytea_array, .ops = &ops}};

std::int32_t length(Bytea bytes) { return bytes.size(); }

std::int32_t bit_length(Bytea bytes) {
  if (bytes.size() >= 1U << 28) throw SqlError(SqlState::numeric_value_out_of_range, "integer out of range");
  return bytes.size() * 8;
}

std::int64_t bit_count(Bytea bytes) {
  std::int64_t count = 0;
  for (const char byte : bytes) count += std::popcount(static_cast<unsigned char>(byte));
  return count;
}

Bytea join(Arena& arena, Bytea left, Bytea right) { return concatenate(arena, {left, right}); }

Bytea reverse(Arena& arena, Bytea bytes) {
  char* const reversed = arena.allocate(bytes.size());
  std::ranges::reverse_copy(bytes, reversed);
  return {reversed, bytes.size()};
}

std::string_view part(std::string_view bytes, Window window) {
  return bytes.substr(std::min(window.offset, bytes.size()), window.count);
}
Bytea substring(Bytea bytes, std::int32_t start, std::int32_t count) { return part(bytes, Window::of(start, count)); }
Bytea substring_from(Bytea bytes, std::int32_t start) { return part(bytes, Window::from(start)); }

Bytea overlay(Arena& arena, Bytea bytes, Bytea inserted, std::int32_t start, std::int32_t count) {
  const Window window = Window::replaced(start, count);
  return concatenate(arena,
                     {bytes.substr(0, window.offset), inserted, bytes.substr(std::min(window.end(), bytes.size()))});
}
Bytea overlay_whole(Arena& arena, Bytea bytes, Bytea inserted, std::int32_t start) {
  return overlay(arena, bytes, inserted, start, inserted.size());
}

std::int32_t position(Bytea bytes, Bytea needle) { return find_bytes(bytes, needle) + 1; }

template <bool Leading, bool Trailing>
Bytea trim(Bytea bytes, Bytea unwanted) {
  std::bitset<256> is_unwanted;
  for (const char byte : unwanted) is_unwanted.set(static_cast<unsigned char>(byte));
  while (Leading && !bytes.empty() && is_unwanted[static_cast<unsigned char>(bytes.front())]) bytes.remove_prefix(1);
  while (Trailing && !bytes.empty() && is_unwanted[static_cast<unsigned char>(bytes.back())]) bytes.remove_suffix(1);
  return bytes;
}

void check_index(std::int64_t index, std::int64_t count) {
  if (index >= 0 && index < count) return;
  throw SqlError(SqlState::array_subscript_error, "index {} out of valid range, 0..{}", index, count - 1);
}

std::int32_t get_byte(Bytea bytes, std::int32_t index) {
  check_index(index, bytes.size());
  return static_cast<unsigned char>(bytes[index]);
}

std::int32_t get_bit(Bytea bytes, std::int64_t index) {
  check_index(index, bytes.size() * 8);
  return get_byte(bytes, index / 8) >> (index % 8) & 1;
}

Bytea set_byte(Arena& arena, Bytea bytes, std::int32_t index, std::int32_t value) {
  check_index(index, bytes.size());
  const auto byte = static_cast<char>(value);
  return concatenate(arena, {bytes.substr(0, index), {&byte, 1}, bytes.substr(index + 1)});
}

Bytea set_bit(Arena& arena, Bytea bytes, std::int64_t index, std::int32_t value) {
  const std::int32_t old = get_bit(bytes, index);
  if (value != 0 && value != 1) throw SqlError(SqlState::invalid_parameter_value, "new bit must be 0 or 1");
  return set_byte(arena, bytes, index / 8, get_byte(bytes, index / 8) ^ (old ^ value) << (index % 8));
}

enum class Format : std::uint8_t { hex, base64, escape };

Format format_named(std::string_view name) {
  if (ascii::equal_ignoring_case(name, "hex")) return Format::hex;
  if (ascii::equal_ignoring_case(name, "base64")) return Format::base64;
  if (ascii::equal_ignoring_case(name, "escape")) return Format::escape;
  throw SqlError(SqlState::invalid_parameter_value, "unrecognized encoding: \"{}\"", name);
}

Text encode(Arena& arena, Bytea bytes, Text format) {
  Buffer text;
  switch (format_named(format)) {
    case Format::hex: return encode_hex(arena, bytes);
    case Format::base64: write_base64(text, bytes); break;
    default: write_escaped(text, bytes, false);
  }
  check_value_size(text.size());
  return arena.copy(text.view());
}

Bytea decode(Arena& arena, Text text, Text format) {
  switch (format_named(format)) {
    case Format::hex: return decode_hex(arena, text);
    case Format::base64: return decode_base64(arena, text);
    default: return decode_escaped(arena, text);
  }
}

constexpr auto functions =
    builtins(comparisons<"bytea", oid::bytea, oid::bytea, compare_bytea>(),
             order_function<oid::bytea, oid::bytea, compare_bytea>("byteacmp"), function<length>("length"),
             function<length>("octet_length"), function<bit_length>("bit_length"), function<bit_count>("bit_count"),
             function<join>("byteacat").as_operator("||"), function<substring>("substring"),
             function<substring>("substr"), function<substring_from>("substring"), function<substring_from>("substr"),
             function<overlay>("overlay"), function<overlay_whole>("overlay"), function<position>("position"),
             function<trim<true, true>>("btrim"), function<trim<true, false>>("ltrim"),
             function<trim<false, true>>("rtrim"), function<get_byte>("get_byte"), function<get_bit>("get_bit"),
             function<set_byte>("set_byte"), function<set_bit>("set_bit"), function<encode>("encode"),
             function<decode>("decode"), function<reverse>("reverse"), extremes<"bytea_", oid::bytea, compare_bytea>());

constexpr BuiltinClass classes[] = {
    {10006, oid::btree_method, "bytea_ops", oid::bytea, 428},
    {10049, oid::hash_method, "bytea_ops", oid::bytea, 2223},
    {10093, oid::brin_method, "bytea_bloom_ops", oid::bytea, 4578, "", false},
    {10092, oid::brin_method, "bytea_minmax_ops", oid::bytea, 4064},
};

}  // namespace

extern constinit const Module bytea_module{.types = types, .functions = functions, .classes = classes};

}  // namespace pgwisp
