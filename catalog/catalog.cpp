#include "catalog/catalog.h"

#include <algorithm>
#include <atomic>

#include "catalog/era.h"
#include "catalog/kinds/kind.h"
#include "catalog/objects/relation.h"
#include "catalog/objects/user_type.h"

namespace pgwisp::catalog {
namespace {

/// No OID has this bit, so a name's hash is never taken for one.
constexpr std::uint32_t name_bit = 1U << 31;
constexpr std::uint32_t constraint_names = 100;
constexpr std::uint32_t kind_lists = 200;

std::uint32_t name_hash(std::uint32_t space, Oid schema, std::string_view name) {
  return (std::hash<std::string_view>()(name) + schema * 0x9E3779B1U + space * 0x85EBCA6BU) | name_bit;
}

std::uint32_t name_hash(ObjectKind kind, Oid schema, std::string_view name) {
  return name_hash(static_cast<std::uint32_t>(kind), schema, name);
}

/// What leads to all the objects of a kind.
std::optional<std::uint32_t> list_of(ObjectKind kind) {
  if (kind_of(kind).is_numerous) return std::nullopt;
  return name_hash(kind_lists + static_cast<std::uint32_t>(kind), oid::none, "");
}

std::uint64_t link_key(std::uint64_t from, Oid to) { return from << 32 | to; }

std::uint64_t next_version() {
  static std::atomic<std::uint64_t> next{1};
  return next.fetch_add(1, std::memory_order_relaxed);
}

std::vector<Oid> held_oids(const Object& object) {
  constexpr std::size_t usual_links = 32;
  std::vector<Oid> oids;
  oids.reserve(usual_links);
  for (const Part& part : parts_of(object)) oids.push_back(part.address.oid);
  if (const auto add_inner_oids = kind_of(object.object_kind).add_inner_oids) add_inner_oids(object, oids);
  return oids;
}

/// All that leads to the object, sorted: its names, its parts, and what it depends on.
std::vector<std::uint32_t> links_to(const Object* object) {
  if (object == nullptr) return {};
  std::vector<std::uint32_t> links = held_oids(*object);
  links.push_back(name_hash(object->object_kind, object->schema, object->name));
  if (const auto list = list_of(object->object_kind)) links.push_back(*list);
  for (const Constraint& constraint : constraints_of(*object))
    links.push_back(name_hash(constraint_names, object->schema, constraint.name));
  for (const Dependency& dependency : dependencies_of(*object)) {
    if (dependency.referenced.oid != links.back()) links.push_back(dependency.referenced.oid);
  }
  std::ranges::sort(links);
  links.erase(std::unique(links.begin(), links.end()), links.end());
  return links;
}

}  // namespace

const Object* Catalog::find(Oid oid) const {
  const PersistentMap::Value* found = objects_.find(oid);
  return found != nullptr ? static_cast<const Object*>(found->get()) : nullptr;
}

ObjectPtr Catalog::share(Oid oid) const {
  const PersistentMap::Value* found = objects_.find(oid);
  return found != nullptr ? std::static_pointer_cast<const Object>(*found) : nullptr;
}

std::vector<const Object*> Catalog::linked(std::uint64_t from) const {
  std::vector<const Object*> objects;
  for (const PersistentMap::Entry& link : links_.range(link_key(from, 0), link_key(from, ~Oid{0})))
    objects.push_back(find(static_cast<Oid>(link.key)));
  return objects;
}

const Object* Catalog::find(ObjectKind kind, Oid schema, std::string_view name) const {
  const std::uint32_t from = name_hash(kind, schema, name);
  for (const PersistentMap::Entry& link : links_.range(link_key(from, 0), link_key(from, ~Oid{0}))) {
    const Object* object = find(static_cast<Oid>(link.key));
    if (object->object_kind == kind && object->schema == schema && object->name == name) return object;
  }
  return nullptr;
}

std::vector<const Object*> Catalog::overloads(ObjectKind kind, Oid schema, std::string_view name) const {
  if (!may_have(kind)) return {};
  std::vector<const Object*> namesakes = linked(name_hash(kind, schema, name));
  std::erase_if(namesakes, [&](const Object* object) {
    return object->object_kind != kind || object->schema != schema || object->name != name;
  });
  return namesakes;
}

const Object* Catalog::find_holder(Oid part) const {
  if ((part & name_bit) != 0) return nullptr;
  for (const Object* object : linked(part)) {
    if (std::ranges::count(held_oids(*object), part) != 0) return object;
  }
  return nullptr;
}

std::vector<const Object*> Catalog::constraint_holders(Oid schema, std::string_view constraint) const {
  std::vector<const Object*> holders = linked(name_hash(constraint_names, schema, constraint));
  std::erase_if(holders, [&](const Object* holder) {
    return holder->schema != schema || std::ranges::count(constraints_of(*holder), constraint, &Constraint::name) == 0;
  });
  return holders;
}

std::vector<const Object*> Catalog::dependents(Oid referenced) const {
  return (referenced & name_bit) == 0 ? linked(referenced) : std::vector<const Object*>();
}

std::vector<const Object*> Catalog::all(ObjectKind kind) const {
  std::vector<const Object*> objects;
  if (const auto list = list_of(kind)) {
    objects = linked(*list);
    std::erase_if(objects, [&](const Object* object) { return object->object_kind != kind; });
    return objects;
  }
  for (const PersistentMap::Entry& entry : objects_.range(0, ~Oid{0})) {
    const auto* object = static_cast<const Object*>(entry.value);
    if (object->object_kind == kind) objects.push_back(object);
  }
  return objects;
}

void Catalog::relink(const Object* before, const Object* after) {
  const Object& object = before != nullptr ? *before : *after;
  const Oid oid = object.oid;
  const std::vector<std::uint32_t> old_links = links_to(before);
  const std::vector<std::uint32_t> new_links = links_to(after);
  for (const std::uint32_t from : old_links) {
    if (!std::ranges::binary_search(new_links, from)) links_.erase(link_key(from, oid));
  }
  for (const std::uint32_t from : new_links) {
    if (!std::ranges::binary_search(old_links, from)) links_.put(link_key(from, oid), nullptr);
  }
  version_ = next_version();
  if (object.object_kind == ObjectKind::role) roles_version_ = version_;
  begin_era(before, after, new_links);
}

Era* Catalog::temporary_era(Oid schema) const {
  const auto found = std::ranges::find(temporary_eras_, schema, [](const auto& era) { return era.first; });
  return found != temporary_eras_.end() ? found->second.get() : nullptr;
}

/// The temporary schema that the object is or is in, if any.
Oid Catalog::temporary_home(const Object* object) const {
  if (object == nullptr) return oid::none;
  if (const auto* schema = object->as<Schema>()) return schema->is_temporary ? schema->oid : oid::none;
  return temporary_era(object->schema) != nullptr ? object->schema : oid::none;
}

void Catalog::begin_era(const Object* before, const Object* after, std::span<const std::uint32_t> links) {
  const Oid home = temporary_home(after != nullptr ? after : before);
  const auto is_in_another_home = [&](std::uint32_t link) {
    const Oid other = (link & name_bit) == 0 ? temporary_home(find(link)) : oid::none;
    return other != oid::none && other != home;
  };
  if (!temporary_eras_.empty()) {
    const bool changes_home = before != nullptr && (temporary_home(before) != home || before->oid == home);
    // A lasting table with a temporary child has other rows for each session.
    const Relation* table = after != nullptr ? after->as<Relation>() : nullptr;
    const bool has_lasting_parent = table != nullptr && std::ranges::any_of(table->parents, [&](const Parent& parent) {
                                      return temporary_home(find(parent.oid)) != home;
                                    });
    is_entangled_ =
        is_entangled_ || changes_home || has_lasting_parent || std::ranges::any_of(links, is_in_another_home);
  }
  const auto era = std::make_shared<Era>(version_);
  if (home != oid::none) {
    std::erase_if(temporary_eras_, [&](const auto& other) { return other.first == home; });
    temporary_eras_.emplace_back(home, era);
  }
  if (home != oid::none && !is_entangled_) return;
  lasting_version_ = version_;
  lasting_era_ = era;
}

std::shared_ptr<const Catalog> Catalog::without_eras() const {
  auto copy = std::make_shared<Catalog>(*this);
  copy->lasting_era_.reset();
  copy->temporary_eras_ = decltype(temporary_eras_)();
  return copy;
}

void Catalog::put(ObjectPtr object) {
  const Oid oid = object->oid;
  relink(find(oid), object.get());
  kinds_seen_ |= std::uint64_t{1} << static_cast<int>(object->object_kind);
  objects_.put(oid, std::move(object));
}

void Catalog::erase(Oid oid) {
  const Object* object = find(oid);
  if (object == nullptr) return;
  relink(object, nullptr);
  objects_.erase(oid);
}

}  // namespace pgwisp::catalog
