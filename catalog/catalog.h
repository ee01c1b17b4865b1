#pragma once

#include <span>

#include "base/persistent_map.h"
#include "catalog/objects/object.h"

namespace pgwisp::catalog {

class Era;

/// One state of a database's objects, or of the cluster's roles and databases. Copies share their structure.
/// It lacks the built-in objects, which `Transaction` adds.
/// A catalog that is shared is never changed, so any thread may read it.
class Catalog {
 public:
  /// Unique in the server, and new after each change.
  std::uint64_t version() const { return version_; }
  /// The version in which a role last changed.
  std::uint64_t roles_version() const { return roles_version_; }
  /// The version in which anything last changed but the temporary objects that nothing else depends on.
  std::uint64_t lasting_version() const { return lasting_version_; }
  /// Ends at the next such change.
  Era* lasting_era() const { return lasting_era_.get(); }
  /// That of the objects in a temporary schema; null for any other schema.
  Era* temporary_era(Oid schema) const;
  /// Whether something has ever depended on a temporary object from outside its schema. Every change is then lasting.
  bool is_entangled() const { return is_entangled_; }
  /// The same objects, for one who must not prolong their eras.
  std::shared_ptr<const Catalog> without_eras() const;

  const Object* find(Oid oid) const;
  const Object* find(ObjectKind kind, Oid schema, std::string_view name) const;
  template <class T>
  const T* find(Oid oid) const {
    const Object* object = find(oid);
    return object != nullptr ? object->as<T>() : nullptr;
  }
  template <class T>
  const T* find(Oid schema, std::string_view name) const {
    return static_cast<const T*>(find(T::tag, schema, name));
  }
  ObjectPtr share(Oid oid) const;
  /// Routines, operators and operator classes may share a name.
  std::vector<const Object*> overloads(ObjectKind kind, Oid schema, std::string_view name) const;
  /// False only if there is no object of the kind. It costs nothing, so it spares the search for a rare kind.
  bool may_have(ObjectKind kind) const { return (kinds_seen_ >> static_cast<int>(kind) & 1) != 0; }
  /// The relation or type that has the constraint, default, rule or enum label with this OID.
  const Object* find_holder(Oid part) const;
  /// The relations and domains of the schema that have a constraint of this name.
  std::vector<const Object*> constraint_holders(Oid schema, std::string_view constraint) const;
  /// The objects that depend on this user object or schema or on one of its columns, in the order of their OIDs.
  std::vector<const Object*> dependents(Oid referenced) const;

  /// In the order of their OIDs.
  std::vector<const Object*> all(ObjectKind kind) const;
  template <class T>
  std::vector<const T*> all() const {
    std::vector<const T*> typed;
    for (const Object* object : all(T::tag)) typed.push_back(static_cast<const T*>(object));
    return typed;
  }

  /// Adds an object, or replaces the one with its OID.
  void put(ObjectPtr object);
  void erase(Oid oid);

 private:
  std::vector<const Object*> linked(std::uint64_t from) const;
  void relink(const Object* before, const Object* after);
  Oid temporary_home(const Object* object) const;
  void begin_era(const Object* before, const Object* after, std::span<const std::uint32_t> links);

  std::uint64_t version_ = 0;
  std::uint64_t roles_version_ = 0;
  std::uint64_t kinds_seen_ = 0;
  std::uint64_t lasting_version_ = 0;
  std::shared_ptr<Era> lasting_era_;
  std::vector<std::pair<Oid, std::shared_ptr<Era>>> temporary_eras_;
  bool is_entangled_ = false;
  PersistentMap objects_;
  /// A set of keys, each a name's hash or an OID followed by the OID of the object that it leads to.
  PersistentMap links_;
};

}  // namespace pgwisp::catalog
