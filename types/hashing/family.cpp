#include <array>

#include "types/containers/array.h"
#include "types/define.h"
#include "types/hashing/lookup3.h"
#include "types/hashing/stable_hash.h"

// `hashtext` and its relatives, whose values applications keep, as the keys of advisory locks above all.
namespace pgwisp {
namespace {

constexpr Oid macaddr_oid = 829;
constexpr Oid macaddr8_oid = 774;
constexpr Oid pg_lsn_oid = 3220;

template <Oid Type>
std::int64_t hash_extended(CallFrame& frame, DatumOf<Type> value, std::int64_t seed) {
  return static_cast<std::int64_t>(stable_hash(*frame.argument_type(0).ops, value.datum, seed, frame.collation()));
}

template <Oid Type>
std::int32_t hash(CallFrame& frame, DatumOf<Type> value) {
  return static_cast<std::int32_t>(hash_extended(frame, value, 0));
}

template <Oid Type>
constexpr auto hashes(std::string_view name, std::string_view extended_name) {
  return builtins(function<hash<Type>>(name), function<hash_extended<Type>>(extended_name));
}

std::int64_t hash_oids_extended(ArrayOf<oid::oidvector> oids, std::int64_t seed) {
  std::string image(oids.size() * sizeof(Oid), '\0');
  char* cursor = image.data();
  for (const Datum element : oids) cursor = store(cursor, static_cast<Oid>(element.integer()));
  return static_cast<std::int64_t>(Lookup3::hash(image, seed));
}

std::int32_t hash_oids(ArrayOf<oid::oidvector> oids) { return static_cast<std::int32_t>(hash_oids_extended(oids, 0)); }

constexpr auto functions = builtins(
    function<hash_oids>("hashoidvector"), function<hash_oids_extended>("hashoidvectorextended"),
    hashes<oid::aclitem>("hash_aclitem", "hash_aclitem_extended"), hashes<oid::int2>("hashint2", "hashint2extended"),
    hashes<oid::int4>("hashint4", "hashint4extended"), hashes<oid::int8>("hashint8", "hashint8extended"),
    hashes<oid::float4>("hashfloat4", "hashfloat4extended"), hashes<oid::float8>("hashfloat8", "hashfloat8extended"),
    hashes<oid::oid>("hashoid", "hashoidextended"), hashes<oid::internal_char>("hashchar", "hashcharextended"),
    hashes<oid::text>("hashtext", "hashtextextended"), hashes<oid::name>("hashname", "hashnameextended"),
    hashes<oid::bpchar>("hashbpchar", "hashbpcharextended"), hashes<oid::inet>("hashinet", "hashinetextended"),
    hashes<oid::tid>("hashtid", "hashtidextended"), hashes<oid::anyenum>("hashenum", "hashenumextended"),
    hashes<oid::numeric>("hash_numeric", "hash_numeric_extended"),
    hashes<oid::anyarray>("hash_array", "hash_array_extended"),
    hashes<oid::anyrange>("hash_range", "hash_range_extended"),
    hashes<oid::anymultirange>("hash_multirange", "hash_multirange_extended"),
    hashes<oid::record>("hash_record", "hash_record_extended"), hashes<oid::time>("time_hash", "time_hash_extended"),
    hashes<oid::timetz>("timetz_hash", "timetz_hash_extended"),
    hashes<oid::timestamp>("timestamp_hash", "timestamp_hash_extended"),
    hashes<oid::interval>("interval_hash", "interval_hash_extended"),
    hashes<oid::uuid>("uuid_hash", "uuid_hash_extended"), hashes<oid::jsonb>("jsonb_hash", "jsonb_hash_extended"),
    hashes<pg_lsn_oid>("pg_lsn_hash", "pg_lsn_hash_extended"),
    hashes<macaddr_oid>("hashmacaddr", "hashmacaddrextended"),
    hashes<macaddr8_oid>("hashmacaddr8", "hashmacaddr8extended"), hashes<oid::boolean>("hashbool", "hashboolextended"),
    hashes<oid::bytea>("hashbytea", "hashbyteaextended"), hashes<oid::cid>("hashcid", "hashcidextended"),
    hashes<oid::date>("hashdate", "hashdateextended"), hashes<oid::xid>("hashxid", "hashxidextended"),
    hashes<oid::xid8>("hashxid8", "hashxid8extended"),
    hashes<oid::timestamptz>("timestamptz_hash", "timestamptz_hash_extended"));

constexpr Module hash_module{.functions = functions};

}  // namespace

Family hashing_family() {
  static constexpr std::array modules{&hash_module};
  return modules;
}

}  // namespace pgwisp
