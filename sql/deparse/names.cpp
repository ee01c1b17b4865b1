#include "sql/deparse/names.h"

#include <algorithm>

#include "base/sql_error.h"
#include "catalog/kinds/kind.h"
#include "catalog/transaction.h"
#include "types/text/quoting.h"

namespace pgwisp::deparse {
namespace {

using catalog::Object;
using catalog::Routine;

/// A type that the grammar names with keywords; its modifier goes between the two parts.
struct StandardName {
  Oid type;
  std::string_view before;
  std::string_view after = {};
  Versions versions = {};
};

constexpr StandardName standard_names[] = {
    {oid::boolean, "boolean"},
    {oid::int2, "smallint"},
    {oid::int4, "integer"},
    {oid::int8, "bigint"},
    {oid::float4, "real"},
    {oid::float8, "double precision"},
    {oid::numeric, "numeric"},
    {oid::bpchar, "character"},
    {oid::varchar, "character varying"},
    {oid::bit, "bit"},
    {oid::varbit, "bit varying"},
    {oid::interval, "interval"},
    {oid::json, "json", {}, since(17)},
    {oid::time, "time", " without time zone"},
    {oid::timetz, "time", " with time zone"},
    {oid::timestamp, "timestamp", " without time zone"},
    {oid::timestamptz, "timestamp", " with time zone"},
};

const StandardName* standard_name(Oid type) {
  const auto* found = std::ranges::find(standard_names, type, &StandardName::type);
  return found != std::end(standard_names) && found->versions.apply() ? found : nullptr;
}

std::string modifier_text(const Type& type, std::int32_t typmod) {
  if (typmod < 0) return "";
  return type.ops->format_modifier != nullptr ? type.ops->format_modifier(typmod) : fmt::format("({})", typmod);
}

/// The session's own temporary schema goes by its alias.
std::string qualify(const catalog::Transaction& catalog, Oid schema, std::string_view name) {
  if (schema == oid::none) return quote_identifier(name);
  return quote_qualified(schema == catalog.temporary_schema() ? "pg_temp" : catalog.schema_name(schema), name);
}

}  // namespace

bool is_visible(const catalog::Transaction& catalog, const Type& type) {
  const Type* found = catalog.find_type(catalog::QualifiedName{.name = type.name});
  return found != nullptr && found->oid == type.oid;
}

std::string type_name(const catalog::Transaction& catalog, Oid type, std::optional<std::int32_t> typmod) {
  const Type* found = catalog.find_type(type);
  if (found == nullptr) return type == oid::none ? "-" : "???";
  if (found->is_array() && type != oid::int2vector && type != oid::oidvector) {
    return type_name(catalog, found->element, typmod) + "[]";
  }
  const std::string modifier = modifier_text(*found, typmod.value_or(-1));
  // A bare CHARACTER or BIT would mean a length of 1.
  const bool must_lack_length = typmod && *typmod < 0 && (type == oid::bpchar || type == oid::bit);
  if (const StandardName* standard = standard_name(type); standard != nullptr && !must_lack_length) {
    const bool takes_modifier = found->ops->parse_modifier != nullptr;
    return fmt::format("{}{}{}", standard->before, takes_modifier ? modifier : "", standard->after);
  }
  return qualify(catalog, is_visible(catalog, *found) ? oid::none : catalog.schema_of(*found), found->name) + modifier;
}

std::string qualified_type_name(const catalog::Transaction& catalog, Oid type) {
  const Type& found = catalog.type(type);
  if (found.is_array() && type != oid::int2vector && type != oid::oidvector)
    return qualified_type_name(catalog, found.element) + "[]";
  if (standard_name(type) != nullptr) return type_name(catalog, type);
  return qualify(catalog, catalog.schema_of(found), found.name);
}

std::string qualified_name(const catalog::Transaction& catalog, const Object& object) {
  return qualify(catalog, catalog.schema_of(object), object.name);
}

std::string object_name(const catalog::Transaction& catalog, const Object& object) {
  return catalog::is_visible(catalog, object) ? quote_identifier(object.name) : qualified_name(catalog, object);
}

std::string qualified_symbol(const catalog::Transaction& catalog, const catalog::Operator& object) {
  return quote_identifier(catalog.schema_name(catalog.schema_of(object))) + "." + object.name;
}

std::string operator_name(const catalog::Transaction& catalog, Oid operator_oid) {
  const auto& object = catalog.get<catalog::Operator>(operator_oid);
  return catalog::is_visible(catalog, object) ? object.name
                                              : fmt::format("OPERATOR({})", qualified_symbol(catalog, object));
}

std::string operator_signature(const catalog::Transaction& catalog, const catalog::Operator& object) {
  return fmt::format(
      "{}({},{})", catalog::is_visible(catalog, object) ? object.name : qualified_symbol(catalog, object),
      object.left != oid::none ? type_name(catalog, object.left) : "NONE", type_name(catalog, object.right));
}

std::string routine_signature(const catalog::Transaction& catalog, const Routine& routine) {
  std::string text = object_name(catalog, routine) + "(";
  for (std::size_t index = 0; index < routine.input_types.size(); ++index) {
    text += (index > 0 ? "," : "") + type_name(catalog, routine.input_types[index]);
  }
  return text + ")";
}

}  // namespace pgwisp::deparse
