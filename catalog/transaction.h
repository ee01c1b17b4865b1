#pragma once

#include <array>
#include <span>

#include "catalog/catalog.h"
#include "catalog/objects/cast.h"
#include "catalog/objects/operator.h"
#include "catalog/objects/relation.h"
#include "catalog/objects/routine.h"
#include "catalog/objects/user_type.h"
#include "storage/publication.h"

namespace pgwisp::storage {
enum class LockMode : std::uint8_t;
class Index;
class Sequence;
class Table;
class Transaction;
}  // namespace pgwisp::storage

namespace pgwisp::catalog {

class Cluster;
class Connection;
class NameLog;
class PreparedChanges;
class PublishedCatalog;
class SessionCounts;
class SystemObjects;

/// A name as it was written; the parts that were left out are empty.
struct QualifiedName {
  std::string_view database;
  std::string_view schema;
  std::string_view name;
  int location = -1;

  /// Raises 42601 for more than three parts.
  static QualifiedName from_parts(std::span<const std::string_view> parts, int location = -1);
  /// The parts joined by dots, for messages.
  std::string text() const;
};

/// One session's view of the catalog: the latest committed one, with the changes of its own transaction on
/// top. The object serves one transaction after another. Whatever it returns by pointer or reference stays
/// valid until the transaction ends, though a later change or lock may make it out of date.
///
/// A transaction that changes nothing takes no mutex, unless somebody else has changed the catalog.
class Transaction {
 public:
  /// Both must outlive it.
  Transaction(Connection& connection, storage::Transaction& storage);
  Transaction(const Transaction&) = delete;
  Transaction& operator=(const Transaction&) = delete;
  ~Transaction();

  // The life of a transaction.

  void begin() { refresh(); }
  /// Catches up with what others have committed. Call it as each statement starts; locking does so too.
  void refresh();
  /// Cheap, and needs no release.
  std::size_t savepoint() noexcept;
  void rollback_to(std::size_t savepoint) noexcept;
  /// Makes the changes visible. Call it after all that can fail, just before storage commits and unlocks, and
  /// keep the result until then.
  storage::Publication publish();
  /// Call it after storage has committed or rolled back.
  void end() noexcept;

  // The state that it sees.

  /// Two transactions with the same version, in any databases, see the same objects and roles.
  std::uint64_t version() const { return version_; }
  /// The same, but for temporary objects.
  std::uint64_t lasting_version() const { return version_ - objects().version() + objects().lasting_version(); }
  /// For listing objects; valid until the next change or lock.
  const Catalog& objects() const { return *views_[0].current; }
  const Catalog& cluster_objects() const { return *views_[1].current; }
  /// Keeps every description of this version alive, but not its eras.
  std::shared_ptr<const Catalog> share();
  const SystemObjects& system_objects() const;
  Connection& connection() const { return connection_; }
  storage::Transaction& storage() const { return storage_; }
  Cluster& cluster() const;
  SessionCounts& counts() const { return *counts_; }
  const DatabaseDefinition& database() const;
  /// Whether this transaction made the object, or the part of one, that has this OID.
  bool is_uncommitted(Oid oid) const;

  // By OID, built-in objects included. `find` gives null where `get` raises an error.

  /// It never gives a built-in cast, class or family: as in PostgreSQL, their OIDs are unique only in their kind.
  const Object* find(Oid oid) const;
  const Object* find(ObjectKind kind, Oid oid) const;
  template <class T>
  const T* find(Oid oid) const {
    return static_cast<const T*>(find(T::tag, oid));
  }
  template <class T>
  const T& get(Oid oid) const {
    return static_cast<const T&>(get(T::tag, oid));
  }
  const Relation& relation(Oid oid) const { return get<Relation>(oid); }
  const Routine& routine(Oid oid) const { return get<Routine>(oid); }
  const Type* find_type(Oid oid) const;
  const Type& type(Oid oid) const;
  /// The type under any number of domains.
  const Type& base_type(Oid oid) const;
  /// These two know where the members of an extension are; none if it is not installed.
  Oid schema_of(const Type& type) const;
  Oid schema_of(const Object& object) const;
  /// False for a member of an extension that this database lacks.
  bool is_installed(const Object& object) const { return object.extension.empty() || schema_of(object) != oid::none; }
  /// Between exactly these types; null if there is none.
  const Cast* find_cast(Oid source, Oid target) const;
  const std::string& schema_name(Oid schema) const { return get<Schema>(schema).name; }
  /// For `CallContext::collation`; the default collation is the database's.
  const Collation* collation(Oid oid) const;

  // By name. These give null or nothing for a missing object or schema, and check USAGE on a named schema.

  /// The setting's text, such as `"$user", public`.
  void set_search_path(std::string_view setting);
  /// The current user.
  void set_role(Oid role);
  Oid role() const { return role_; }
  /// The schemas that are searched, in order, with the temporary one and pg_catalog where they belong.
  std::span<const Oid> search_path() const;
  /// Just those that the setting names and that exist; the first takes new objects.
  std::span<const Oid> explicit_search_path() const;
  /// None until the session has made a temporary object.
  Oid temporary_schema() const;

