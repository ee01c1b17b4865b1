#include "sql/system/operator_classes.h"

#include <algorithm>

#include "base/sql_error.h"
#include "catalog/transaction.h"
#include "types/registry.h"
#include "types/text/citext.h"

namespace pgwisp {
namespace {

constexpr Oid gist_method = 783;
constexpr Oid gin_method = 2742;
constexpr Oid brin_method = 3580;
constexpr Oid spgist_method = 4000;

constexpr AccessMethod methods[] = {{2, "heap"},           {btree_method, "btree"}, {hash_method, "hash"},
                                    {gist_method, "gist"}, {gin_method, "gin"},     {spgist_method, "spgist"},
                                    {brin_method, "brin"}};

constexpr OperatorClass classes[] = {
    {10000, btree_method, "array_ops", oid::anyarray, 397},
    {10002, btree_method, "bit_ops", oid::bit, 423},
    {10003, btree_method, "bool_ops", oid::boolean, 424},
    {10004, btree_method, "bpchar_ops", oid::bpchar, 426},
    {4219, btree_method, "bpchar_pattern_ops", oid::bpchar, 2097, "", false},
    {10006, btree_method, "bytea_ops", oid::bytea, 428},
    {10007, btree_method, "char_ops", oid::internal_char, 429},
    {10009, btree_method, "cidr_ops", oid::inet, 1974, "network_ops", false},
    {3122, btree_method, "date_ops", oid::date, 434, "datetime_ops"},
    {10069, btree_method, "enum_ops", oid::anyenum, 3522},
    {10012, btree_method, "float4_ops", oid::float4, 1970, "float_ops"},
    {3123, btree_method, "float8_ops", oid::float8, 1970, "float_ops"},
    {10015, btree_method, "inet_ops", oid::inet, 1974, "network_ops"},
    {1979, btree_method, "int2_ops", oid::int2, 1976, "integer_ops"},
    {1978, btree_method, "int4_ops", oid::int4, 1976, "integer_ops"},
    {3124, btree_method, "int8_ops", oid::int8, 1976, "integer_ops"},
    {10022, btree_method, "interval_ops", oid::interval, 1982},
    {10088, btree_method, "jsonb_ops", oid::jsonb, 4033},
    {10026, btree_method, "macaddr8_ops", oid::macaddr8, 3371},
    {10024, btree_method, "macaddr_ops", oid::macaddr, 1984},
    {10028, btree_method, "name_ops", oid::name, 1994, "text_ops"},
    {3125, btree_method, "numeric_ops", oid::numeric, 1988},
    {1981, btree_method, "oid_ops", oid::oid, 1989},
    {10032, btree_method, "oidvector_ops", oid::oidvector, 1991},
    {10067, btree_method, "pg_lsn_ops", oid::pg_lsn, 3253},
    {10076, btree_method, "range_ops", oid::anyrange, 3901},
    {10036, btree_method, "record_image_ops", oid::record, 3194, "", false},
    {10034, btree_method, "record_ops", oid::record, 2994},
    {3126, btree_method, "text_ops", oid::text, 1994},
    {4217, btree_method, "text_pattern_ops", oid::text, 2095, "", false},
    {10050, btree_method, "tid_ops", oid::tid, 2789},
    {10038, btree_method, "time_ops", oid::time, 1996},
    {3128, btree_method, "timestamp_ops", oid::timestamp, 434, "datetime_ops"},
    {3127, btree_method, "timestamptz_ops", oid::timestamptz, 434, "datetime_ops"},
    {10041, btree_method, "timetz_ops", oid::timetz, 2000},
    {10065, btree_method, "uuid_ops", oid::uuid, 2968},
    {10043, btree_method, "varbit_ops", oid::varbit, 2002},
    {10044, btree_method, "varchar_ops", oid::text, 1994, "text_ops", false},
    {4218, btree_method, "varchar_pattern_ops", oid::text, 2095, "text_pattern_ops", false},
    {10053, btree_method, "xid8_ops", oid::xid8, 5067},
    {10059, hash_method, "aclitem_ops", oid::aclitem, 2235},
    {10001, hash_method, "array_ops", oid::anyarray, 627},
    {10048, hash_method, "bool_ops", oid::boolean, 2222},
    {10005, hash_method, "bpchar_ops", oid::bpchar, 427},
    {10058, hash_method, "bpchar_pattern_ops", oid::bpchar, 2231, "", false},
    {10049, hash_method, "bytea_ops", oid::bytea, 2223},
    {10008, hash_method, "char_ops", oid::internal_char, 431},
    {10054, hash_method, "cid_ops", oid::cid, 2226},
    {10010, hash_method, "cidr_ops", oid::inet, 1975, "network_ops", false},
    {10011, hash_method, "date_ops", oid::date, 435},
    {10070, hash_method, "enum_ops", oid::anyenum, 3523},
    {10013, hash_method, "float4_ops", oid::float4, 1971, "float_ops"},
    {10014, hash_method, "float8_ops", oid::float8, 1971, "float_ops"},
    {10016, hash_method, "inet_ops", oid::inet, 1975, "network_ops"},
    {10019, hash_method, "int2_ops", oid::int2, 1977, "integer_ops"},
    {10020, hash_method, "int4_ops", oid::int4, 1977, "integer_ops"},
    {10021, hash_method, "int8_ops", oid::int8, 1977, "integer_ops"},
    {10023, hash_method, "interval_ops", oid::interval, 1983},
    {10089, hash_method, "jsonb_ops", oid::jsonb, 4034},
    {10027, hash_method, "macaddr8_ops", oid::macaddr8, 3372},
    {10025, hash_method, "macaddr_ops", oid::macaddr, 1985},
    {10029, hash_method, "name_ops", oid::name, 1995, "text_ops"},
    {10030, hash_method, "numeric_ops", oid::numeric, 1998},
    {10031, hash_method, "oid_ops", oid::oid, 1990},
    {10033, hash_method, "oidvector_ops", oid::oidvector, 1992},
    {10068, hash_method, "pg_lsn_ops", oid::pg_lsn, 3254},
    {10077, hash_method, "range_ops", oid::anyrange, 3903},
    {10035, hash_method, "record_ops", oid::record, 6194},
    {10037, hash_method, "text_ops", oid::text, 1995},
    {10056, hash_method, "text_pattern_ops", oid::text, 2229, "", false},
    {10055, hash_method, "tid_ops", oid::tid, 2227},
    {10039, hash_method, "time_ops", oid::time, 1997},
    {10046, hash_method, "timestamp_ops", oid::timestamp, 2040},
    {10040, hash_method, "timestamptz_ops", oid::timestamptz, 1999},
    {10042, hash_method, "timetz_ops", oid::timetz, 2001},
    {10066, hash_method, "uuid_ops", oid::uuid, 2969},
    {10045, hash_method, "varchar_ops", oid::text, 1995, "text_ops", false},
    {10057, hash_method, "varchar_pattern_ops", oid::text, 2229, "text_pattern_ops", false},
    {10052, hash_method, "xid8_ops", oid::xid8, 5032},
    {10051, hash_method, "xid_ops", oid::xid, 2225},
    {10017, gist_method, "inet_ops", oid::inet, 3550, "network_ops", false},
    {10078, gist_method, "range_ops", oid::anyrange, 3919},
    {10064, gin_method, "array_ops", oid::anyarray, 2745},
    {10090, gin_method, "jsonb_ops", oid::jsonb, 4036},
    {10091, gin_method, "jsonb_path_ops", oid::jsonb, 4037, "", false},
    {10018, spgist_method, "inet_ops", oid::inet, 3794, "network_ops"},
    {10079, spgist_method, "range_ops", oid::anyrange, 3474},
    {10086, spgist_method, "text_ops", oid::text, 4017},
    {10151, brin_method, "bit_minmax_ops", oid::bit, 4079},
    {10132, brin_method, "bpchar_bloom_ops", oid::bpchar, 4586, "", false},
    {10131, brin_method, "bpchar_minmax_ops", oid::bpchar, 4076},
    {10093, brin_method, "bytea_bloom_ops", oid::bytea, 4578, "", false},
    {10092, brin_method, "bytea_minmax_ops", oid::bytea, 4064},
    {10095, brin_method, "char_bloom_ops", oid::internal_char, 4577, "", false},
    {10094, brin_method, "char_minmax_ops", oid::internal_char, 4062},
    {10138, brin_method, "date_bloom_ops", oid::date, 4576, "datetime_bloom_ops", false},
    {10137, brin_method, "date_minmax_multi_ops", oid::date, 4605, "datetime_minmax_multi_ops", false},
    {10136, brin_method, "date_minmax_ops", oid::date, 4059, "datetime_minmax_ops"},
    {10117, brin_method, "float4_bloom_ops", oid::float4, 4582, "float_bloom_ops", false},
    {10116, brin_method, "float4_minmax_multi_ops", oid::float4, 4608, "float_minmax_multi_ops", false},
    {10115, brin_method, "float4_minmax_ops", oid::float4, 4070, "float_minmax_ops"},
    {10120, brin_method, "float8_bloom_ops", oid::float8, 4582, "float_bloom_ops", false},
    {10119, brin_method, "float8_minmax_multi_ops", oid::float8, 4608, "float_minmax_multi_ops", false},
    {10118, brin_method, "float8_minmax_ops", oid::float8, 4070, "float_minmax_ops"},
    {10129, brin_method, "inet_bloom_ops", oid::inet, 4585, "network_bloom_ops", false},
    {10130, brin_method, "inet_inclusion_ops", oid::inet, 4102, "network_inclusion_ops"},
    {10128, brin_method, "inet_minmax_multi_ops", oid::inet, 4611, "network_minmax_multi_ops", false},
    {10127, brin_method, "inet_minmax_ops", oid::inet, 4075, "network_minmax_ops", false},
    {10103, brin_method, "int2_bloom_ops", oid::int2, 4572, "integer_bloom_ops", false},
    {10102, brin_method, "int2_minmax_multi_ops", oid::int2, 4602, "integer_minmax_multi_ops", false},
    {10101, brin_method, "int2_minmax_ops", oid::int2, 4054, "integer_minmax_ops"},
    {10106, brin_method, "int4_bloom_ops", oid::int4, 4572, "integer_bloom_ops", false},
    {10105, brin_method, "int4_minmax_multi_ops", oid::int4, 4602, "integer_minmax_multi_ops", false},
    {10104, brin_method, "int4_minmax_ops", oid::int4, 4054, "integer_minmax_ops"},
    {10100, brin_method, "int8_bloom_ops", oid::int8, 4572, "integer_bloom_ops", false},
    {10099, brin_method, "int8_minmax_multi_ops", oid::int8, 4602, "integer_minmax_multi_ops", false},
    {10098, brin_method, "int8_minmax_ops", oid::int8, 4054, "integer_minmax_ops"},
    {10147, brin_method, "interval_bloom_ops", oid::interval, 4588, "", false},
    {10146, brin_method, "interval_minmax_multi_ops", oid::interval, 4613, "", false},
    {10145, brin_method, "interval_minmax_ops", oid::interval, 4078},
    {10126, brin_method, "macaddr8_bloom_ops", oid::macaddr8, 4584, "", false},
    {10125, brin_method, "macaddr8_minmax_multi_ops", oid::macaddr8, 4610, "", false},
    {10124, brin_method, "macaddr8_minmax_ops", oid::macaddr8, 4109},
    {10123, brin_method, "macaddr_bloom_ops", oid::macaddr, 4583, "", false},
    {10122, brin_method, "macaddr_minmax_multi_ops", oid::macaddr, 4609, "", false},
    {10121, brin_method, "macaddr_minmax_ops", oid::macaddr, 4074},
    {10097, brin_method, "name_bloom_ops", oid::name, 4579, "", false},
    {10096, brin_method, "name_minmax_ops", oid::name, 4065},
    {10155, brin_method, "numeric_bloom_ops", oid::numeric, 4574, "", false},
    {10154, brin_method, "numeric_minmax_multi_ops", oid::numeric, 4603, "", false},
    {10153, brin_method, "numeric_minmax_ops", oid::numeric, 4055},
    {10111, brin_method, "oid_bloom_ops", oid::oid, 4580, "", false},
    {10110, brin_method, "oid_minmax_multi_ops", oid::oid, 4606, "", false},
    {10109, brin_method, "oid_minmax_ops", oid::oid, 4068},
    {10159, brin_method, "range_inclusion_ops", oid::anyrange, 4103},
    {10162, brin_method, "pg_lsn_bloom_ops", oid::pg_lsn, 4590, "", false},
    {10161, brin_method, "pg_lsn_minmax_multi_ops", oid::pg_lsn, 4615, "", false},
    {10160, brin_method, "pg_lsn_minmax_ops", oid::pg_lsn, 4082},
    {10108, brin_method, "text_bloom_ops", oid::text, 4573, "", false},
    {10107, brin_method, "text_minmax_ops", oid::text, 4056},
    {10113, brin_method, "tid_bloom_ops", oid::tid, 4581, "", false},
    {10114, brin_method, "tid_minmax_multi_ops", oid::tid, 4607, "", false},
    {10112, brin_method, "tid_minmax_ops", oid::tid, 4069},
    {10135, brin_method, "time_bloom_ops", oid::time, 4587, "", false},
    {10134, brin_method, "time_minmax_multi_ops", oid::time, 4612, "", false},
    {10133, brin_method, "time_minmax_ops", oid::time, 4077},
    {10141, brin_method, "timestamp_bloom_ops", oid::timestamp, 4576, "datetime_bloom_ops", false},
    {10140, brin_method, "timestamp_minmax_multi_ops", oid::timestamp, 4605, "datetime_minmax_multi_ops", false},
    {10139, brin_method, "timestamp_minmax_ops", oid::timestamp, 4059, "datetime_minmax_ops"},
    {10144, brin_method, "timestamptz_bloom_ops", oid::timestamptz, 4576, "datetime_bloom_ops", false},
    {10143, brin_method, "timestamptz_minmax_multi_ops", oid::timestamptz, 4605, "datetime_minmax_multi_ops", false},
    {10142, brin_method, "timestamptz_minmax_ops", oid::timestamptz, 4059, "datetime_minmax_ops"},
    {10150, brin_method, "timetz_bloom_ops", oid::timetz, 4575, "", false},
    {10149, brin_method, "timetz_minmax_multi_ops", oid::timetz, 4604, "", false},
    {10148, brin_method, "timetz_minmax_ops", oid::timetz, 4058},
    {10158, brin_method, "uuid_bloom_ops", oid::uuid, 4589, "", false},
    {10157, brin_method, "uuid_minmax_multi_ops", oid::uuid, 4614, "", false},
    {10156, brin_method, "uuid_minmax_ops", oid::uuid, 4081},
    {10152, brin_method, "varbit_minmax_ops", oid::varbit, 4080},
    // An extension's classes have no fixed OIDs in PostgreSQL.
    {10200, btree_method, "citext_ops", citext_oid, 10203},
    {10201, btree_method, "citext_pattern_ops", citext_oid, 10204, "", false},
    {10202, hash_method, "citext_ops", citext_oid, 10205},
};

/// The type that its operator classes are declared for.
Oid indexed_as(const Type& type) {
  if (type.oid == oid::varchar) return oid::text;
  if (type.oid == oid::cidr) return oid::inet;
  if (type.category == TypeCategory::numeric && type.name.starts_with("reg")) return oid::oid;
  if (type.oid == oid::int2vector || type.oid == oid::oidvector) return oid::anyarray;
  return type.kind == TypeKind::base && !type.is_array() ? type.oid : type.ops->representation;
}

}  // namespace

std::span<const AccessMethod> all_access_methods() { return methods; }

Oid access_method_oid(std::string_view name) {
  const auto* found = std::ranges::find(methods, name, &AccessMethod::name);
  return found != std::end(methods) ? found->oid : oid::none;
}

std::span<const OperatorClass> operator_classes() { return classes; }

const OperatorClass* default_operator_class(Oid method, Oid type) {
  for (const OperatorClass& candidate : classes) {
    if (candidate.type == type && candidate.method == method && candidate.is_default) return &candidate;
  }
  return nullptr;
}

const OperatorClass* find_operator_class(std::string_view method_name, std::string_view name) {
  const Oid method = access_method_oid(method_name);
  for (const OperatorClass& candidate : classes) {
    if (candidate.method == method && candidate.name == name) return &candidate;
  }
  return nullptr;
}

const OperatorClass* class_of_key(std::string_view method_name, const Type& type, std::string_view name) {
  if (!name.empty()) return find_operator_class(method_name, name);
  const Oid method = access_method_oid(method_name);
  for (const Oid declared : {type.oid, indexed_as(type)}) {
    if (const OperatorClass* found = default_operator_class(method, declared)) return found;
  }
  const OperatorClass* for_text = default_operator_class(method, oid::text);
  return for_text != nullptr && class_accepts(*for_text, type) ? for_text : nullptr;
}

const OperatorClass& named_operator_class(const catalog::Transaction& catalog, std::string_view method_name,
                                          const catalog::QualifiedName& name) {
  const Oid named = name.schema.empty() ? oid::none : catalog.named_schema(name).oid;
  const std::span<const Oid> searched = named != oid::none ? std::span(&named, 1) : catalog.search_path();
  const OperatorClass* found = find_operator_class(method_name, name.name);
  if (found != nullptr && std::ranges::count(searched, schema_of_class(catalog, *found)) != 0) return *found;
  throw SqlError(SqlState::undefined_object, R"(operator class "{}" does not exist for access method "{}")",
                 name.text(), method_name);
}

Oid schema_of_class(const catalog::Transaction& catalog, const OperatorClass& operator_class) {
  const Type* type = registry::find_type(operator_class.type);
  return type != nullptr ? catalog.schema_of(*type) : oid::none;
}

bool class_accepts(const OperatorClass& operator_class, const Type& type) {
  if (operator_class.type == type.oid || operator_class.type == indexed_as(type)) return true;
  // These casts are functions here, but not in PostgreSQL.
  if (operator_class.type == oid::bpchar) return indexed_as(type) == oid::text;
  if (operator_class.type == oid::oid) return type.oid == oid::int4;
  const registry::Cast* cast = registry::find_cast(type.oid, operator_class.type);
  return cast != nullptr && cast->function == oid::none && cast->context == CastContext::implicit;
}

Oid stored_key_type(std::string_view method_name, const Type& type, std::string_view operator_class) {
  const Oid method = access_method_oid(method_name);
  if (method == hash_method) return oid::int4;
  if (method == btree_method && type.oid == oid::name && operator_class.empty()) return oid::cstring;
  if (method == brin_method && indexed_as(type) != type.oid) return indexed_as(type);
  if (method != gin_method) return oid::none;
  if (type.is_array()) return type.element;
  return operator_class == "jsonb_path_ops" ? oid::int4 : oid::text;
}

}  // namespace pgwisp
