#include <openssl/evp.h>

#include <atomic>

#include "base/byte_order.h"
#include "base/sql_error.h"
#include "runtime/random.h"
#include "types/define_comparisons.h"
#include "types/extension.h"
#include "types/time/timestamp.h"
#include "types/uuid/uuid.h"

namespace pgwisp {
namespace {

/// The node is random and marked as multicast, so it tells nothing of the machine. It may stay for the life of the
/// process, as an address would, and the clock sequence with it.
template <bool KeepsNode>
Uuid time_uuid(Arena& arena) {
  constexpr std::int64_t seconds_from_1582_to_1970 = 12'219'292'800;
  static std::atomic<std::int64_t> latest = 0;
  const std::int64_t now =
      10 * (current_timestamp() + (seconds_from_1582_to_1970 + epoch_in_unix_seconds) * microseconds_per_second);
  std::int64_t ticks = latest.load();
  while (!latest.compare_exchange_weak(ticks, std::max(now, ticks + 1))) {
  }
  ticks = std::max(now, ticks + 1);
  static const std::string lasting = unpredictable_bytes(uuid_size);
  std::string bytes = KeepsNode ? lasting : unpredictable_bytes(uuid_size);
  char* cursor = store_big_endian(bytes.data(), static_cast<std::uint32_t>(ticks));
  cursor = store_big_endian(cursor, static_cast<std::uint16_t>(ticks >> 32));
  store_big_endian(cursor, static_cast<std::uint16_t>(ticks >> 48));
  bytes[10] |= 3;
  return stamped_uuid(arena, bytes, 1);
}

template <int Version>
Uuid name_uuid(Arena& arena, Uuid space, Text name) {
  const std::string data = std::string(space).append(name);
  std::array<unsigned char, EVP_MAX_MD_SIZE> code{};
  if (EVP_Digest(data.data(), data.size(), code.data(), nullptr, Version == 3 ? EVP_md5() : EVP_sha1(), nullptr) != 1)
    throw SqlError(SqlState::invalid_parameter_value, "the hash algorithm could not be run");
  return stamped_uuid(arena, {code.begin(), code.end()}, Version);
}

template <FixedName Spelling>
Uuid fixed_uuid(Arena& arena) {
  return parse_uuid(arena, Spelling.view());
}

constexpr auto functions = builtins(function<fixed_uuid<"00000000-0000-0000-0000-000000000000">>("uuid_nil"),
                                    function<fixed_uuid<"6ba7b810-9dad-11d1-80b4-00c04fd430c8">>("uuid_ns_dns"),
                                    function<fixed_uuid<"6ba7b811-9dad-11d1-80b4-00c04fd430c8">>("uuid_ns_url"),
                                    function<fixed_uuid<"6ba7b812-9dad-11d1-80b4-00c04fd430c8">>("uuid_ns_oid"),
                                    function<fixed_uuid<"6ba7b814-9dad-11d1-80b4-00c04fd430c8">>("uuid_ns_x500"),
                                    function<time_uuid<true>>("uuid_generate_v1").volatile_(),
                                    function<time_uuid<false>>("uuid_generate_v1mc").volatile_(),
                                    function<name_uuid<3>>("uuid_generate_v3").named("namespace,name"),
                                    function<random_uuid>("uuid_generate_v4").volatile_(),
                                    function<name_uuid<5>>("uuid_generate_v5").named("namespace,name"));

constexpr Module members{.functions = functions};
constexpr const Module* modules[] = {&members};
constexpr std::string_view versions[] = {"1.1"};

}  // namespace

extern constinit const ExtensionDescriptor uuid_ossp_extension{
    .name = "uuid-ossp",
    .comment = "generate universally unique identifiers (UUIDs)",
    .versions = versions,
    .modules = modules};

}  // namespace pgwisp
