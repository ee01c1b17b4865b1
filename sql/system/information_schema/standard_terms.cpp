#include "sql/system/information_schema/standard_terms.h"

#include "base/ascii.h"
#include "catalog/privileges.h"
#include "conversion/utf8.h"
#include "sql/deparse/names.h"

namespace pgwisp::system_tables {
namespace {

/// The modifiers of strings and of numeric count from here.
constexpr std::int32_t modifier_offset = 4;
constexpr std::int32_t default_time_precision = 6;

void set_string_limits(SystemRows& rows, Oid type, std::int32_t typmod) {
  const bool has_characters = type == oid::bpchar || type == oid::varchar;
  if (typmod >= 0 && (has_characters || type == oid::bit || type == oid::varbit)) {
    rows.set({{"character_maximum_length", typmod - (has_characters ? modifier_offset : 0)}});
  }
  if (has_characters || type == oid::text) {
    rows.set(
        {{"character_octet_length", typmod < 0 ? 1 << 30 : (typmod - modifier_offset) * utf8::max_character_size}});
  }
}

void set_time_limits(SystemRows& rows, const Type& type, std::int32_t typmod) {
  if (type.oid == oid::interval) {
    constexpr std::int32_t unlimited = 0xFFFF;
    const std::int32_t precision = typmod & unlimited;
    rows.set({{"datetime_precision", precision == unlimited ? default_time_precision : precision}});
    const std::string fields = typmod < 0 ? "" : type.ops->format_modifier(typmod);
    if (fields.starts_with(' ')) rows.set({{"interval_type", ascii::to_upper(std::string_view(fields).substr(1))}});
  } else if (type.category == TypeCategory::datetime) {
    rows.set({{"datetime_precision", type.oid == oid::date ? 0 : typmod < 0 ? default_time_precision : typmod}});
  }
}

bool is_others_temporary(const SystemRows& rows, const catalog::Relation& relation) {
  return relation.is_temporary() && relation.schema != rows.catalog().temporary_schema();
}

}  // namespace

void set_name(SystemRows& rows, std::string_view prefix, Oid schema, std::string_view name) {
  const std::string stem(prefix);
  rows.set({{stem + "_catalog", rows.catalog().database().name},
            {stem + "_schema", rows.catalog().schema_name(schema)},
            {stem + "_name", name}});
}

void set_type_name(SystemRows& rows, const Type& type, std::string_view udt_prefix) {
  const Oid schema = rows.catalog().schema_of(type);
  if (type.is_array()) {
    rows.set({{"data_type", "ARRAY"}});
  } else {
    rows.set({{"data_type",
               schema == catalog::system_schema ? deparse::type_name(rows.catalog(), type.oid) : "USER-DEFINED"}});
  }
  set_name(rows, udt_prefix, schema, type.name);
}

void set_numeric_limits(SystemRows& rows, Oid type, std::int32_t typmod) {
  const auto set = [&](Cell precision, int radix, Cell scale) {
    rows.set({{"numeric_precision", precision}, {"numeric_precision_radix", radix}, {"numeric_scale", scale}});
  };
  const std::int32_t limits = typmod - modifier_offset;
  switch (type) {
    case oid::int2: return set(16, 2, 0);
    case oid::int4: return set(32, 2, 0);
    case oid::int8: return set(64, 2, 0);
    case oid::float4: return set(24, 2, Cell::null());
    case oid::float8: return set(53, 2, Cell::null());
    case oid::numeric: return set(Cell::when(typmod >= 0, limits >> 16), 10, Cell::when(typmod >= 0, limits & 0xFFFF));
    default: return;
  }
}

void set_type_description(SystemRows& rows, const bound::ValueType& type) {
  const Type& described = rows.catalog().type(type.oid);
  set_type_name(rows, described);
  set_string_limits(rows, type.oid, type.typmod);
  set_numeric_limits(rows, type.oid, type.typmod);
  if (described.kind != TypeKind::domain) set_time_limits(rows, described, type.typmod);
  if (type.collation != oid::none && type.collation != oid::default_collation) {
    set_name(rows, "collation", rows.catalog().get<catalog::CollationDefinition>(type.collation));
  }
}

bool is_owned(const SystemRows& rows, const catalog::Object& object) {
  return catalog::has_privileges_of(rows.catalog(), rows.catalog().role(), object.owner);
}

bool has_any_privilege(const SystemRows& rows, const catalog::Object& object, catalog::Privileges privileges) {
  return is_owned(rows, object) ||
         (catalog::held_privileges(rows.catalog(), rows.catalog().role(), object) & privileges) != 0;
}

bool is_accessible(const SystemRows& rows, const catalog::Relation& relation, catalog::Privileges privileges) {
  if (is_others_temporary(rows, relation)) return false;
  if (has_any_privilege(rows, relation, privileges)) return true;
  for (int column = 1; column <= relation.column_count(); ++column) {
    if ((catalog::held_column_privileges(rows.catalog(), rows.catalog().role(), relation, column) & privileges) != 0)
      return true;
  }
  return false;
}

bool is_column_accessible(const SystemRows& rows, const catalog::Relation& relation, int column) {
  using namespace catalog::privilege;
  if (is_others_temporary(rows, relation) || relation.column(column).dropped) return false;
  const catalog::Privileges held =
      catalog::held_column_privileges(rows.catalog(), rows.catalog().role(), relation, column);
  return (held & (select | insert | update | references)) != 0 || is_owned(rows, relation);
}

}  // namespace pgwisp::system_tables