  const Schema* find_schema(std::string_view name) const;
  /// The schema that qualifies a name; raises 3F000 if it is missing.
  const Schema& named_schema(const QualifiedName& name) const;
  /// Whether the name is bare, or its schema exists.
  bool has_schema_for(const QualifiedName& name) const { return name.schema.empty() || !schemas_for(name).empty(); }
  /// For a kind whose objects are told apart by name alone. A bare name never finds a temporary one.
  const Object* find(ObjectKind kind, const QualifiedName& name) const;
  const Relation* find_relation(const QualifiedName& name) const;
  const Type* find_type(const QualifiedName& name) const;
  const CollationDefinition* find_collation(const QualifiedName& name) const;
  /// In the order of the path. The caller lets an earlier one hide a later one with the same input types.
  std::vector<const Routine*> find_routines(const QualifiedName& name) const;
  /// In the order of the path, without those that an earlier one hides.
  std::vector<const Operator*> find_operators(const QualifiedName& symbol) const;
  const Role* find_role(std::string_view name) const { return cluster_objects().find<Role>(oid::none, name); }
  /// In exactly this schema, built-in relations and collations included.
  const Object* find(ObjectKind kind, Oid schema, std::string_view name) const;

  // Locks, held until the transaction ends or rolls back past them.

  /// Finds and locks a relation, and looks again if the catalog changed meanwhile. Raises 42P01 for a
  /// missing one, where the second gives null; with `wait` false, 55P03 if the lock is taken.
  const Relation& open_relation(const QualifiedName& name, storage::LockMode mode, bool wait = true);
  const Relation* try_open_relation(const QualifiedName& name, storage::LockMode mode, bool wait = true);
  /// Locks, then refreshes: compare `version` afterwards. A system relation needs no lock.
  void lock_relation(Oid relation, storage::LockMode mode);
  /// Locks a relation and gives its latest description; raises 42P01 if it has been dropped.
  const Relation& open_relation(Oid relation, storage::LockMode mode);

  // Stores, by `Relation::store`. The relation must be locked.

  storage::Table& table_store(StoreId store) const;
  storage::Index& index_store(StoreId store) const;
  storage::Sequence& sequence_store(StoreId store) const;

  // Changes. One transaction at a time may change an object or take a name; the others wait for it.

  Oid new_oid();
  /// Waits for others who are taking the name. Check afterwards that it is free.
  void reserve_name(ObjectKind kind, Oid schema, std::string_view name);
  /// A copy of the latest description, to change and then `put`.
  template <class T>
  std::shared_ptr<T> edit(Oid oid) {
    return std::static_pointer_cast<T>(edit(T::tag, oid));
  }
  std::shared_ptr<Object> edit(ObjectKind kind, Oid oid);
  /// Adds or replaces an object, which must not change afterwards. What it newly depends on is locked
  /// against being dropped. A relation's row type, and a type's array type, are kept in step.
  void put(const std::shared_ptr<Object>& object);
  /// Waits for those who are changing the object or making something depend on it.
  void lock_for_drop(Oid oid);
  /// Removes the description alone.
  void erase(Oid oid);
  /// The session's temporary schema, which is made if need be. An earlier session may have left objects there.
  Oid make_temporary_schema();
  /// Whether the search path sends new objects to the temporary schema, which need not exist yet.
  bool creates_temporary_objects() const;

  /// The extension whose script is running, if any. New objects become its members.
  Oid installing_extension = oid::none;

 private:
  friend class NameLog;
  friend class PreparedChanges;

  /// The database's catalog or the cluster's.
  struct View {
    std::shared_ptr<const Catalog> committed;
    /// With the transaction's changes.
    std::shared_ptr<const Catalog> current;
    /// `current`, for as long as nobody else holds it.
    Catalog* draft = nullptr;
  };
  struct Change {
    Oid oid;
    std::size_t view;
    bool is_new;
    /// Null if it is dropped.
    ObjectPtr object;
  };
  /// The views as they were before the change at `position`.
  struct Mark {
    std::size_t position;
    std::array<View, 2> views;
  };
  struct SearchPath {
    std::vector<std::string> names{"$user", "public"};
    bool is_resolved = false;
    bool creates_temporary_objects = false;
    Oid temporary = oid::none;
    std::vector<Oid> named;
    std::vector<Oid> searched;
  };

  /// A copy with the changes to one view; null if there are none.
  static std::shared_ptr<Catalog> replay(std::span<const Change> changes, std::size_t view, const Catalog& committed);

  const Object& get(ObjectKind kind, Oid oid) const;
  void lock_object(Oid oid, storage::LockMode mode);
  void protect_references(const Object& object);
  void enrol_in_extension(Object& object) const;
  void put_row_type(std::shared_ptr<const Relation> relation);
  void put_type(const std::shared_ptr<UserType>& type);
  std::string array_type_name(Oid schema, std::string_view element, Oid array);
  PublishedCatalog& published(std::size_t view) const;
  void note_change() noexcept;
  void record(Oid oid, ObjectKind kind, std::shared_ptr<Object> object);
  void rebase(std::size_t view, std::shared_ptr<const Catalog> committed);
  const SearchPath& resolved_path() const;
  std::span<const Oid> schemas_for(const QualifiedName& name) const;
  Oid extension_schema(std::string_view extension) const;

  Connection& connection_;
  storage::Transaction& storage_;
  std::unique_ptr<SessionCounts> counts_;
  std::array<View, 2> views_;
  std::uint64_t version_ = 0;
  std::vector<Change> changes_;
  std::vector<Mark> marks_;
  bool needs_mark_ = true;
  /// What earlier look-ups may still point into.
  std::vector<std::shared_ptr<const void>> retired_;
  Oid role_;
  mutable SearchPath path_;
  NameLog* name_log_ = nullptr;
};

}  // namespace pgwisp::catalog
