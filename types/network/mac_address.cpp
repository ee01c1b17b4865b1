#include <algorithm>
#include <functional>

#include "base/ascii.h"
#include "base/buffer.h"
#include "base/byte_reader.h"
#include "base/sql_error.h"
#include "types/byte_strings.h"
#include "types/define_comparisons.h"
#include "types/network/network.h"

namespace pgwisp {
namespace {

using Mac = BytesOf<macaddr_oid>;
using Mac8 = BytesOf<macaddr8_oid>;

constexpr std::string_view eui_64_filler = "\xff\xfe";

SqlError invalid_address(std::string_view text, const Io& io) {
  return {SqlState::invalid_text_representation, "invalid input syntax for type {}: \"{}\"", io.type.name, text};
}

/// In a layout, `x` is a byte of any number of digits, `2` one of up to two, and all else stands for itself.
std::optional<std::array<std::int64_t, 6>> read_layout(std::string_view rest, std::string_view layout) {
  std::array<std::int64_t, 6> bytes{};
  for (std::int64_t* byte = bytes.data(); const char mark : layout) {
    std::size_t size = 0;
    if (mark == 'x' || mark == '2') {
      for (; size < rest.size() && size < (mark == 'x' ? 8U : 2U) && ascii::hex_value(rest[size]) >= 0; ++size)
        *byte = *byte << 4 | ascii::hex_value(rest[size]);
      ++byte;
    } else if (rest.starts_with(mark)) {
      size = 1;
    }
    if (size == 0) return std::nullopt;
    rest.remove_prefix(size);
  }
  return rest.empty() ? std::optional(bytes) : std::nullopt;
}

Datum mac_input(std::string_view text, const Io& io) {
  for (const std::string_view layout :
       {"x:x:x:x:x:x", "x-x-x-x-x-x", "222:222", "222-222", "22.22.22", "22-22-22", "222222"}) {
    const auto bytes = read_layout(ascii::trim(text), layout);
    if (!bytes) continue;
    if (std::ranges::max(*bytes) > 255)
      throw SqlError(SqlState::numeric_value_out_of_range, "invalid octet value in \"macaddr\" value: \"{}\"", text);
    return Datum::of_bytes(io.arena.copy(std::string(bytes->begin(), bytes->end())));
  }
  throw invalid_address(text, io);
}

Mac8 widened(Arena& arena, Mac address) { return arena.copy(std::string(address).insert(3, eui_64_filler)); }

/// Six or eight pairs of digits, with one kind of separator after any of them.
Datum mac8_input(std::string_view text, const Io& io) {
  std::string bytes;
  char separator = 0;
  for (std::string_view rest = ascii::trim(text); !rest.empty();) {
    if (rest.size() < 2 || ascii::hex_value(rest[0]) < 0 || ascii::hex_value(rest[1]) < 0)
      throw invalid_address(text, io);
    bytes += static_cast<char>(ascii::hex_value(rest[0]) << 4 | ascii::hex_value(rest[1]));
    rest.remove_prefix(2);
    if (rest.find_first_of(":-.") != 0) continue;
    if (separator != 0 && separator != rest[0]) throw invalid_address(text, io);
    separator = std::exchange(rest, rest.substr(1))[0];
  }
  if (bytes.size() != 6 && bytes.size() != 8) throw invalid_address(text, io);
  return Datum::of_bytes(bytes.size() == 6 ? widened(io.arena, Mac(bytes)).view() : io.arena.copy(bytes));
}

Datum mac8_receive(ByteReader& in, const Io& io) {
  return Datum::of_bytes(in.remaining() == 6 ? widened(io.arena, in.take(6)).view() : in.take(8));
}

void mac_output(Buffer& out, Datum value, const Io&) {
  for (std::size_t index = 0; index < value.bytes().size(); ++index) {
    if (index > 0) out.append(':');
    byte_strings::write_hex(out, value.bytes().substr(index, 1));
  }
}

/// Each type has its own function, so that the planner never takes one for the other.
template <Oid Type>
int compare(Datum left, Datum right, const Collation*) {
  return left.bytes().compare(right.bytes());
}

template <Oid Type>
constexpr TypeOps address_ops{.representation = Type,
                              .wire_form = WireForm::ascii,
                              .input = Type == macaddr_oid ? mac_input : mac8_input,
                              .output = mac_output,
                              .receive = Type == macaddr_oid
                                             ? +[](ByteReader& in, const Io&) { return Datum::of_bytes(in.take(6)); }
                                             : mac8_receive,
                              .send = byte_strings::send,
                              .compare = compare<Type>,
                              .hash = byte_strings::hash};

constexpr std::array types{
    Type{.oid = macaddr_oid, .name = "macaddr", .length = 6, .array = 1040, .ops = &address_ops<macaddr_oid>},
    Type{.oid = macaddr8_oid, .name = "macaddr8", .length = 8, .array = 775, .ops = &address_ops<macaddr8_oid>}};

Mac narrowed(Arena& arena, Mac8 address) {
  if (address.substr(3, 2) != eui_64_filler)
    throw SqlError(SqlState::numeric_value_out_of_range, "macaddr8 data out of range to convert to macaddr");
  return arena.copy(std::string(address).erase(3, 2));
}

Mac8 set_seventh_bit(Arena& arena, Mac8 address) {
  std::string bytes(address);
  bytes[0] |= 2;
  return arena.copy(bytes);
}

template <class Address>
Address manufacturer(Arena& arena, Address address) {
  return arena.copy(std::string(address.substr(0, 3)).append(address.size() - 3, '\0'));
}

template <class Address, class Combine>
Address combined(Arena& arena, Address left, Address right) {
  char* bytes = arena.allocate(left.size());
  std::ranges::transform(left, right, bytes, Combine());
  return {bytes, left.size()};
}

template <class Address>
Address inverted(Arena& arena, Address address) {
  return combined<Address, std::bit_xor<char>>(arena, address, Address(std::string(address.size(), '\xff')));
}

template <class Address, FixedName Prefix>
constexpr auto operators() {
  constexpr Oid type = Address::type_oid;
  return builtins(comparisons<Prefix, type, type, compare<type>>(), function<manufacturer<Address>>("trunc"),
                  function<inverted<Address>>(joined_name<Prefix, "not">).as_operator("~"),
                  function<combined<Address, std::bit_and<char>>>(joined_name<Prefix, "and">).as_operator("&"),
                  function<combined<Address, std::bit_or<char>>>(joined_name<Prefix, "or">).as_operator("|"));
}

constexpr auto functions = builtins(operators<Mac, "macaddr_">(), operators<Mac8, "macaddr8_">(),
                                    function<widened>("macaddr8").as_cast(CastContext::implicit),
                                    function<narrowed>("macaddr").as_cast(CastContext::implicit),
                                    function<set_seventh_bit>("macaddr8_set7bit"));

constexpr BuiltinClass classes[] = {
    {10024, oid::btree_method, "macaddr_ops", macaddr_oid, 1984},
    {10025, oid::hash_method, "macaddr_ops", macaddr_oid, 1985},
    {10123, oid::brin_method, "macaddr_bloom_ops", macaddr_oid, 4583, "", false},
    {10122, oid::brin_method, "macaddr_minmax_multi_ops", macaddr_oid, 4609, "", false},
    {10121, oid::brin_method, "macaddr_minmax_ops", macaddr_oid, 4074},
    {10026, oid::btree_method, "macaddr8_ops", macaddr8_oid, 3371},
    {10027, oid::hash_method, "macaddr8_ops", macaddr8_oid, 3372},
    {10126, oid::brin_method, "macaddr8_bloom_ops", macaddr8_oid, 4584, "", false},
    {10125, oid::brin_method, "macaddr8_minmax_multi_ops", macaddr8_oid, 4610, "", false},
    {10124, oid::brin_method, "macaddr8_minmax_ops", macaddr8_oid, 4109},
};

}  // namespace

extern constinit const Module mac_address_module{.types = types, .functions = functions, .classes = classes};

}  // namespace pgwisp
