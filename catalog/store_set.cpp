#include "catalog/store_set.h"

#include <algorithm>
#include <boost/unordered/unordered_flat_map.hpp>
#include <list>

#include "catalog/function_keys.h"
#include "catalog/objects/inheritance.h"
#include "catalog/objects/partition.h"
#include "catalog/transaction.h"
#include "runtime/interrupts.h"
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

/// The member's index that has the same entries as one over the columns of the set's relation would; or null.
const Relation* index_like(const IndexDefinition& model, const StoreSet::Member& member, const Transaction& catalog) {
  const auto is_alike = [&](const bound::ExprPtr& wanted, const bound::ExprPtr& own) {
    return wanted == nullptr || own == nullptr ? wanted == own
                                               : member.places == nullptr && bound::equal(*wanted, *own);
  };
  const auto is_same_key = [&](const IndexKey& wanted, const IndexKey& own) {
    const bool is_moved = wanted.column > 0 && member.places != nullptr;
    return (is_moved ? member.places[wanted.column - 1] + 1 == own.column : is_alike(wanted.expr, own.expr)) &&
           wanted.collation == own.collation && wanted.order == own.order &&
           wanted.operator_class == own.operator_class;
  };
  for (const Oid oid : member.relation->indexes) {
    const Relation& own = catalog.relation(oid);
    if (own.index.valid && own.index.method == model.method && is_alike(model.predicate, own.index.predicate) &&
        std::ranges::equal(model.keys, own.index.keys, is_same_key))
      return &own;
  }
  return nullptr;
}

}  // namespace

std::vector<int> column_places(const Relation& of, const Relation& in) {
  std::vector<int> places;
  if (have_same_columns(of, in)) return places;
  places.reserve(of.columns.size() + 1);
  for (const Column& column : of.columns) places.push_back(column.dropped ? -1 : in.find_column(column.name) - 1);
  // A relation may have no columns, and its places must still not be empty.
  places.push_back(-1);
  return places;
}

struct StoreSet::Family {
  void add(Member member) {
    by_store.emplace(member.relation->store, members.size());
    members.push_back(member);
  }

  void add_table(const Relation& root, const Relation& table) {
    if (table.store == storage::no_store) return;
    std::vector<int> own = column_places(root, table);
    add({&table, own.empty() ? nullptr : places.emplace_back(std::move(own)).data()});
  }

  void add_partitions(const Relation& root, const Relation& table, const Open& open, bool has_detaching) {
    check_stack_depth();
    check_interrupts();
    const bool is_level = table.partitioning != nullptr;
    positions.emplace(table.oid,
                      Position{is_level, static_cast<std::uint32_t>(is_level ? levels.size() : members.size())});
    if (!is_level) return add_table(root, table);
    levels.push_back(&table);
    for (const Oid partition : table.partitioning->in_order()) {
      const Relation* opened = has_detaching || partition != table.partitioning->detaching ? open(partition) : nullptr;
      if (opened != nullptr) add_partitions(root, *opened, open, has_detaching);
    }
  }

  std::vector<Member> members;
  boost::unordered_flat_map<StoreId, std::size_t> by_store;
  /// What the members' places point into.
  std::list<std::vector<int>> places;
  std::vector<const Relation*> levels;
  boost::unordered_flat_map<Oid, Position> positions;
};

StoreSet::StoreSet(const Relation& relation, Reach reach, const Open& open, bool has_detaching) : own_{&relation} {
  if (relation.partitioning == nullptr && (reach == Reach::routed || relation.children.empty())) return;
  auto family = std::make_shared<Family>();
  if (relation.partitioning != nullptr) {
    family->by_store.reserve(relation.children.size());
    family->positions.reserve(relation.children.size() + 1);
    family->add_partitions(relation, relation, open, has_detaching);
  } else {
    for (const Relation* table : with_descendants(relation, open)) family->add_table(relation, *table);
  }
  family_ = std::move(family);
}

StoreSet::StoreSet(const Relation& relation, Reach reach, Transaction& catalog, storage::LockMode mode)
    : StoreSet(relation, reach, [&](Oid child) { return open_child(catalog, child, mode); }, false) {}

std::span<const StoreSet::Member> StoreSet::members() const {
  if (!is_lone()) return family_->members;
  return {&own_, relation().store != storage::no_store ? 1U : 0U};
}

const StoreSet::Member* StoreSet::find_member(storage::StoreId store) const {
  if (is_lone()) return store == relation().store ? &own_ : nullptr;
  const auto found = family_->by_store.find(store);
  return found != family_->by_store.end() ? &family_->members[found->second] : nullptr;
}

std::span<const Relation* const> StoreSet::levels() const {
  return is_lone() ? std::span<const Relation* const>() : family_->levels;
}

StoreSet::Position StoreSet::position_of(Oid partition) const { return family_->positions.at(partition); }

std::vector<Oid> StoreSet::searchable_indexes(const Transaction& catalog) const {
  std::vector<Oid> indexes = relation().indexes;
  if (!relation().is_partitioned() || members().empty() || members().front().places != nullptr) return indexes;
  std::ranges::copy_if(members().front().relation->indexes, std::back_inserter(indexes), [&](Oid own) {
    const Relation* index = &catalog.relation(own);
    while (index->is_partition) index = &catalog.relation(index->partition_parent());
    return index->index.table != relation().oid;
  });
  return indexes;
}

std::optional<StoreSet> StoreSet::ordered_index(const Relation& index, const Transaction& catalog) const {
  if (index_method(index.index.method).structure != IndexStructure::ordered) return std::nullopt;
  return stored_index(index, catalog);
}

std::optional<StoreSet> StoreSet::stored_index(const Relation& index, const Transaction& catalog) const {
  if (has_function_key(catalog, index.index)) return std::nullopt;
  StoreSet indexes(index);
  if (is_lone()) return index.store != storage::no_store ? std::optional(indexes) : std::nullopt;
  boost::unordered_flat_map<Oid, const Relation*> by_table;
  if (index.index.table == relation().oid) {
    for (const Relation* part : with_descendants(index, catalog)) by_table.emplace(part->index.table, part);
  } else {
    for (const Member& member : members()) {
      if (const Relation* like = index_like(index.index, member, catalog)) by_table.emplace(member.relation->oid, like);
    }
  }
  auto family = std::make_shared<Family>();
  for (const Member& member : members()) {
    const auto part = by_table.find(member.relation->oid);
    if (part == by_table.end() || part->second->store == storage::no_store ||
        has_function_key(catalog, part->second->index))
      return std::nullopt;
    // A partition's index may have been attached though it sorts the other way.
    if (!std::ranges::equal(part->second->index.keys, index.index.keys, {}, &IndexKey::order, &IndexKey::order))
      return std::nullopt;
    family->add({part->second});
  }
  indexes.family_ = std::move(family);
  return indexes;
}

const Relation* StoreSet::index_of(const Member& member, const Relation& index, const Transaction& catalog) {
  for (const Oid own : member.relation->indexes) {
    Oid ancestor = own;
    while (ancestor != oid::none && ancestor != index.oid) ancestor = catalog.relation(ancestor).partition_parent();
    if (ancestor != oid::none) return &catalog.relation(own);
  }
  return nullptr;
}

}  // namespace pgwisp::catalog
