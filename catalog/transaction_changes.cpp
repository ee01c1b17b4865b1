#include <algorithm>

#include "base/sql_error.h"
#include "catalog/cluster/cluster.h"
#include "catalog/cluster/connection.h"
#include "catalog/cluster/database.h"
#include "catalog/kinds/kind.h"
#include "catalog/objects/changes.h"
#include "catalog/objects/generated_name.h"
#include "catalog/transaction.h"
#include "storage/transaction.h"

/// Changes to objects. Besides the lock on its rows, each object has one on its definition: `access_share` to
/// depend on it, `share` to add an index to it, `exclusive` to change it, and `access_exclusive` to drop it.
namespace pgwisp::catalog {
namespace {

using storage::LockMode;

bool have_same_row_type(const Relation& left, const Relation& right) {
  const auto same = [](const Column& one, const Column& other) {
    return one.name == other.name && one.type == other.type;
  };
  return left.name == right.name && left.schema == right.schema && left.owner == right.owner &&
         std::ranges::equal(left.columns, right.columns, same);
}

bool can_be_extension_member(const Object& object) {
  using enum ObjectKind;
  constexpr ObjectKind outsiders[] = {extension,   family_operator,    family_function,  user_mapping,
                                      publication, published_table,    published_schema, parameter_acl,
                                      statistics,  default_privileges, amendment};
  if (belongs_to_cluster(object.object_kind) || std::ranges::count(outsiders, object.object_kind) != 0) return false;
  if (const auto* table = object.as<Relation>())
    return !table->is_index() && table->kind != RelationKind::composite_type;
  // An array type and a table's row type go with what they belong to.
  return object.object_kind != type || std::ranges::none_of(dependencies_of(object), [&](const Dependency& need) {
           return need.dependent == address_of(object) && need.kind == DependencyKind::internal;
         });
}

}  // namespace

Oid Transaction::new_oid() { return cluster().new_oid(); }

void Transaction::reserve_name(ObjectKind kind, Oid schema, std::string_view name) {
  const Oid scope = belongs_to_cluster(kind) ? oid::none : connection_.database_oid();
  storage_.locks().acquire(storage::LockTag::name(scope, schema, name, static_cast<std::uint32_t>(kind)),
                           LockMode::exclusive);
  refresh();
}

void Transaction::lock_object(Oid oid, LockMode mode) {
  // Nobody else can see an object that is not committed.
  for (const View& view : views_) {
    const Object* object = view.committed->find(oid);
    if (object == nullptr) continue;
    const Oid scope = belongs_to_cluster(object->object_kind) ? oid::none : connection_.database_oid();
    storage_.locks().acquire(storage::LockTag::object(scope, static_cast<Oid>(class_of(object->object_kind)), oid),
                             mode);
    return refresh();
  }
}

std::shared_ptr<Object> Transaction::edit(ObjectKind kind, Oid oid) {
  lock_object(oid, LockMode::exclusive);
  return kind_of(kind).copy(get(kind, oid));
}

void Transaction::lock_for_drop(Oid oid) { lock_object(oid, LockMode::access_exclusive); }

void Transaction::protect_references(const Object& object) {
  const auto* relation = object.as<Relation>();
  Oid protected_last = oid::none;
  for (const Dependency& dependency : dependencies_of(object)) {
    const Address& needed = dependency.referenced;
    if (needed.oid == protected_last) continue;
    if (needed.oid == object.oid || is_part(needed)) continue;
    if (relation != nullptr && needed.oid == relation->row_type) continue;
    protected_last = needed.oid;
    lock_object(needed.oid, LockMode::access_share);
    if (!exists(*this, {needed.object_class, needed.oid}))
      throw SqlError(SqlState::undefined_object, "\"{}\" needs an object that does not exist any more", object.name);
  }
}

void Transaction::enrol_in_extension(Object& object) const {
  if (installing_extension == oid::none || find(object.oid) != nullptr || !can_be_extension_member(object)) return;
  const auto* schema = object.object_kind == ObjectKind::schema ? object.as<Schema>() : find<Schema>(object.schema);
  if (schema == nullptr || !schema->is_temporary) object.owning_extension = installing_extension;
}

void Transaction::put(const std::shared_ptr<Object>& object) {
  protect_references(*object);
  if (const auto* index = object->as<Relation>(); index != nullptr && find(index->oid) == nullptr)
    lock_object(index->index.table, LockMode::share);
  if (object->object_kind == ObjectKind::type) return put_type(std::static_pointer_cast<UserType>(object));
  enrol_in_extension(*object);
  record(object->oid, object->object_kind, object);
  if (const auto* relation = object->as<Relation>(); relation != nullptr && relation->row_type != oid::none)
    put_row_type(std::static_pointer_cast<const Relation>(object));
}

void Transaction::put_row_type(std::shared_ptr<const Relation> relation) {
  const auto* before = objects().find<UserType>(relation->row_type);
  if (before == nullptr) return put_type(make_row_type(std::move(relation), oid::none));
  if (have_same_row_type(*before->relation, *relation)) return;
  const std::shared_ptr<UserType> type = edit<UserType>(relation->row_type);
  type->name = relation->name;
  type->schema = relation->schema;
  type->owner = relation->owner;
  type->relation = std::move(relation);
  put_type(type);
}

std::string Transaction::array_type_name(Oid schema, std::string_view element, Oid array) {
  std::string name(element);
  const bool is_numbered = changes::numbered_array_names.apply();
  for (std::size_t attempt = 0; is_numbered || attempt + 1 < max_name_length; ++attempt) {
    name.insert(0, "_");
    name = is_numbered && attempt > 0 ? join_name({}, element, std::to_string(attempt))
                                      : std::string(clip_name(name, max_name_length));
    reserve_name(ObjectKind::type, schema, name);
    const Object* taken = find(ObjectKind::type, schema, name);
    if (name != element && (taken == nullptr || taken->oid == array)) return name;
  }
  throw SqlError(SqlState::duplicate_object, "could not form array type name for type \"{}\"", element);
}

void Transaction::put_type(const std::shared_ptr<UserType>& type) {
  const auto* before = objects().find<UserType>(type->oid);
  const bool keeps_name = before != nullptr && before->name == type->name && before->schema == type->schema;
  // An array type gives up its name to a type that a user has named so.
  if (const auto* in_the_way = keeps_name ? nullptr : objects().find<UserType>(type->schema, type->name)) {
    const std::shared_ptr<UserType> moved = edit<UserType>(in_the_way->oid);
    moved->name = array_type_name(type->schema, type->name, moved->oid);
    moved->seal();
    record(moved->oid, ObjectKind::type, moved);
  }
  const bool has_array = !type->type.is_array() && !type->is_shell;
  const bool gains_array = has_array && (before == nullptr || before->is_shell);
  if (gains_array) type->type.array = new_oid();
  type->seal();
  enrol_in_extension(*type);
  record(type->oid, ObjectKind::type, type);
  const bool keeps_array_name = keeps_name && !gains_array;
  if (!has_array || (keeps_array_name && before->owner == type->owner)) return;
  std::string name = keeps_array_name ? get<UserType>(type->type.array).name
                                      : array_type_name(type->schema, type->name, type->type.array);
  record(type->type.array, ObjectKind::type, make_array_type(*type, std::move(name)));
}

void Transaction::erase(Oid oid) {
  if (const Object* object = find(oid)) record(oid, object->object_kind, nullptr);
}

Oid Transaction::make_temporary_schema() {
  connection_.has_temporary_objects = true;
  path_.is_resolved = false;
  if (const Oid existing = temporary_schema(); existing != oid::none) return existing;
  const auto schema = std::make_shared<Schema>();
  schema->oid = new_oid();
  schema->name = temporary_schema_name(connection_.slot());
  schema->is_temporary = true;
  put(schema);
  return schema->oid;
}

}  // namespace pgwisp::catalog
