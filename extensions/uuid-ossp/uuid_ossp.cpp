#include <openssl/evp.h>

#include <atomic>

#include "base/byte_order.h"
#include "base/sql_error.h"
#include "runtime/random.h"
#include "types/controlled_sources.h"
#include "types/define_comparisons.h"
#include "types/extension.h"
#include "types/time/timestamp.h"
#include "types/uuid/uuid.h"

namespace pgwisp {
namespace {

/// In units of 100 ns since 1582, and never the same twice.
std::int64_t next_ticks(ControlledSources& sources) {
  constexpr std::int64_t seconds_from_1582_to_1970 = 12'219'292'800;
  constexpr std::int64_t epoch = (seconds_from_1582_to_1970 + epoch_in_unix_seconds) * microseconds_per_second;
  if (const std::int64_t frozen = sources.frozen_time(); frozen != ControlledSources::running)
    return 10 * (frozen + epoch) + sources.next_serial();
  static std::atomic<std::int64_t> latest = 0;
  const std::int64_t now = 10 * (current_timestamp() + epoch);
  std::int64_t ticks = latest.load();
  while (!latest.compare_exchange_weak(ticks, std::max(now, ticks + 1))) {
  }
  return std::max(now, ticks + 1);
}

/// Bytes that stay the same for the life of the process, or for a seed.
std::string lasting_bytes(const ControlledSources& sources) {
  static const std::string of_process = unpredictable_bytes(uuid_size);
  std::string bytes = of_process;
  if (sources.is_seeded()) store_big_endian(&bytes[uuid_size / 2], sources.seed_word());
  return bytes;
}

/// The node is random and marked as multicast, so it tells nothing of the machine. It may stay, as an address would,
/// and the clock sequence with it.
template <bool KeepsNode>
Uuid time_uuid(Arena& arena) {
  ControlledSources& sources = ControlledSources::current();
  const std::int64_t ticks = next_ticks(sources);
  std::string bytes = KeepsNode ? lasting_bytes(sources) : controlled_bytes(uuid_size);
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
