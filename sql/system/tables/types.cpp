#include "catalog/operator_classes.h"
#include "conversion/encoding.h"
#include "sql/deparse/deparse.h"
#include "sql/exec/footprint/type_traits.h"
#include "sql/system/expression_reference.h"
#include "sql/system/system_rows.h"
#include "sql/system/table_groups.h"
#include "types/containers/array_literal.h"
#include "types/geometry/subscripts.h"
#include "types/registry.h"
#include "types/registry/io_functions.h"

/// The tables that describe types and collations.
namespace pgwisp::system_tables {
namespace {

using catalog::UserType;

Oid type_function(std::string_view prefix, std::string_view suffix) {
  const auto found = registry::functions_named(std::string(prefix).append(suffix));
  return found.empty() ? oid::none : found.front().oid;
}

Oid io_function(const Type& type, std::string_view suffix) { return type_function(registry::io_prefix(type), suffix); }

/// An array has those of its elements.
void set_modifier_functions(SystemRows& rows, const Type& type) {
  const Type& scalar = type.is_array() ? rows.catalog().type(type.element) : type;
  if (scalar.kind == TypeKind::domain || scalar.ops->parse_modifier == nullptr) return;
  const Oid input = type_function(scalar.name, scalar.extension.empty() ? "typmodin" : "_typmod_in");
  rows.set({{"typmodin", input}, {"typmodout", type_function(scalar.name, "typmodout")}});
}

/// Replaces what a shell or a user's base type has otherwise than other types.
void set_own_functions(SystemRows& rows, const UserType& type) {
  if (type.is_shell) {
    rows.set({{"typisdefined", false},
              {"typinput", type_function("shell_", "in")},
              {"typoutput", type_function("shell_", "out")}});
  }
  if (!type.base) return;
  rows.set({{"typinput", type.base->input},
            {"typoutput", type.base->output},
            {"typreceive", type.base->receive},
            {"typsend", type.base->send},
            {"typmodin", type.base->modifier_input},
            {"typmodout", type.base->modifier_output},
            {"typdefault", type.base->default_text}});
}

/// Sets what built-in types and users' types have alike, and ends the row.
void add_type(SystemRows& rows, const Type& type, Oid schema, Oid owner) {
  const bool is_domain = type.kind == TypeKind::domain;
  const Type& base = rows.catalog().base_type(type.oid);
  const StorageTraits traits = storage_traits(rows.catalog(), type.oid);
  const Oid part = type.oid == oid::name ? oid::internal_char : geometry::part_type(type.oid);
  const Oid element = part != oid::none ? part : type.element;
  set_modifier_functions(rows, type);
  rows.set({{"oid", type.oid},
            {"typname", type.name},
            {"typnamespace", schema},
            {"typowner", owner},
            {"typlen", traits.length},
            {"typbyval", traits.by_value},
            {"typtype", type.kind},
            {"typcategory", type.category},
            {"typispreferred", type.preferred},
            {"typisdefined", true},
            {"typdelim", array_delimiter(base.is_array() ? rows.catalog().base_type(base.element) : base)},
            {"typelem", is_domain || type.category == TypeCategory::range ? oid::none : element},
            {"typarray", type.array},
            {"typinput", io_function(type, "in")},
            {"typoutput", io_function(base, "out")},
            {"typreceive", io_function(type, "recv")},
            {"typsend", io_function(base, "send")},
            {"typalign", traits.alignment},
            {"typstorage", traits.storage},
            {"typbasetype", is_domain ? type.element : oid::none},
            {"typtypmod", type.base_typmod},
            {"typndims", is_domain && rows.catalog().type(type.element).is_array()},
            {"typcollation", type.collation}});
  if (const auto* made = rows.catalog().objects().find<UserType>(type.oid)) set_own_functions(rows, *made);
  rows.add({});
}

void pg_type(SystemRows& rows) {
  const std::optional<Oid> wanted_oid = rows.key_oid("oid");
  const std::optional<std::string_view> wanted_name = rows.key_name("typname");
  for (const Type* type : registry::types()) {
    if (wanted_oid.value_or(type->oid) != type->oid || wanted_name.value_or(type->name) != type->name) continue;
    if (!rows.admits("typtype", type->kind)) continue;
    const Oid schema = rows.catalog().schema_of(*type);
    if (schema != oid::none) add_type(rows, *type, schema, catalog::bootstrap_superuser);
  }
  for (const UserType* type : rows.objects<UserType>("oid", "typname")) {
    if (!rows.admits("typtype", type->type.kind)) continue;
    if (type->relation) rows.set({{"typrelid", type->relation->oid}});
    if (type->default_value && !type->base) {
      rows.set({{"typdefaultbin", ExpressionReference{ExpressionReference::domain_default, type->oid}.text()},
                {"typdefault", deparse::expression(rows.context(), *type->default_value)}});
    }
    rows.set({{"typnotnull", type->not_null}, {"typacl", type->acl}});
    add_type(rows, type->type, type->schema, type->owner);
  }
}

void pg_enum(SystemRows& rows) {
  for (const UserType* type : rows.objects<UserType>("enumtypid")) {
    for (const UserType::Label& label : type->labels) {
      rows.add({{"oid", label.oid},
                {"enumtypid", type->oid},
                {"enumsortorder", label.listed_order},
                {"enumlabel", label.name}});
    }
  }
}

void add_range(SystemRows& rows, const Type& type, Oid collation, Oid difference) {
  if (type.kind != TypeKind::range) return;
  rows.add({{"rngtypid", type.oid},
            {"rngsubtype", type.element},
            {"rngmultitypid", type.multirange},
            {"rngcollation", collation},
            {"rngsubopc",
             default_operator_class(rows.catalog(), oid::btree_method, rows.catalog().base_type(type.element))->oid},
            {"rngcanonical", type.oid < oid::first_user_object ? type_function(type.name, "_canonical") : oid::none},
            {"rngsubdiff", difference}});
}

void pg_range(SystemRows& rows) {
  for (const Type* type : registry::types()) {
    if (type->kind == TypeKind::range) add_range(rows, *type, oid::none, type_function(type->name, "_subdiff"));
  }
  for (const UserType* type : rows.objects<UserType>("rngtypid")) {
    add_range(rows, type->type, type->range_collation, type->range_difference);
  }
}

void pg_collation(SystemRows& rows) {
  using Provider = catalog::CollationDefinition::Provider;
  for (const auto* collation : rows.objects<catalog::CollationDefinition>("oid", "collname")) {
    const bool is_libc = collation->provider == Provider::libc;
    const bool is_builtin = collation->provider == Provider::builtin;
    // Only ucs_basic is kept to UTF-8 though its locale is the builtin C.
    const bool suits_any_encoding =
        is_builtin ? collation->locale == "C" && collation->oid >= oid::first_user_object
                   : !is_libc || collation->oid == oid::c_collation || collation->oid == oid::posix_collation;
    rows.add({{"oid", collation->oid},
              {"collname", collation->name},
              {"collnamespace", collation->schema},
              {"collowner", collation->owner},
              {"collprovider", collation->provider},
              {"collisdeterministic", collation->deterministic},
              {"collencoding", suits_any_encoding ? -1 : Encoding::utf8().id()},
              {"collcollate", Cell::when(is_libc, collation->locale)},
              {"collctype", Cell::when(is_libc, collation->ctype)},
              {"colliculocale", Cell::when(collation->provider == Provider::icu, collation->locale)},
              {"colllocale", Cell::when(is_builtin || collation->provider == Provider::icu, collation->locale)},
              {"collicurules", collation->rules},
              {"collversion", Cell::when(is_builtin, "1")}});
  }
}

constexpr SystemTable type_tables[] = {
    {1247, "pg_type", 71, 210,
     "*oid oid, *typname name, typnamespace oid, typowner oid, typlen int2, typbyval bool, typtype char, "
     "typcategory char, typispreferred bool, typisdefined bool, typdelim char, typrelid oid, typsubscript regproc, "
     "typelem oid, typarray oid, typinput regproc, typoutput regproc, typreceive regproc, typsend regproc, "
     "typmodin regproc, typmodout regproc, typanalyze regproc, typalign char, typstorage char, typnotnull bool, "
     "typbasetype oid, typtypmod int4, typndims int4, typcollation oid, typdefaultbin pg_node_tree?, "
     "typdefault text?, typacl _aclitem?",
     pg_type, 500},
    {3501, "pg_enum", 10045, 10044, "oid oid, *enumtypid oid, enumsortorder float4, enumlabel name", pg_enum, 20},
    {3541, "pg_range", 10101, 10100,
     "*rngtypid oid, rngsubtype oid, rngmultitypid oid, rngcollation oid, rngsubopc oid, rngcanonical regproc, "
     "rngsubdiff regproc",
     pg_range, 6},
    {3456, "pg_collation", 10095, 10094,
     "*oid oid, collname name, collnamespace oid, collowner oid, collprovider char, collisdeterministic bool, "
     "collencoding int4, collcollate text?, collctype text?, colliculocale text? until 16, "
     "colllocale text? since 17, collicurules text? since 16, collversion text?",
     pg_collation, 10},
};

}  // namespace

constinit const Group types = type_tables;

}  // namespace pgwisp::system_tables
