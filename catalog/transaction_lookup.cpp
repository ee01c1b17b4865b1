#include "base/sql_error.h"
#include "catalog/built_in/registry_objects.h"
#include "catalog/built_in/system_objects.h"
#include "catalog/built_in/text_search_objects.h"
#include "catalog/cluster/connection.h"
#include "catalog/cluster/database.h"
#include "catalog/kinds/kind.h"
#include "catalog/transaction.h"
#include "storage/transaction.h"
#include "types/postgres/missing.h"
#include "types/text/collation.h"

/// Look-ups by OID, and the locks and stores of relations.
namespace pgwisp::catalog {
namespace {

SqlError missing(ObjectKind kind, Oid oid) {
  return {kind_of(kind).missing, "{} with OID {} does not exist", kind_of(kind).noun, oid};
}

}  // namespace

const Object* Transaction::find(Oid oid) const {
  const bool is_system = oid < oid::first_user_object;
  if (const Object* object = is_system ? find_registry_object(oid) : nullptr) return object;
  if (const Object* object = objects().find(oid)) return object;
  if (const Object* object = cluster_objects().find(oid)) return object;
  if (!is_system || oid == oid::none) return nullptr;
  if (const Object* object = system_objects().find(oid)) return object;
  if (const Object* object = find_text_search_object(oid)) return object;
  return builtin_collation(oid);
}

const Object* Transaction::find(ObjectKind kind, Oid oid) const {
  if (oid < oid::first_user_object &&
      (kind == ObjectKind::cast || kind == ObjectKind::operator_class || kind == ObjectKind::operator_family))
    return find_registry_object(kind, oid);
  const Object* object = find(oid);
  return object != nullptr && object->object_kind == kind ? object : nullptr;
}

const Object& Transaction::get(ObjectKind kind, Oid oid) const {
  const Object* object = find(kind, oid);
  if (object == nullptr) throw missing(kind, oid);
  return *object;
}

const Type* Transaction::find_type(Oid oid) const {
  if (const Type* builtin = registry::find_type(oid)) return builtin;
  const auto* type = find<UserType>(oid);
  return type != nullptr ? &type->type : nullptr;
}

const Type& Transaction::type(Oid oid) const {
  const Type* found = find_type(oid);
  if (found == nullptr) throw missing(ObjectKind::type, oid);
  return *found;
}

const Type& Transaction::base_type(Oid oid) const {
  const Type* found = &type(oid);
  while (found->kind == TypeKind::domain) found = &type(found->element);
  return *found;
}

Oid Transaction::extension_schema(std::string_view extension) const {
  const auto* installed = objects().find<Extension>(oid::none, extension);
  return installed != nullptr ? installed->member_schema : oid::none;
}

Oid Transaction::schema_of(const Type& type) const {
  if (!type.extension.empty()) return extension_schema(type.extension);
  return registry::find_type(type.oid) != nullptr ? system_schema : get<UserType>(type.oid).schema;
}

Oid Transaction::schema_of(const Object& object) const {
  return object.extension.empty() ? object.schema : extension_schema(object.extension);
}

const Cast* Transaction::find_cast(Oid source, Oid target) const {
  if (const registry::Cast* entry = registry::find_cast(source, target)) {
    const Cast& cast = object_of(*entry);
    if (is_installed(cast)) return &cast;
  }
  if (!objects().may_have(ObjectKind::cast)) return nullptr;
  return objects().find<Cast>(oid::none, Cast::name_for(source, target));
}

const Collation* Transaction::collation(Oid oid) const {
  if (oid == oid::default_collation) return connection_.database().default_collation;
  if (oid == oid::none || oid == oid::c_collation || oid == oid::posix_collation) return nullptr;
  const auto& definition = get<CollationDefinition>(oid);
  const auto provider = static_cast<CollationProvider>(definition.provider);
  const auto found = provider != CollationProvider::libc
                         ? Collation::find(definition.locale, provider, definition.deterministic, definition.rules)
                         : Collation::find(definition.locale, definition.ctype);
  return found.value_or(nullptr);
}

void Transaction::lock_relation(Oid relation, storage::LockMode mode) {
  if (relation < oid::first_user_object) return;
  storage_.locks().acquire(storage::LockTag::relation(storage_.database().oid(), relation), mode);
  refresh();
}

const Relation& Transaction::open_relation(Oid relation, storage::LockMode mode) {
  lock_relation(relation, mode);
  return get<Relation>(relation);
}

const Relation* Transaction::try_open_relation(const QualifiedName& name, storage::LockMode mode, bool wait) {
  storage::LockOwner& locks = storage_.locks();
  for (const Relation* relation = find_relation(name); relation != nullptr;) {
    if (relation->is_system()) return relation;
    if (relation->is_temporary() && relation->schema != temporary_schema())
      throw SqlError(SqlState::feature_not_supported, "cannot access temporary tables of other sessions");
    const auto tag = storage::LockTag::relation(storage_.database().oid(), relation->oid);
    if (!wait && !locks.try_acquire(tag, mode))
      throw SqlError(SqlState::lock_not_available, "could not obtain lock on relation \"{}\"", name.text());
    const bool is_new_lock = locks.acquire(tag, mode);
    const std::uint64_t before = version_;
    refresh();
    if (version_ == before) return relation;
    const Relation* latest = find_relation(name);
    if (latest != nullptr && latest->oid == relation->oid) return latest;
    if (is_new_lock) locks.release(tag, mode);
    relation = latest;
  }
  return nullptr;
}

const Relation& Transaction::open_relation(const QualifiedName& name, storage::LockMode mode, bool wait) {
  const Relation* relation = try_open_relation(name, mode, wait);
  if (relation != nullptr) return *relation;
  const QualifiedName shown{.schema = name.schema, .name = name.name};
  if (postgres::is_missing_relation(name.schema, name.name))
    throw not_supported(fmt::format("the system relation {}", shown.text())).at(name.location);
  throw SqlError(SqlState::undefined_table, "relation \"{}\" does not exist", shown.text())
      .found_in(postgres::versions_with_relation(name.schema, name.name))
      .at(name.location);
}

storage::Table& Transaction::table_store(StoreId store) const { return storage_.table(store); }

storage::Index& Transaction::index_store(StoreId store) const { return storage_.index(store); }

storage::Sequence& Transaction::sequence_store(StoreId store) const { return storage_.database().sequence(store); }

}  // namespace pgwisp::catalog
