#include "types/uuid/uuid.h"

#include <utility>

#include "base/ascii.h"
#include "base/buffer.h"
#include "base/byte_reader.h"
#include "base/sql_error.h"
#include "types/byte_strings.h"
#include "types/controlled_sources.h"
#include "types/define_comparisons.h"

namespace pgwisp {
namespace {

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

constexpr auto functions =
    builtins(comparisons<"uuid_", oid::uuid, oid::uuid, byte_strings::compare>(),
             function<random_uuid>("gen_random_uuid").volatile_(), function<random_uuid>("uuidv4").volatile_());

constexpr BuiltinClass classes[] = {
    {10065, oid::btree_method, "uuid_ops", oid::uuid, 2968},
    {10066, oid::hash_method, "uuid_ops", oid::uuid, 2969},
    {10158, oid::brin_method, "uuid_bloom_ops", oid::uuid, 4589, "", false},
    {10157, oid::brin_method, "uuid_minmax_multi_ops", oid::uuid, 4614, "", false},
    {10156, oid::brin_method, "uuid_minmax_ops", oid::uuid, 4081},
};

constexpr Module uuid_module{.types = types, .functions = functions, .classes = classes};

}  // namespace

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

Uuid stamped_uuid(Arena& arena, std::string bytes, int version) {
  bytes[6] = static_cast<char>((bytes[6] & 0x0f) | version << 4);
  bytes[8] = static_cast<char>((bytes[8] & 0x3f) | 0x80);
  return arena.copy({bytes.data(), uuid_size});
}

Uuid random_uuid(Arena& arena) { return stamped_uuid(arena, controlled_bytes(uuid_size), 4); }

extern const Module timed_uuid_module;

Family uuid_family() {
  static constexpr std::array modules{&uuid_module, &timed_uuid_module};
  return modules;
}

}  // namespace pgwisp
