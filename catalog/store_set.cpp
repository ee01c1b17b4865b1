#include "catalog/store_set.h"

#include <algorithm>
#include <boost/unordered/unordered_flat_map.hpp>
#include <list>

#include "catalog/objects/inheritance.h"
#include "catalog/transaction.h"
#include "types/index_method.h"

namespace pgwisp::catalog {
namespace {

/// The relation and then its descendants, level by level, each once.
std::vector<const Relation*> with_descendants(const Relation& relation, const StoreSet::Open& open) {
  std::vector<const Relation*> found = descendants_of(relation, open);
  found.insert(found.begin(), &relation);
  return found;
}

std::vector<const Relation*> with_descendants(const Relation& index, const Transaction& catalog) {
  return with_descendants(index, [&](Oid child) { return &catalog.relation(child); });
}

bool have_same_columns(const Relation& left, const Relation& right) {
  return std::ranges::equal(left.columns, right.columns, [](const Column& one, const Column& other) {
    return one.dropped == other.dropped && (one.dropped || one.name == other.name);
  });
}

bool has_ordered_store(const Relation& index) {
  return index.store != storage::no_store && index_method(index.index.method).structure == IndexStructure::ordered;
}

}  // namespace

struct StoreSet::Family {
  void add(Member member) {
    by_store.emplace(member.relation->store, members.size());
    members.push_back(member);
  }

  std::vector<Member> members;
  boost::unordered_flat_map<StoreId, std::size_t> by_store;
  /// What the members' places point into.
  std::list<std::vector<int>> places;
};

StoreSet::StoreSet(const Relation& relation, Reach reach, const Open& open) : own_{&relation} {
  const bool routes = relation.is_partitioned() || relation.routing != nullptr;
  if (!routes && (reach == Reach::routed || relation.children.empty())) return;
  auto family = std::make_shared<Family>();
  for (const Relation* table : with_descendants(relation, open)) {
    if (table->store == storage::no_store) continue;
    if (have_same_columns(relation, *table)) {
      family->add({table});
      continue;
    }
    std::vector<int>& places = family->places.emplace_back();
    for (const Column& column : relation.columns)
      places.push_back(column.dropped ? -1 : table->find_column(column.name) - 1);
    // A relation may have no columns, and its members' places must still not be null.
    places.push_back(-1);
    family->add({table, places.data()});
  }
  family_ = std::move(family);
}

StoreSet::StoreSet(const Relation& relation, Reach reach, Transaction& catalog, storage::LockMode mode)
    : StoreSet(relation, reach, [&](Oid child) { return open_child(catalog, child, mode); }) {}

std::span<const StoreSet::Member> StoreSet::members() const {
  if (!is_lone()) return family_->members;
  return {&own_, relation().store != storage::no_store ? 1U : 0U};
}

std::size_t StoreSet::place_of(storage::StoreId store) const { return is_lone() ? 0 : family_->by_store.at(store); }

std::optional<StoreSet> StoreSet::ordered_index(const Relation& index, const Transaction& catalog) const {
  StoreSet indexes(index);
  if (is_lone()) return has_ordered_store(index) ? std::optional(indexes) : std::nullopt;
  boost::unordered_flat_map<Oid, const Relation*> by_table;
  for (const Relation* part : with_descendants(index, catalog)) by_table.emplace(part->index.table, part);
  auto family = std::make_shared<Family>();
  for (const Member& member : members()) {
    const auto part = by_table.find(member.relation->oid);
    if (part == by_table.end() || !has_ordered_store(*part->second)) return std::nullopt;
    // A partition's index may have been attached though it sorts the other way.
    if (!std::ranges::equal(part->second->index.keys, index.index.keys, {}, &IndexKey::order, &IndexKey::order))
      return std::nullopt;
    family->add({part->second});
  }
  indexes.family_ = std::move(family);
  return indexes;
}

const Relation* StoreSet::index_of(const Member& member, const Relation& index, const Transaction& catalog) {
  for (const Relation* part : with_descendants(index, catalog)) {
    if (part->index.table == member.relation->oid) return part;
  }
  return nullptr;
}

}  // namespace pgwisp::catalog
