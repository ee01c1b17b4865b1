// oid, and the types of the system columns: xid, xid8, cid and tid.
#include <cerrno>
#include <charconv>
#include <cstdlib>
#include <limits>

#include "base/ascii.h"
#include "types/numbers/changes.h"
#include "types/numbers/integers/integer.h"
#include "types/numbers/integers/integer_text.h"
#include "types/numbers/scalar_ops.h"

namespace pgwisp {
namespace {

using TransactionId = IntegerOf<oid::xid, std::uint32_t>;
using FullTransactionId = IntegerOf<oid::xid8, std::int64_t>;

/// An unsigned 32-bit number, which may also be spelled as the negative one with the same bits.
std::errc parse_unsigned(std::string_view text, std::uint32_t& value) {
  if (text.starts_with('+') && !text.starts_with("+-")) text.remove_prefix(1);
  std::int64_t wide = 0;
  const auto [end, error] = std::from_chars(text.begin(), text.end(), wide);
  if (error != std::errc()) return error;
  if (end != text.end()) return std::errc::invalid_argument;
  if (wide < std::numeric_limits<std::int32_t>::min() || wide > std::numeric_limits<std::uint32_t>::max())
    return std::errc::result_out_of_range;
  value = static_cast<std::uint32_t>(wide);
  return {};
}

void output_unsigned(Buffer& out, Datum value, const Io&) {
  out.commit(write_uint64(out.reserve(int64_text_room), static_cast<std::uint64_t>(value.integer())));
}

/// A number in any of C's bases, or the negative one with the same bits.
template <class T>
T parse_in_c_bases(std::string_view text, std::string_view type) {
  const std::string digits(ascii::trim(text));
  char* end = nullptr;
  errno = 0;
  const std::uint64_t value = std::strtoull(digits.c_str(), &end, 0);
  if (errno == ERANGE) raise_text_out_of_range(type, text);
  if (end == digits.c_str() || *end != '\0') raise_invalid_text(type, text);
  const auto cut = static_cast<T>(value);
  if (value != static_cast<std::uint64_t>(cut) && value != static_cast<std::uint64_t>(std::make_signed_t<T>(cut)))
    raise_text_out_of_range(type, text);
  return cut;
}

// PostgreSQL 15 reads these counters only up to the first character that is no digit.
template <class T>
Datum input_counter(std::string_view text, const Io& io) {
  if (changes::uniform_unsigned_input.apply()) return Datum::of_integer(parse_in_c_bases<T>(text, io.type.name));
  return Datum::of_integer(static_cast<T>(std::strtoull(std::string(text).c_str(), nullptr, 0)));
}

template <Oid Type>
constexpr TypeOps unsigned_ops(Datum (*input)(std::string_view, const Io&)) {
  return ordered_as_integer({.representation = Type,
                             .wire_form = WireForm::integer,
                             .input = input,
                             .output = output_unsigned,
                             .receive = receive_integer<std::uint32_t>,
                             .send = send_integer<std::uint32_t>});
}

int compare_unsigned(Datum left, Datum right, const Collation*) {
  return three_way<std::uint64_t>(left.integer(), right.integer());
}

// A tid is held as its block number above a 16-bit offset.
Datum make_tid(std::uint32_t block, std::uint16_t offset) {
  return Datum::of_integer(std::int64_t{block} << 16 | offset);
}

Datum input_tid(std::string_view text, const Io&) {
  const std::size_t open = text.find('(');
  const std::size_t comma = text.find(',', open);
  const std::size_t close = text.find(')', comma);
  std::uint32_t block = 0;
  std::uint32_t offset = 0;
  if (close == std::string_view::npos ||
      parse_unsigned(ascii::trim(text.substr(open + 1, comma - open - 1)), block) != std::errc() ||
      parse_unsigned(ascii::trim(text.substr(comma + 1, close - comma - 1)), offset) != std::errc() || offset > 0xffff)
    raise_invalid_text("tid", text);
  return make_tid(block, static_cast<std::uint16_t>(offset));
}

void output_tid(Buffer& out, Datum value, const Io&) {
  char* cursor = out.reserve(2 * int32_text_room + 3);
  *cursor++ = '(';
  cursor = write_uint32(cursor, static_cast<std::uint32_t>(value.integer() >> 16));
  *cursor++ = ',';
  cursor = write_uint32(cursor, value.integer() & 0xffff);
  *cursor++ = ')';
  out.commit(cursor);
}

Datum receive_tid(ByteReader& in, const Io&) {
  const auto block = in.read<std::uint32_t>();
  return make_tid(block, in.read<std::uint16_t>());
}

void send_tid(Buffer& out, Datum value, const Io&) {
  out.append_big_endian(static_cast<std::uint32_t>(value.integer() >> 16));
  out.append_big_endian(static_cast<std::uint16_t>(value.integer()));
}

constexpr TypeOps oid_ops =
    unsigned_ops<oid::oid>([](std::string_view text, const Io&) { return Datum::of_integer(parse_oid(text)); });
constexpr TypeOps xid_ops = unsigned_ops<oid::xid>(input_counter<std::uint32_t>);
constexpr TypeOps cid_ops = unsigned_ops<oid::cid>(input_counter<std::uint32_t>);
constexpr TypeOps xid8_ops{.representation = oid::xid8,
                           .wire_form = WireForm::ascii,
                           .input = input_counter<std::int64_t>,
                           .output = output_unsigned,
                           .receive = receive_integer<std::int64_t>,
                           .send = send_integer<std::int64_t>,
                           .compare = compare_unsigned,
                           .hash = hash_integer};
constexpr TypeOps tid_ops = ordered_as_integer({.representation = oid::tid,
                                                .wire_form = WireForm::ascii,
                                                .input = input_tid,
                                                .output = output_tid,
                                                .receive = receive_tid,
                                                .send = send_tid});

constexpr Type types[] = {
    {.oid = oid::oid,
     .name = "oid",
     .category = TypeCategory::numeric,
     .preferred = true,
     .length = 4,
     .array = oid::oid_array,
     .ops = &oid_ops},
    {.oid = oid::tid, .name = "tid", .length = 6, .array = 1010, .ops = &tid_ops},
    {.oid = oid::xid, .name = "xid", .length = 4, .array = 1011, .ops = &xid_ops},
    {.oid = oid::cid, .name = "cid", .length = 4, .array = 1012, .ops = &cid_ops},
    {.oid = oid::xid8, .name = "xid8", .length = 8, .array = 271, .ops = &xid8_ops},
};

template <class To, class From>
To keep_bits(From value) {
  return static_cast<To>(value);
}

Oid bigint_to_oid(std::int64_t value) {
  if (value != static_cast<Oid>(value)) raise_out_of_range("OID");
  return static_cast<Oid>(value);
}

TransactionId drop_epoch(FullTransactionId full) { return {static_cast<std::uint32_t>(full.value)}; }

template <bool Equal>
bool xid_matches(TransactionId left, std::int32_t right) {
  return (left.value == static_cast<std::uint32_t>(right)) == Equal;
}

template <Oid Type, Comparison Which>
constexpr Builtin equality(std::string_view name, std::string_view symbol) {
  return define_detail::comparison<Type, Type, compare_integers, Which>(name, symbol);
}

constexpr auto functions = builtins(
    ordering<"oid", oid::oid, compare_integers>("btoidcmp"), ordering<"tid", oid::tid, compare_integers>("bttidcmp"),
    ordering<"xid8", oid::xid8, compare_unsigned>("xid8cmp"), equality<oid::xid, Comparison::equal>("xideq", "="),
    equality<oid::xid, Comparison::not_equal>("xidneq", "<>"), equality<oid::cid, Comparison::equal>("cideq", "="),
    function<xid_matches<true>>("xideqint4").as_operator("="),
    function<xid_matches<false>>("xidneqint4").as_operator("<>"),
    function<keep_bits<Oid, std::int16_t>>("oid").as_cast(CastContext::implicit),
    function<keep_bits<Oid, std::int32_t>>("oid").as_cast(CastContext::implicit),
    function<bigint_to_oid>("oid").as_cast(CastContext::implicit),
    function<keep_bits<std::int32_t, Oid>>("int4").as_cast(CastContext::assignment),
    function<keep_bits<std::int64_t, Oid>>("int8").as_cast(CastContext::assignment),
    function<drop_epoch>("xid").as_cast(CastContext::explicit_only));

constexpr BuiltinClass classes[] = {
    {1981, oid::btree_method, "oid_ops", oid::oid, 1989},
    {10031, oid::hash_method, "oid_ops", oid::oid, 1990},
    {10111, oid::brin_method, "oid_bloom_ops", oid::oid, 4580, "", false},
    {10110, oid::brin_method, "oid_minmax_multi_ops", oid::oid, 4606, "", false},
    {10109, oid::brin_method, "oid_minmax_ops", oid::oid, 4068},
    {10050, oid::btree_method, "tid_ops", oid::tid, 2789},
    {10055, oid::hash_method, "tid_ops", oid::tid, 2227},
    {10113, oid::brin_method, "tid_bloom_ops", oid::tid, 4581, "", false},
    {10114, oid::brin_method, "tid_minmax_multi_ops", oid::tid, 4607, "", false},
    {10112, oid::brin_method, "tid_minmax_ops", oid::tid, 4069},
    {10051, oid::hash_method, "xid_ops", oid::xid, 2225},
    {10054, oid::hash_method, "cid_ops", oid::cid, 2226},
    {10053, oid::btree_method, "xid8_ops", oid::xid8, 5067},
    {10052, oid::hash_method, "xid8_ops", oid::xid8, 5032},
};

}  // namespace

Oid parse_oid(std::string_view text) {
  if (changes::uniform_unsigned_input.apply()) return parse_in_c_bases<Oid>(text, "oid");
  Oid value = 0;
  const std::errc error = parse_unsigned(ascii::trim(text), value);
  if (error == std::errc::result_out_of_range) raise_text_out_of_range("oid", text);
  if (error != std::errc()) raise_invalid_text("oid", text);
  return value;
}

extern constinit const Module system_identifiers_module{.types = types, .functions = functions, .classes = classes};

}  // namespace pgwisp
