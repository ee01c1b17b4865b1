#include "types/extension.h"
#include "types/network/network.h"
#include "types/numbers/money.h"
#include "types/scalar_search.h"

// The btree_gin extension: ordinary columns in a GIN index, beside arrays and documents.
namespace pgwisp {
namespace {

constexpr BuiltinClass class_for(std::string_view name, Oid type) {
  return BuiltinClass{oid::none, oid::gin_method, name, type, oid::none}.searched_by(scalar_token_search);
}

constexpr BuiltinClass classes[] = {
    class_for("bit_ops", oid::bit),
    class_for("bool_ops", oid::boolean),
    class_for("bpchar_ops", oid::bpchar),
    class_for("bytea_ops", oid::bytea),
    class_for("char_ops", oid::internal_char),
    class_for("cidr_ops", cidr_oid),
    class_for("date_ops", oid::date),
    class_for("enum_ops", oid::anyenum),
    class_for("float4_ops", oid::float4),
    class_for("float8_ops", oid::float8),
    class_for("inet_ops", oid::inet),
    class_for("int2_ops", oid::int2),
    class_for("int4_ops", oid::int4),
    class_for("int8_ops", oid::int8),
    class_for("interval_ops", oid::interval),
    class_for("macaddr8_ops", macaddr8_oid),
    class_for("macaddr_ops", macaddr_oid),
    class_for("money_ops", Money::type_oid),
    class_for("name_ops", oid::name),
    class_for("numeric_ops", oid::numeric),
    class_for("oid_ops", oid::oid),
    class_for("text_ops", oid::text),
    class_for("time_ops", oid::time),
    class_for("timestamp_ops", oid::timestamp),
    class_for("timestamptz_ops", oid::timestamptz),
    class_for("timetz_ops", oid::timetz),
    class_for("uuid_ops", oid::uuid),
    class_for("varbit_ops", oid::varbit),
    class_for("varchar_ops", oid::varchar),
};

constexpr Module members{.classes = classes};
constexpr const Module* modules[] = {&members};
constexpr std::string_view versions[] = {"1.0", "1.1", "1.2", "1.3"};

}  // namespace

extern constinit const ExtensionDescriptor btree_gin_extension{
    .name = "btree_gin",
    .comment = "support for indexing common datatypes in GIN",
    .versions = versions,
    .modules = modules};

}  // namespace pgwisp
