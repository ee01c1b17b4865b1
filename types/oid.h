#pragma once

#include <cstdint>

namespace pgwisp {

using Oid = std::uint32_t;

/// PostgreSQL's OIDs for collations, index methods, and the types that several folders name. Any other type keeps its
/// OID to itself.
namespace oid {

inline constexpr Oid none = 0;
inline constexpr Oid first_user_object = 16384;

inline constexpr Oid default_collation = 100;
inline constexpr Oid c_collation = 950;
inline constexpr Oid posix_collation = 951;

inline constexpr Oid btree_method = 403;
inline constexpr Oid hash_method = 405;
inline constexpr Oid gist_method = 783;
inline constexpr Oid gin_method = 2742;
inline constexpr Oid brin_method = 3580;
inline constexpr Oid spgist_method = 4000;

inline constexpr Oid boolean = 16;
inline constexpr Oid bytea = 17;
inline constexpr Oid internal_char = 18;
inline constexpr Oid name = 19;
inline constexpr Oid int8 = 20;
inline constexpr Oid int2 = 21;
inline constexpr Oid int2vector = 22;
inline constexpr Oid int4 = 23;
inline constexpr Oid regproc = 24;
inline constexpr Oid text = 25;
inline constexpr Oid oid = 26;
inline constexpr Oid tid = 27;
inline constexpr Oid xid = 28;
inline constexpr Oid cid = 29;
inline constexpr Oid oidvector = 30;
inline constexpr Oid json = 114;
inline constexpr Oid xml = 142;
inline constexpr Oid pg_node_tree = 194;
inline constexpr Oid float4 = 700;
inline constexpr Oid float8 = 701;
inline constexpr Oid unknown = 705;
inline constexpr Oid inet = 869;
inline constexpr Oid aclitem = 1033;
inline constexpr Oid bpchar = 1042;
inline constexpr Oid varchar = 1043;
inline constexpr Oid date = 1082;
inline constexpr Oid time = 1083;
inline constexpr Oid timestamp = 1114;
inline constexpr Oid timestamptz = 1184;
inline constexpr Oid interval = 1186;
inline constexpr Oid timetz = 1266;
inline constexpr Oid bit = 1560;
inline constexpr Oid varbit = 1562;
inline constexpr Oid numeric = 1700;
inline constexpr Oid refcursor = 1790;
inline constexpr Oid regprocedure = 2202;
inline constexpr Oid regoper = 2203;
inline constexpr Oid regoperator = 2204;
inline constexpr Oid regclass = 2205;
inline constexpr Oid regtype = 2206;
inline constexpr Oid record = 2249;
inline constexpr Oid cstring = 2275;
inline constexpr Oid any = 2276;
inline constexpr Oid anyarray = 2277;
inline constexpr Oid void_type = 2278;
inline constexpr Oid trigger = 2279;
inline constexpr Oid internal = 2281;
inline constexpr Oid anyelement = 2283;
inline constexpr Oid anynonarray = 2776;
inline constexpr Oid uuid = 2950;
inline constexpr Oid anyenum = 3500;
inline constexpr Oid jsonb = 3802;
inline constexpr Oid anyrange = 3831;
inline constexpr Oid event_trigger = 3838;
inline constexpr Oid pg_ddl_command = 32;
inline constexpr Oid fdw_handler = 3115;
inline constexpr Oid int4range = 3904;
inline constexpr Oid numrange = 3906;
inline constexpr Oid tsrange = 3908;
inline constexpr Oid tstzrange = 3910;
inline constexpr Oid daterange = 3912;
inline constexpr Oid int8range = 3926;
inline constexpr Oid jsonpath = 4072;
inline constexpr Oid regnamespace = 4089;
inline constexpr Oid regrole = 4096;
inline constexpr Oid regcollation = 4191;
inline constexpr Oid anymultirange = 4537;
inline constexpr Oid anycompatiblemultirange = 4538;
inline constexpr Oid xid8 = 5069;
inline constexpr Oid anycompatible = 5077;
inline constexpr Oid anycompatiblearray = 5078;
inline constexpr Oid anycompatiblenonarray = 5079;
inline constexpr Oid anycompatiblerange = 5080;

inline constexpr Oid boolean_array = 1000;
inline constexpr Oid bytea_array = 1001;
inline constexpr Oid internal_char_array = 1002;
inline constexpr Oid name_array = 1003;
inline constexpr Oid int8_array = 1016;
inline constexpr Oid int2_array = 1005;
inline constexpr Oid int4_array = 1007;
inline constexpr Oid text_array = 1009;
inline constexpr Oid oid_array = 1028;
inline constexpr Oid json_array = 199;
inline constexpr Oid float4_array = 1021;
inline constexpr Oid float8_array = 1022;
inline constexpr Oid aclitem_array = 1034;
inline constexpr Oid varchar_array = 1015;
inline constexpr Oid numeric_array = 1231;
inline constexpr Oid regtype_array = 2211;
inline constexpr Oid record_array = 2287;
inline constexpr Oid cstring_array = 1263;
inline constexpr Oid jsonb_array = 3807;

}  // namespace oid
}  // namespace pgwisp
