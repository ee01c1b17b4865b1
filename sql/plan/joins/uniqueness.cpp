#include "sql/plan/joins/uniqueness.h"

#include <algorithm>

#include "catalog/objects/relation.h"
#include "catalog/transaction.h"
#include "sql/context/statement_context.h"
#include "sql/eval/key_order.h"
#include "sql/plan/expression_facts.h"

namespace pgwisp::plan::joins {
namespace {

/// The registers of an item that some conjuncts equate with values from outside it.
class FixedRegisters {
 public:
  FixedRegisters(const JoinItem& item, const ExprList& conjuncts, const Planner& planner) : planner_(planner) {
    for (const ExprPtr& conjunct : conjuncts) {
      std::optional<OrderedComparison> found = as_ordered_comparison(*conjunct, planner);
      if (!found || found->comparison != Comparison::equal || found->is_list) continue;
      if (!reads_any(*found->left, item.first, item.end)) found = found->commuted();
      if (!reads_any(*found->right, item.first, item.end)) equalities_.push_back(std::move(*found));
    }
  }

  /// Whether the register is among them, and is compared as this type is under this collation.
  bool has(Slot slot, Oid type, Oid collation) const {
    return std::ranges::any_of(equalities_, [&](const OrderedComparison& equality) {
      return register_of(*equality.left) == slot && equality.collation == collation &&
             eval::have_one_order(equality.left->type.oid, type, planner_.context);
    });
  }

 private:
  const Planner& planner_;
  std::vector<OrderedComparison> equalities_;
};

bool has_fixed_key(const TableRegisters& table, const FixedRegisters& fixed, const Planner& planner) {
  return std::ranges::any_of(table.relation->indexes, [&](Oid oid) {
    const catalog::Relation& index = planner.context.catalog().relation(oid);
    return guarantees_uniqueness(table, index) &&
           std::ranges::all_of(index.index.keys, [&](const catalog::IndexKey& key) {
             return fixed.has(table.column(key.column), key.expr->type.oid, key.collation);
           });
  });
}

bool has_fixed_key(const BlockSource& source, const FixedRegisters& fixed) {
  const Block& block = *source.block;
  const auto is_fixed = [&](const ExprPtr& key) {
    for (std::size_t column = 0; column < source.columns.size(); ++column) {
      if (bound::equal(*block.outputs[column], *key) &&
          fixed.has(source.columns.first + static_cast<Slot>(column), key->type.oid, key->type.collation))
        return true;
    }
    return false;
  };
  if (!block.sets.empty() || !block.sets_before_windows.empty()) return false;
  if (block.distinct && std::ranges::all_of(*block.distinct, is_fixed)) return true;
  if (!block.distinct_on.empty() && std::ranges::all_of(block.distinct_on, is_fixed)) return true;
  return block.grouping && block.grouping->sets.size() == 1 &&
         std::ranges::all_of(block.grouping->keys,
                             [&](const Computed& key) { return is_fixed(register_expr(key.slot, key.expr->type)); });
}

/// Gathers the registers that parts of a block read.
struct Reads {
  void add(const ExprPtr& expr) {
    if (expr) collect_registers(*expr, registers);
  }
  void add(const Computed& value) { add(value.expr); }
  void add(const bound::SortKey& key) { add(key.expr); }
  void add(const SetItem& item) { add(item.expr); }
  void add(const GroupCall& call) { add_all(call.direct_arguments, call.arguments, call.order, call.filter); }
  void add(const WindowStage& stage) { add_all(stage.window.partition_by, stage.window.order_by, stage.calls); }
  void add(const JoinItem& item) {
    add(item.condition);
    registers.insert(registers.end(), item.lateral.begin(), item.lateral.end());
  }
  void add(const Block& block) {
    add_all(block.from.items, block.from.conjuncts, block.sets_before_grouping, block.having, block.sets_before_windows,
            block.windows, block.sets, block.shared_outputs, block.order_by, block.distinct_on, block.volatile_outputs,
            block.outputs);
    if (block.grouping) add_all(block.grouping->keys, block.grouping->dependents, block.grouping->aggregates);
  }
  template <class Part>
  void add(const std::vector<Part>& parts) {
    for (const Part& part : parts) add(part);
  }
  template <class... Parts>
  void add_all(const Parts&... parts) {
    (add(parts), ...);
  }

  std::ptrdiff_t count_in(const JoinItem& item) const {
    return std::ranges::count_if(registers, [&](Slot slot) { return slot >= item.first && slot < item.end; });
  }

  SlotList registers;
};

}  // namespace

const JoinItem& unwrapped(const JoinItem& item) {
  const auto* group = item.is_barrier ? nullptr : std::get_if<JoinGroupPtr>(&item.source);
  return group != nullptr && (*group)->items.size() == 1 && (*group)->conjuncts.empty() ? (*group)->items[0] : item;
}

bool guarantees_uniqueness(const TableRegisters& table, const catalog::Relation& index) {
  const catalog::IndexDefinition& definition = index.index;
  const auto is_plain = [](const catalog::IndexKey& key) { return key.column > 0 && key.operator_class == oid::none; };
  return definition.unique && definition.valid && !definition.deferrable && !definition.predicate &&
         (table.stores.is_lone() || table.relation->is_partitioned()) && std::ranges::all_of(definition.keys, is_plain);
}

bool matches_once(const JoinItem& item, const ExprList& conjuncts, const Planner& planner) {
  if (const auto* table = std::get_if<TableRegisters>(&item.source))
    return !table->relation->indexes.empty() && has_fixed_key(*table, {item, conjuncts, planner}, planner);
  const auto* subquery = std::get_if<BlockSource>(&item.source);
  return subquery != nullptr && has_fixed_key(*subquery, {item, conjuncts, planner});
}

void remove_unused_joins(Block& block, const Planner& planner) {
  std::vector<JoinItem>& items = block.from.items;
  if (block.modification || !block.locks.empty() || std::ranges::count(items, JoinType::left, &JoinItem::type) == 0)
    return;
  Reads all;
  all.add(block);
  // Backwards, since only the joins after one can read it.
  for (auto item = items.end(); item-- != items.begin() + 1;) {
    check_interrupts();
    if (item->type != JoinType::left) continue;
    Reads own;
    own.add(*item);
    if (all.count_in(*item) > own.count_in(*item) || !matches_once(unwrapped(*item), item->condition, planner))
      continue;
    for (const Slot slot : own.registers) all.registers.erase(std::ranges::find(all.registers, slot));
    item = items.erase(item);
  }
}

}  // namespace pgwisp::plan::joins
