#include <algorithm>
#include <utility>

#include "base/ascii.h"
#include "base/sql_error.h"
#include "catalog/built_in/registry_objects.h"
#include "catalog/built_in/system_objects.h"
#include "catalog/built_in/text_search_objects.h"
#include "catalog/cluster/connection.h"
#include "catalog/cluster/database.h"
#include "catalog/kinds/kind.h"
#include "catalog/name_log.h"
#include "catalog/privileges.h"
#include "catalog/transaction.h"
#include "types/extension.h"

/// The search path, and look-ups by name.
namespace pgwisp::catalog {
namespace {

constexpr std::string_view temporary_alias = "pg_temp";

/// The identifiers of a comma-separated list, unquoted or folded to lower case.
std::vector<std::string> split_identifiers(std::string_view list) {
  std::vector<std::string> names(1);
  bool quoted = false;
  for (std::size_t index = 0; index < list.size(); ++index) {
    const char next = list[index];
    if (next == '"' && quoted && list.substr(index + 1).starts_with('"')) {
      names.back() += list[++index];
    } else if (next == '"') {
      quoted = !quoted;
    } else if (next == ',' && !quoted) {
      names.emplace_back();
    } else if (quoted || !ascii::is_space(next)) {
      names.back() += quoted ? next : ascii::to_lower(next);
    }
  }
  for (std::string& name : names) name.resize(std::min(name.size(), max_name_length));
  return names;
}

template <class Entry, class T>
void add_builtins(const Transaction& catalog, std::span<const Entry> entries, Oid schema,
                  std::vector<const T*>& found) {
  // An operator such as = has hundreds of namesakes in extensions, of which a database has few.
  std::vector<const Object*> installed;
  const ExtensionDescriptor* last = nullptr;
  bool is_last_here = false;
  for (const Entry& entry : entries) {
    if (entry.extension == nullptr) {
      if (const T& object = object_of(entry); object.schema == schema) found.push_back(&object);
      continue;
    }
    if (last == nullptr) installed = catalog.objects().all(ObjectKind::extension);
    if (std::exchange(last, entry.extension) != entry.extension) {
      is_last_here = std::ranges::any_of(installed, [&](const Object* extension) {
        return extension->name == last->name && extension->as<Extension>()->member_schema == schema;
      });
    }
    if (is_last_here) found.push_back(&object_of(entry));
  }
}

}  // namespace

QualifiedName QualifiedName::from_parts(std::span<const std::string_view> parts, int location) {
  const std::size_t count = parts.size();
  if (count == 0 || count > 3)
    throw SqlError(SqlState::syntax_error, "improper qualified name (too many dotted names)").at(location);
  return {count > 2 ? parts[0] : "", count > 1 ? parts[count - 2] : "", parts.back(), location};
}

std::string QualifiedName::text() const {
  std::string joined;
  for (const std::string_view qualifier : {database, schema}) {
    if (!qualifier.empty()) joined.append(qualifier).push_back('.');
  }
  return joined.append(name);
}

void Transaction::set_search_path(std::string_view setting) {
  path_.names = split_identifiers(setting);
  path_.is_resolved = false;
}

void Transaction::set_role(Oid role) {
  if (std::exchange(role_, role) != role) path_.is_resolved = false;
}

Oid Transaction::temporary_schema() const {
  if (path_.is_resolved) return path_.temporary;
  if (!connection_.has_temporary_objects) return oid::none;
  const auto* schema = objects().find<Schema>(oid::none, temporary_schema_name(connection_.slot()));
  return schema != nullptr ? schema->oid : oid::none;
}

const Transaction::SearchPath& Transaction::resolved_path() const {
  if (path_.is_resolved) return path_;
  path_.temporary = temporary_schema();
  path_.creates_temporary_objects = false;
  path_.named.clear();
  const auto* user = cluster_objects().find<Role>(role_);
  for (const std::string& name : path_.names) {
    if (name == temporary_alias && path_.named.empty()) path_.creates_temporary_objects = true;
    const Schema* schema = find_schema(name == "$user" && user != nullptr ? user->name : name);
    if (schema == nullptr || std::ranges::count(path_.named, schema->oid) != 0) continue;
    if ((held_privileges(*this, role_, *schema) & privilege::usage) != 0) path_.named.push_back(schema->oid);
  }
  path_.searched = path_.named;
  for (const Oid implicit : {system_schema, path_.temporary}) {
    if (implicit != oid::none && std::ranges::count(path_.named, implicit) == 0)
      path_.searched.insert(path_.searched.begin(), implicit);
  }
  path_.is_resolved = true;
  return path_;
}

std::span<const Oid> Transaction::search_path() const { return resolved_path().searched; }

std::span<const Oid> Transaction::explicit_search_path() const { return resolved_path().named; }

bool Transaction::creates_temporary_objects() const { return resolved_path().creates_temporary_objects; }

const Schema* Transaction::find_schema(std::string_view name) const {
  if (name_log_ != nullptr) name_log_->note_schema(name);
  return name == temporary_alias ? objects().find<Schema>(temporary_schema()) : objects().find<Schema>(oid::none, name);
}

std::span<const Oid> Transaction::schemas_for(const QualifiedName& name) const {
  if (name.schema.empty()) return search_path();
  if (!name.database.empty() && name.database != database().name) {
    throw SqlError(SqlState::feature_not_supported, "cross-database references are not implemented: {}", name.text())
        .at(name.location);
  }
  if (name_log_ != nullptr && !name.database.empty()) name_log_->widen(NameReach::everything);
  if (name.schema == "pg_catalog") return {&system_schema, 1};
  const Schema* schema = find_schema(name.schema);
  if (schema == nullptr) return {};
  require_privilege(*this, role_, *schema, privilege::usage);
  return {&schema->oid, 1};
}

const Schema& Transaction::named_schema(const QualifiedName& name) const {
  const std::span<const Oid> schemas = schemas_for(name);
  if (schemas.empty())
    throw SqlError(SqlState::invalid_schema_name, "schema \"{}\" does not exist", name.schema).at(name.location);
  return get<Schema>(schemas.front());
}

const Object* Transaction::find(ObjectKind kind, Oid schema, std::string_view name) const {
  if (belongs_to_cluster(kind)) return cluster_objects().find(kind, schema, name);
  if (const Object* object = objects().find(kind, schema, name)) return object;
  if (is_text_search(kind)) return find_text_search_object(*this, kind, schema, name);
  if (kind == ObjectKind::collation) return schema == system_schema ? builtin_collation(name) : nullptr;
  return schema == system_schema || schema == information_schema ? system_objects().find(kind, schema, name) : nullptr;
}

const Relation* Transaction::find_relation(const QualifiedName& name) const {
  if (name_log_ != nullptr && name.schema.empty()) name_log_->note_unqualified(name.name);
  for (const Oid schema : schemas_for(name)) {
    if (const Object* found = find(ObjectKind::relation, schema, name.name)) return found->as<Relation>();
  }
  return nullptr;
}

const Object* Transaction::find(ObjectKind kind, const QualifiedName& name) const {
  if (kind_of(kind).home != Home::schema) return find(kind, oid::none, name.name);
  for (const Oid schema : schemas_for(name)) {
    if (name.schema.empty() && schema == temporary_schema()) continue;
    if (const Object* found = find(kind, schema, name.name)) return found;
  }
  return nullptr;
}

const CollationDefinition* Transaction::find_collation(const QualifiedName& name) const {
  const Object* found = find(ObjectKind::collation, name);
  return found != nullptr ? found->as<CollationDefinition>() : nullptr;
}

const Type* Transaction::find_type(const QualifiedName& name) const {
  if (name_log_ != nullptr && name.schema.empty()) name_log_->note_unqualified(name.name);
  const Type* builtin = registry::find_type(name.name);
  const Oid builtin_schema = builtin != nullptr ? schema_of(*builtin) : oid::none;
  for (const Oid schema : schemas_for(name)) {
    if (schema == builtin_schema) return builtin;
    if (const Object* found = find(ObjectKind::type, schema, name.name)) return &found->as<UserType>()->type;
  }
  return nullptr;
}

std::vector<const Routine*> Transaction::find_routines(const QualifiedName& name) const {
  std::vector<const Routine*> found;
  const std::span<const registry::Function> builtins = registry::functions_named(name.name);
  for (const Oid schema : schemas_for(name)) {
    if (name.schema.empty() && schema == temporary_schema()) continue;
    add_builtins(*this, builtins, schema, found);
    for (const Object* routine : objects().overloads(ObjectKind::routine, schema, name.name))
      found.push_back(routine->as<Routine>());
  }
  return found;
}

std::vector<const Operator*> Transaction::find_operators(const QualifiedName& symbol) const {
  std::vector<const Operator*> found;
  const std::span<const registry::Operator> builtins = registry::operators_named(symbol.name);
  found.reserve(builtins.size());
  for (const Oid schema : schemas_for(symbol)) {
    if (symbol.schema.empty() && schema == temporary_schema()) continue;
    add_builtins(*this, builtins, schema, found);
    for (const Object* object : objects().overloads(ObjectKind::operator_, schema, symbol.name))
      found.push_back(object->as<Operator>());
  }
  // No two built-ins have the same operands.
  if (!objects().may_have(ObjectKind::operator_)) return found;
  std::vector<const Operator*> visible;
  for (const Operator* candidate : found) {
    const auto hides = [&](const Operator* earlier) { return earlier->has_operands_of(*candidate); };
    if (std::ranges::none_of(visible, hides)) visible.push_back(candidate);
  }
  return visible;
}

}  // namespace pgwisp::catalog
