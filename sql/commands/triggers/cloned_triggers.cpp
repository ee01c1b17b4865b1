#include "sql/commands/triggers/cloned_triggers.h"

#include <algorithm>

#include "catalog/bound/substitute.h"
#include "catalog/objects/inheritance.h"
#include "runtime/interrupts.h"
#include "sql/bind/binder.h"
#include "sql/commands/objects/removal.h"
#include "sql/commands/tables/constraints.h"
#include "sql/commands/triggers/triggers.h"

namespace pgwisp::ddl {
namespace {

using catalog::Trigger;

/// The trigger that OR REPLACE replaces, or null.
const Trigger* find_replaced(const Relation& relation, const Trigger& trigger, bool or_replace) {
  const Trigger* existing = relation.find_trigger(trigger.name);
  if (existing == nullptr) return nullptr;
  if (!or_replace) throw duplicate_trigger(relation, trigger.name);
  const bool is_clone = existing->parent != oid::none && trigger.parent == oid::none;
  if (is_clone || existing->constraint != oid::none) {
    throw SqlError(SqlState::duplicate_object, R"(trigger "{}" for relation "{}" is {} trigger)", trigger.name,
                   relation.name, is_clone ? "an internal or a child" : "a constraint");
  }
  return existing;
}

void store_clone(Command& command, const Relation& parent, const Trigger& original, Oid partition_oid,
                 bool or_replace) {
  const Relation& partition = command.catalog.open_relation(partition_oid, LockMode::share_row_exclusive);
  const std::vector<int> numbers = column_map(parent, partition);
  Trigger clone = original;
  clone.parent = original.oid;
  clone.comment.clear();
  for (int& column : clone.columns) column = numbers[column];
  if (clone.condition != nullptr) {
    clone.condition = bound::replace_columns(clone.condition, [&](const bound::Expr& read) {
      bound::Column column = *read.as<bound::Column>();
      if (column.number == bound::column_number::whole_row)
        return coerce(bound::make_expr(column, {partition.row_type}), read.type, CastContext::implicit,
                      command.context);
      if (column.number > 0) column.number = numbers[column.number];
      return bound::make_expr(column, read.type);
    });
  }
  store_trigger(command, partition_oid, std::move(clone), parent.find_constraint(original.constraint), or_replace);
}

}  // namespace

void store_trigger(Command& command, Oid table, Trigger trigger, const Constraint* constraint, bool or_replace) {
  check_stack_depth();
  const Trigger* replaced = find_replaced(command.catalog.relation(table), trigger, or_replace);
  trigger.oid = replaced != nullptr ? replaced->oid : command.catalog.new_oid();
  if (replaced != nullptr) trigger.comment = replaced->comment;
  if (constraint != nullptr) {
    require_free_constraint_name(command.catalog.relation(table), trigger.name);
    trigger.constraint = command.catalog.new_oid();
  }
  const Relation& relation = command.change<Relation>(table, [&](Relation& changed) {
    if (constraint != nullptr) {
      changed.constraints.push_back({.oid = trigger.constraint,
                                     .name = trigger.name,
                                     .kind = ConstraintKind::trigger,
                                     .no_inherit = true,
                                     .deferrable = constraint->deferrable,
                                     .initially_deferred = constraint->initially_deferred});
    }
    std::erase_if(changed.triggers, [&](const Trigger& other) { return other.oid == trigger.oid; });
    changed.triggers.push_back(trigger);
    std::ranges::sort(changed.triggers, {}, &Trigger::name);
    changed.has_had_triggers = true;
  });
  if (!relation.is_partitioned() || !trigger.for_each_row) return;
  for (const Oid partition : relation.children) store_clone(command, relation, trigger, partition, or_replace);
}

void clone_triggers(Command& command, Oid parent, Oid partition) {
  const Relation& giver = command.catalog.relation(parent);
  for (const Trigger& trigger : giver.triggers) {
    if (trigger.for_each_row) store_clone(command, giver, trigger, partition, false);
  }
}

void drop_cloned_triggers(Command& command, Oid partition) {
  std::vector<catalog::Address> clones;
  command.change<Relation>(partition, [&](Relation& changed) {
    for (Trigger& trigger : changed.triggers) {
      if (std::exchange(trigger.parent, oid::none) != oid::none)
        clones.push_back({catalog::ObjectClass::trigger, trigger.oid});
    }
  });
  remove(command, clones, Dependents::refuse);
}

void for_each_clone(Command& command, Oid table, Oid trigger, LockMode mode,
                    const std::function<void(const Relation&, const Trigger&)>& visit) {
  check_stack_depth();
  const Relation& relation = command.catalog.relation(table);
  if (!relation.is_partitioned()) return;
  for (const Oid child : relation.children) {
    const Relation& partition = command.catalog.open_relation(child, mode);
    const auto clone = std::ranges::find(partition.triggers, trigger, &Trigger::parent);
    if (clone == partition.triggers.end()) continue;
    visit(partition, *clone);
    for_each_clone(command, child, clone->oid, mode, visit);
  }
}

void refuse_row_transitions(const Relation& table, std::string_view role) {
  for (const Trigger& trigger : table.triggers) {
    if (!trigger.for_each_row || (trigger.old_table.empty() && trigger.new_table.empty())) continue;
    throw SqlError(SqlState::feature_not_supported, R"(trigger "{}" prevents table "{}" from becoming {})",
                   trigger.name, table.name, role)
        .detail("A parent's statements would leave rows out of its transition tables.");
  }
}

}  // namespace pgwisp::ddl
