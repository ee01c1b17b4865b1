#include <algorithm>
#include <functional>

#include "base/buffer.h"
#include "base/byte_reader.h"
#include "base/sql_error.h"
#include "types/define_comparisons.h"
#include "types/hash.h"
#include "types/network/index_search.h"
#include "types/network/network.h"

namespace pgwisp {
namespace {

using Inet = DatumOf<oid::inet>;
using Cidr = DatumOf<cidr_oid>;

/// How the binary format names the families.
constexpr std::uint8_t ipv4_code = 2;
constexpr std::uint8_t ipv6_code = 3;

Datum network_input(std::string_view text, const Io& io) {
  return Network::parse(text, io.type.oid == cidr_oid).stored(io.arena);
}
void network_output(Buffer& out, Datum value, const Io& io) {
  out.append(Network::from(value).text(io.type.oid == oid::inet));
}

Datum network_receive(ByteReader& in, const Io& io) {
  const auto invalid = [&](std::string_view part) {
    return SqlError(SqlState::invalid_binary_representation, "invalid {} in external \"{}\" value", part, io.type.name);
  };
  const auto family = in.read<std::uint8_t>();
  if (family != ipv4_code && family != ipv6_code) throw invalid("address family");
  const std::size_t size = family == ipv4_code ? 4 : 16;
  const auto mask_length = in.read<std::uint8_t>();
  if (mask_length > 8 * size) throw invalid("bits");
  in.read<std::uint8_t>();  // whether the sender took it for a cidr
  if (in.read<std::uint8_t>() != size) throw invalid("length");
  const Datum value = Datum::of_bytes(in.take(size), mask_length);
  if (io.type.oid == cidr_oid && Network::from(value).prefix() != Network::from(value).address)
    throw invalid("host part");
  return value;
}

void network_send(Buffer& out, Datum value, const Io& io) {
  const std::string_view address = value.bytes();
  out.append(static_cast<char>(address.size() == 4 ? ipv4_code : ipv6_code));
  out.append(static_cast<char>(value.extra()));
  out.append(static_cast<char>(io.type.oid == cidr_oid));
  out.append(static_cast<char>(address.size()));
  out.append(address);
}

/// By family, by the prefix that both masks cover, by mask, and then by the whole address.
int compare_networks(Datum left_value, Datum right_value, const Collation*) {
  const Network left = Network::from(left_value);
  const Network right = Network::from(right_value);
  if (left.width != right.width) return left.width - right.width;
  const int shared = std::min(left.mask_length, right.mask_length);
  const auto key = [&](const Network& network) {
    return std::tuple(network.with_mask(shared).prefix(), network.mask_length, network.address);
  };
  return static_cast<int>(key(left) > key(right)) - static_cast<int>(key(left) < key(right));
}

template <Oid Type>
constexpr TypeOps network_ops{
    .representation = Type,
    .wire_form = WireForm::ascii,
    .input = network_input,
    .output = network_output,
    .receive = network_receive,
    .send = network_send,
    .compare = compare_networks,
    .hash = [](Datum value, const Collation*) { return hash_combine(value.extra(), hash_bytes(value.bytes())); }};

constexpr std::array types{Type{.oid = oid::inet,
                                .name = "inet",
                                .category = TypeCategory::network,
                                .preferred = true,
                                .array = 1041,
                                .ops = &network_ops<oid::inet>},
                           Type{.oid = cidr_oid,
                                .name = "cidr",
                                .category = TypeCategory::network,
                                .array = 651,
                                .ops = &network_ops<cidr_oid>}};

bool contains_or_equals(Network outer, Network inner) {
  return outer.width == inner.width && outer.mask_length <= inner.mask_length &&
         inner.with_mask(outer.mask_length).prefix() == outer.prefix();
}
bool contains(Network outer, Network inner) {
  return outer.mask_length < inner.mask_length && contains_or_equals(outer, inner);
}
bool within_or_equals(Network inner, Network outer) { return contains_or_equals(outer, inner); }
bool within(Network inner, Network outer) { return contains(outer, inner); }
bool overlaps(Network left, Network right) {
  return contains_or_equals(left, right) || contains_or_equals(right, left);
}
bool same_family(Network left, Network right) { return left.width == right.width; }

Text host(Arena& arena, Network network) { return arena.copy(network.host_text()); }
Text abbreviate_inet(Arena& arena, Network network) { return arena.copy(network.text(true)); }
Text abbreviate_cidr(Arena& arena, Cidr network) { return arena.copy(Network::from(network.datum).short_text()); }
std::int32_t family(Network network) { return network.width == 32 ? 4 : 6; }
std::int32_t mask_length(Network network) { return network.mask_length; }

Cidr network_part(Arena& arena, Network network) { return {network.with_address(network.prefix()).stored(arena)}; }
Inet broadcast(Arena& arena, Network network) {
  return {network.with_address(network.address | network.host_mask()).stored(arena)};
}
Inet host_mask(Arena& arena, Network network) {
  return {Network{network.host_mask(), network.width, network.width}.stored(arena)};
}
Inet net_mask(Arena& arena, Network network) {
  return {Network{network.all_ones() & ~network.host_mask(), network.width, network.width}.stored(arena)};
}

Network remasked(Network network, std::int32_t length) {
  if (length < -1 || length > network.width)
    throw SqlError(SqlState::invalid_parameter_value, "invalid mask length: {}", length);
  return network.with_mask(length == -1 ? network.width : length);
}
Inet set_inet_mask(Arena& arena, Network network, std::int32_t length) {
  return {remasked(network, length).stored(arena)};
}
Cidr set_cidr_mask(Arena& arena, Cidr network, std::int32_t length) {
  return network_part(arena, remasked(Network::from(network.datum), length));
}

void require_same_family(Network left, Network right, std::string_view verb) {
  if (!same_family(left, right))
    throw SqlError(SqlState::invalid_parameter_value, "cannot {} inet values of different sizes", verb);
}

Cidr merge(Arena& arena, Network left, Network right) {
  require_same_family(left, right, "merge");
  while (!contains_or_equals(left, right)) --left.mask_length;
  return network_part(arena, left);
}

Inet invert(Arena& arena, Network network) {
  return {network.with_address(~network.address & network.all_ones()).stored(arena)};
}

template <class Combine>
Inet combine(Arena& arena, Network left, Network right) {
  require_same_family(left, right, "combine");
  return {
      Network{Combine()(left.address, right.address), left.width, std::max(left.mask_length, right.mask_length)}.stored(
          arena)};
}

SqlError out_of_range() { return {SqlState::numeric_value_out_of_range, "result is out of range"}; }

Inet shifted(Arena& arena, Network network, __int128 distance) {
  Address address = 0;
  if (__builtin_add_overflow(network.address, distance, &address) || address > network.all_ones()) throw out_of_range();
  return {network.with_address(address).stored(arena)};
}
Inet add(Arena& arena, Network network, std::int64_t distance) { return shifted(arena, network, distance); }
Inet add_to(Arena& arena, std::int64_t distance, Network network) { return shifted(arena, network, distance); }
Inet subtract(Arena& arena, Network network, std::int64_t distance) {
  return shifted(arena, network, -static_cast<__int128>(distance));
}

std::int64_t difference(Network left, Network right) {
  require_same_family(left, right, "subtract");
  std::int64_t distance = 0;
  if (__builtin_sub_overflow(left.address, right.address, &distance)) throw out_of_range();
  return distance;
}

template <Oid Target>
BytesOf<Target> to_string(Arena& arena, Network network) {
  return arena.copy(network.text(false));
}

constexpr auto functions = builtins(
    comparisons<"network_", oid::inet, oid::inet, compare_networks>(), min_and_max<oid::inet, compare_networks>(),
    function<to_string<oid::text>>("text").as_cast(CastContext::assignment),
    function<to_string<oid::varchar>>("varchar").as_cast(CastContext::assignment),
    function<to_string<oid::bpchar>>("bpchar").as_cast(CastContext::assignment),
    function<within>("network_sub").as_operator("<<"), function<within_or_equals>("network_subeq").as_operator("<<="),
    function<contains>("network_sup").as_operator(">>"),
    function<contains_or_equals>("network_supeq").as_operator(">>="),
    function<overlaps>("network_overlap").as_operator("&&"), function<invert>("inetnot").as_operator("~"),
    function<combine<std::bit_and<>>>("inetand").as_operator("&"),
    function<combine<std::bit_or<>>>("inetor").as_operator("|"), function<add>("inetpl").as_operator("+"),
    function<add_to>("int8pl_inet").as_operator("+"), function<subtract>("inetmi_int8").as_operator("-"),
    function<difference>("inetmi").as_operator("-"), function<network_part>("cidr").as_cast(CastContext::assignment),
    function<network_part>("network"), function<host>("host"), function<abbreviate_inet>("abbrev"),
    function<abbreviate_cidr>("abbrev"), function<family>("family"), function<mask_length>("masklen"),
    function<broadcast>("broadcast"), function<host_mask>("hostmask"), function<net_mask>("netmask"),
    function<set_inet_mask>("set_masklen"), function<set_cidr_mask>("set_masklen"),
    function<same_family>("inet_same_family"), function<merge>("inet_merge"));

constexpr std::array relabel_casts{RelabelCast{cidr_oid, oid::inet, CastContext::implicit}};

constexpr BuiltinClass classes[] = {
    {10009, oid::btree_method, "cidr_ops", oid::inet, 1974, "network_ops", false},
    {10015, oid::btree_method, "inet_ops", oid::inet, 1974, "network_ops"},
    {10010, oid::hash_method, "cidr_ops", oid::inet, 1975, "network_ops", false},
    {10016, oid::hash_method, "inet_ops", oid::inet, 1975, "network_ops"},
    BuiltinClass{10017, oid::gist_method, "inet_ops", oid::inet, 3550, "network_ops", false}.searched_by(
        network_index_search),
    BuiltinClass{10018, oid::spgist_method, "inet_ops", oid::inet, 3794, "network_ops"}.searched_by(
        network_index_search),
    {10129, oid::brin_method, "inet_bloom_ops", oid::inet, 4585, "network_bloom_ops", false},
    {10130, oid::brin_method, "inet_inclusion_ops", oid::inet, 4102, "network_inclusion_ops"},
    {10128, oid::brin_method, "inet_minmax_multi_ops", oid::inet, 4611, "network_minmax_multi_ops", false},
    {10127, oid::brin_method, "inet_minmax_ops", oid::inet, 4075, "network_minmax_ops", false},
};

}  // namespace

extern constinit const Module network_module{
    .types = types, .functions = functions, .relabel_casts = relabel_casts, .classes = classes};

}  // namespace pgwisp
