#include <atomic>

#include "base/ascii.h"
#include "base/buffer.h"
#include "base/byte_reader.h"
#include "base/sql_error.h"
#include "runtime/random.h"
#include "types/define_comparisons.h"
#include "types/identifiers/byte_strings.h"
#include "types/identifiers/digest.h"
#include "types/time/timestamp.h"

namespace pgwisp {
namespace {

using Uuid = BytesOf<oid::uuid>;
constexpr std::size_t uuid_size = 16;

/// 32 digits, with a hyphen allowed after any four, in braces or not.
Uuid parse_uuid(Arena& arena, std::string_view text) {
  const auto invalid = [&] {
    return SqlError(SqlState::invalid_text_representation, "invalid input syntax for type uuid: \"{}\"", text);
  };
  std::string_view rest = text.starts_with('{') && text.ends_with('}') ? text.substr(1, text.size() - 2) : text;
  char* bytes = arena.allocate(uuid_size);
  for (std::size_t index = 0; index < uuid_size; ++index) {
    if (index > 0 && index % 2 == 0 && rest.starts_with('-')) rest.remove_prefix(1);
    if (rest.size() < 2 || ascii::hex_value(rest[0]) < 0 || ascii::hex_value(rest[1]) < 0) throw invalid();
    bytes[index] = static_cast<char>(ascii::hex_value(rest[0]) << 4 | ascii::hex_value(rest[1]));
    rest.remove_prefix(2);
  }
  if (!rest.empty()) throw invalid();
  return {bytes, uuid_size};
}

void uuid_output(Buffer& out, Datum value, const Io&) {
  std::string_view rest = value.bytes();
  for (const std::size_t group : {4, 2, 2, 2}) {
    byte_strings::write_hex(out, std::exchange(rest, rest.substr(group)).substr(0, group));
    out.append('-');
  }
  byte_strings::write_hex(out, rest);
}

constexpr TypeOps uuid_ops{
    .representation = oid::uuid,
    .wire_form = WireForm::ascii,
    .input = [](std::string_view text, const Io& io) { return parse_uuid(io.arena, text).to_datum(); },
    .output = uuid_output,
    .receive = [](ByteReader& in, const Io&) { return Datum::of_bytes(in.take(uuid_size)); },
    .send = byte_strings::send,
    .compare = byte_strings::compare,
    .hash = byte_strings::hash,
    .order_prefix = [](Datum value, const Collation*) { return load_big_endian<std::uint64_t>(value.bytes().data()); }};

constexpr std::array types{
    Type{.oid = oid::uuid, .name = "uuid", .length = uuid_size, .array = 2951, .ops = &uuid_ops}};

/// The first 16 bytes, with the version and variant bits of RFC 4122 set.
Uuid stamped(Arena& arena, std::string bytes, int version) {
  bytes[6] = static_cast<char>((bytes[6] & 0x0f) | version << 4);
  bytes[8] = static_cast<char>((bytes[8] & 0x3f) | 0x80);
  return arena.copy({bytes.data(), uuid_size});
}

Uuid random_uuid(Arena& arena) { return stamped(arena, unpredictable_bytes(uuid_size), 4); }

/// The node is random and marked as multicast, so it tells nothing of the machine.
Uuid time_uuid(Arena& arena) {
  constexpr std::int64_t seconds_from_1582_to_1970 = 12'219'292'800;
  static std::atomic<std::int64_t> latest = 0;
  const std::int64_t now =
      10 * (current_timestamp() + (seconds_from_1582_to_1970 + epoch_in_unix_seconds) * microseconds_per_second);
  std::int64_t ticks = latest.load();
  while (!latest.compare_exchange_weak(ticks, std::max(now, ticks + 1))) {
  }
  ticks = std::max(now, ticks + 1);
  std::string bytes = unpredictable_bytes(uuid_size);
  char* cursor = store_big_endian(bytes.data(), static_cast<std::uint32_t>(ticks));
  cursor = store_big_endian(cursor, static_cast<std::uint16_t>(ticks >> 32));
  store_big_endian(cursor, static_cast<std::uint16_t>(ticks >> 48));
  bytes[10] |= 3;
  return stamped(arena, bytes, 1);
}

template <int Version>
Uuid name_uuid(Arena& arena, Uuid space, Text name) {
  return stamped(arena, digest_of(Version == 3 ? "md5" : "sha1", std::string(space).append(name)), Version);
}

template <FixedName Spelling>
Uuid fixed_uuid(Arena& arena) {
  return parse_uuid(arena, Spelling.view());
}

constexpr auto ossp_functions() {
  auto all = builtins(function<fixed_uuid<"00000000-0000-0000-0000-000000000000">>("uuid_nil"),
                      function<fixed_uuid<"6ba7b810-9dad-11d1-80b4-00c04fd430c8">>("uuid_ns_dns"),
                      function<fixed_uuid<"6ba7b811-9dad-11d1-80b4-00c04fd430c8">>("uuid_ns_url"),
                      function<fixed_uuid<"6ba7b812-9dad-11d1-80b4-00c04fd430c8">>("uuid_ns_oid"),
                      function<fixed_uuid<"6ba7b814-9dad-11d1-80b4-00c04fd430c8">>("uuid_ns_x500"),
                      function<time_uuid>("uuid_generate_v1").volatile_(),
                      function<time_uuid>("uuid_generate_v1mc").volatile_(),
                      function<name_uuid<3>>("uuid_generate_v3").named("namespace,name"),
                      function<random_uuid>("uuid_generate_v4").volatile_(),
                      function<name_uuid<5>>("uuid_generate_v5").named("namespace,name"));
  for (Builtin& builtin : all) builtin.extension = "uuid-ossp";
  return all;
}

constexpr auto functions =
    builtins(comparisons<"uuid_", oid::uuid, oid::uuid, byte_strings::compare>(),
             function<random_uuid>("gen_random_uuid").volatile_(),
             function<random_uuid>("gen_random_uuid").volatile_().in_extension("pgcrypto"), ossp_functions());

}  // namespace

extern constinit const Module uuid_module{.types = types, .functions = functions};

}  // namespace pgwisp
