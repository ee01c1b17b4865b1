#include "sql/ddl/tables/operator_classes.h"

#include "sql/deparse/names.h"
#include "types/registry.h"

namespace pgwisp::ddl {
namespace {

constexpr IndexMethod methods[] = {{"btree", true, true, true}, {"hash"},
                                   {"gist", false, true, true}, {"gin", false, true},
                                   {"brin", false, true},       {"spgist", false, false, true}};

struct OperatorClass {
  std::string_view method;
  std::string_view name;
  Oid type;
  bool is_default = false;
};

/// Those that are not named after their type, as `int4_ops` and `int4_minmax_ops` are.
constexpr OperatorClass special_classes[] = {
    {"btree", "text_pattern_ops", oid::text},
    {"btree", "varchar_pattern_ops", oid::text},
    {"btree", "bpchar_pattern_ops", oid::bpchar},
    {"btree", "varchar_ops", oid::text},
    {"btree", "cidr_ops", oid::inet},
    {"hash", "text_pattern_ops", oid::text},
    {"hash", "varchar_pattern_ops", oid::text},
    {"hash", "bpchar_pattern_ops", oid::bpchar},
    {"hash", "varchar_ops", oid::text},
    {"gin", "array_ops", oid::anyarray, true},
    {"gin", "jsonb_ops", oid::jsonb, true},
    {"gin", "jsonb_path_ops", oid::jsonb},
    {"gist", "range_ops", oid::anyrange, true},
    {"gist", "inet_ops", oid::inet},
    {"spgist", "range_ops", oid::anyrange, true},
    {"spgist", "inet_ops", oid::inet, true},
    {"spgist", "text_ops", oid::text, true},
    {"brin", "range_inclusion_ops", oid::anyrange, true},
    {"brin", "inet_inclusion_ops", oid::inet, true},
};

/// The type that operator classes are declared for.
Oid class_type(const Type& type) {
  if (type.is_array()) return oid::anyarray;
  if (type.kind == TypeKind::range) return oid::anyrange;
  if (type.kind == TypeKind::enumeration) return oid::anyenum;
  if (type.kind == TypeKind::composite) return oid::record;
  if (type.oid == oid::varchar) return oid::text;
  return type.oid == oid::cidr ? oid::inet : type.oid;
}

bool has_default_class(std::string_view method, const Type& type) {
  if (method == "btree") return type.ops->compare != nullptr;
  if (method == "hash") return type.ops->hash != nullptr;
  if (method == "brin" && type.ops->compare != nullptr && class_type(type) < oid::anyarray && type.oid != oid::boolean)
    return true;
  if (method == "brin" && type.oid == oid::uuid) return true;
  return std::ranges::any_of(special_classes, [&](const OperatorClass& one) {
    return one.method == method && one.is_default && one.type == class_type(type);
  });
}

std::optional<OperatorClass> find_class(std::string_view method, std::string_view name) {
  for (const OperatorClass& one : special_classes) {
    if (one.method == method && one.name == name) return one;
  }
  static constexpr OperatorClass suffixes[] = {{"btree", "_ops", 0, true},
                                               {"hash", "_ops", 0, true},
                                               {"brin", "_minmax_ops", 0, true},
                                               {"brin", "_minmax_multi_ops", 0},
                                               {"brin", "_bloom_ops", 0}};
  for (const OperatorClass& suffix : suffixes) {
    if (suffix.method != method || !name.ends_with(suffix.name)) continue;
    const std::string stem(name.substr(0, name.size() - suffix.name.size()));
    const Type* type = registry::find_type(stem);
    if (type == nullptr) type = registry::find_type("any" + stem);
    if (type != nullptr) return OperatorClass{method, name, type->oid, suffix.is_default};
  }
  return std::nullopt;
}

}  // namespace

const IndexMethod& index_method(std::string_view name) {
  const auto* found = std::ranges::find(methods, name, &IndexMethod::name);
  if (found == std::end(methods))
    throw SqlError(SqlState::undefined_object, "access method \"{}\" does not exist", name);
  return *found;
}

std::string choose_operator_class(const Command& command, std::string_view method, std::string_view name, Oid type) {
  const Type& base = command.catalog.base_type(type);
  if (name.empty()) {
    if (has_default_class(method, base)) return {};
    throw SqlError(SqlState::undefined_object, "data type {} has no default operator class for access method \"{}\"",
                   deparse::type_name(command.catalog, type), method);
  }
  const std::optional<OperatorClass> found = find_class(method, name);
  if (!found)
    throw SqlError(SqlState::undefined_object, "operator class \"{}\" does not exist for access method \"{}\"", name,
                   method);
  if (found->type == class_type(base)) return found->is_default ? "" : std::string(name);
  const registry::Cast* cast = registry::find_cast(base.oid, found->type);
  if (cast != nullptr && cast->function == oid::none && cast->context == CastContext::implicit)
    return std::string(name);
  throw SqlError(SqlState::datatype_mismatch, "operator class \"{}\" does not accept data type {}", name,
                 deparse::type_name(command.catalog, type));
}

}  // namespace pgwisp::ddl
