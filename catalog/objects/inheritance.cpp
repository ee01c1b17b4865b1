#include "catalog/objects/inheritance.h"

#include <boost/unordered/unordered_flat_set.hpp>

#include "catalog/transaction.h"
#include "runtime/interrupts.h"

namespace pgwisp::catalog {

bool inherits_from(const Transaction& catalog, const Relation& relation, Oid ancestor) {
  if (relation.parents.empty()) return false;
  std::vector<const Relation*> unvisited{&relation};
  boost::unordered_flat_set<Oid> seen;
  while (!unvisited.empty()) {
    const Relation& child = *unvisited.back();
    unvisited.pop_back();
    for (const Parent& parent : child.parents) {
      if (parent.oid == ancestor) return true;
      if (seen.insert(parent.oid).second) unvisited.push_back(&catalog.relation(parent.oid));
    }
  }
  return false;
}

const Relation* open_child(Transaction& catalog, Oid child, storage::LockMode mode) {
  const auto* unlocked = catalog.find<Relation>(child);
  if (unlocked == nullptr || (unlocked->is_temporary() && unlocked->schema != catalog.temporary_schema()))
    return nullptr;
  catalog.lock_relation(child, mode);
  return catalog.find<Relation>(child);
}

std::vector<const Relation*> descendants_of(const Relation& relation, const std::function<const Relation*(Oid)>& open) {
  std::vector<const Relation*> found;
  boost::unordered_flat_set<Oid> seen;
  for (std::size_t next = 0; next <= found.size(); ++next) {
    check_interrupts();
    for (const Oid oid : (next == 0 ? relation : *found[next - 1]).children) {
      if (const Relation* child = seen.insert(oid).second ? open(oid) : nullptr) found.push_back(child);
    }
  }
  return found;
}

std::vector<int> column_map(const Relation& from, const Relation& to) {
  std::vector<int> numbers(from.columns.size() + 1);
  for (int number = 1; number <= from.column_count(); ++number) {
    const Column& column = from.column(number);
    if (column.dropped) continue;
    const bool is_in_place = number <= to.column_count() && to.column(number).name == column.name;
    numbers[number] = is_in_place ? number : to.find_column(column.name);
  }
  return numbers;
}

Oid part_of_index(const Transaction& catalog, Oid index, const Relation& partition) {
  for (const Oid part : partition.indexes) {
    if (catalog.relation(part).partition_parent() == index) return part;
  }
  return oid::none;
}

std::vector<HeldConstraint> derived_constraints(const Transaction& catalog, HeldConstraint root) {
  std::vector<HeldConstraint> found{root};
  for (std::size_t next = 0; next < found.size(); ++next) {
    check_interrupts();
    const Oid parent = found[next].constraint;
    for (const Object* dependent : catalog.objects().dependents(parent)) {
      const auto* table = dependent->as<Relation>();
      if (table == nullptr) continue;
      for (const Constraint& constraint : table->constraints) {
        if (constraint.parent == parent) found.push_back({table->oid, constraint.oid});
      }
    }
  }
  found.erase(found.begin());
  return found;
}

}  // namespace pgwisp::catalog
