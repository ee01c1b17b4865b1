#pragma once

#include <span>

#include "catalog/objects/object.h"

/// The built-in parser, templates, dictionaries and configurations, with those of all extensions. They are made on
/// first use. A database that alters one keeps a copy with the same OID, which is found first.
namespace pgwisp::catalog {

class Transaction;

constexpr bool is_text_search(ObjectKind kind) {
  return kind == ObjectKind::text_parser || kind == ObjectKind::text_template || kind == ObjectKind::text_dictionary ||
         kind == ObjectKind::text_configuration;
}

std::span<const ObjectPtr> text_search_objects();
const Object* find_text_search_object(Oid oid);
const Object* find_text_search_object(const Transaction& catalog, ObjectKind kind, Oid schema, std::string_view name);
/// Whether the database has the object, and has not altered it.
bool has_as_built(const Transaction& catalog, const Object& object);
/// Whether it also has the comment that it was built with.
bool has_built_in_comment(const Transaction& catalog, const Object& object);

}  // namespace pgwisp::catalog
