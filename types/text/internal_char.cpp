#include "base/buffer.h"
#include "base/byte_reader.h"
#include "base/sql_error.h"
#include "types/text/binary_text.h"
#include "types/text/define_orders.h"
#include "types/text/padded_char.h"

// "char": one byte. Zero is written as nothing, and a byte over 127 as an octal escape.
namespace pgwisp {
namespace {

InternalChar parse(std::string_view text) {
  if (text.size() == octal_escape_size && starts_with_octal_escape(text, '7')) return {read_octal_escape(text)};
  return {static_cast<std::uint8_t>(text.empty() ? '\0' : text.front())};
}

char* write(char* cursor, std::uint8_t byte) {
  if (byte >= 0x80) return write_octal_escape(cursor, byte);
  if (byte != 0) *cursor++ = static_cast<char>(byte);
  return cursor;
}

/// Apart from `compare_integers`, because the type does not compare with integers.
int compare_bytes(Datum left, Datum right, const Collation*) { return left.integer() - right.integer(); }

constexpr TypeOps ops{
    .representation = oid::internal_char,
    .wire_form = WireForm::single_byte,
    .input = [](std::string_view text, const Io&) { return parse(text).to_datum(); },
    .output = [](Buffer& out, Datum value,
                 const Io&) { out.commit(write(out.reserve(octal_escape_size), value.integer())); },
    .receive = [](ByteReader& in, const Io&) { return Datum::of_integer(in.read<std::uint8_t>()); },
    .send = [](Buffer& out, Datum value, const Io&) { out.append(static_cast<char>(value.integer())); },
    .compare = compare_bytes,
    .hash = hash_integer,
    .order_prefix = integer_prefix,
    .prefix_decides = true};

constexpr std::array types{Type{.oid = oid::internal_char,
                                .name = "char",
                                .sql_name = "\"char\"",
                                .category = TypeCategory::internal,
                                .length = 1,
                                .array = oid::internal_char_array,
                                .ops = &ops}};

template <class String>
String to_string(Arena& arena, InternalChar byte) {
  char* const text = arena.allocate(octal_escape_size);
  return {text, static_cast<std::size_t>(write(text, byte.value) - text)};
}

PaddedChar to_padded(Arena& arena, InternalChar byte) { return PaddedChar::of(to_string<Text>(arena, byte)); }

template <class String>
InternalChar from_string(String text) {
  return parse(text);
}

InternalChar from_padded(Arena& arena, PaddedChar text) { return parse(text.padded(arena)); }

std::int32_t to_integer(InternalChar byte) { return byte.value < 0x80 ? byte.value : byte.value - 0x100; }

InternalChar from_integer(std::int32_t number) {
  if (number < -128 || number > 127) throw SqlError(SqlState::numeric_value_out_of_range, "\"char\" out of range");
  return {static_cast<std::uint8_t>(number)};
}

constexpr auto functions = builtins(comparisons<"char", oid::internal_char, oid::internal_char, compare_bytes>(),
                                    order_function<oid::internal_char, oid::internal_char, compare_bytes>("btcharcmp"),
                                    function<to_string<Text>>("text").as_cast(CastContext::implicit),
                                    function<to_string<Varchar>>("varchar").as_cast(CastContext::assignment),
                                    function<to_padded>("bpchar").as_cast(CastContext::assignment),
                                    function<from_string<Text>>("char").as_cast(CastContext::assignment),
                                    function<from_string<Varchar>>("char").as_cast(CastContext::assignment),
                                    function<from_padded>("char").as_cast(CastContext::assignment),
                                    function<to_integer>("int4").as_cast(CastContext::explicit_only),
                                    function<from_integer>("char").as_cast(CastContext::explicit_only));

constexpr BuiltinClass classes[] = {
    {10007, oid::btree_method, "char_ops", oid::internal_char, 429},
    {10008, oid::hash_method, "char_ops", oid::internal_char, 431},
    {10095, oid::brin_method, "char_bloom_ops", oid::internal_char, 4577, "", false},
    {10094, oid::brin_method, "char_minmax_ops", oid::internal_char, 4062},
};

}  // namespace

extern constinit const Module internal_char_module{.types = types, .functions = functions, .classes = classes};

}  // namespace pgwisp
