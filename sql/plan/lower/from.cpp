#include <algorithm>

#include "base/sql_error.h"
#include "catalog/objects/relation.h"
#include "catalog/operator_classes.h"
#include "catalog/transaction.h"
#include "sql/context/statement_context.h"
#include "sql/plan/estimates.h"
#include "sql/plan/expression_facts.h"
#include "sql/plan/key_methods.h"
#include "sql/plan/lower/sample.h"
#include "sql/plan/lower/scope.h"
#include "sql/plan/nodes/pruning.h"
#include "sql/plan/pruned_path.h"

namespace pgwisp::plan {
namespace {

std::shared_ptr<const Pruning> with_changes(Pruning pruning, const bound::Query& query) {
  const auto has = [&](bound::Command command) {
    return query.command == command ||
           std::ranges::count(query.modification->merge_actions, command, &bound::MergeAction::command) != 0;
  };
  pruning.updates = has(bound::Command::update);
  pruning.deletes = has(bound::Command::delete_rows);
  return std::make_shared<const Pruning>(std::move(pruning));
}

constexpr double rows_of_a_function = 100;

ExprPtr true_expr() { return bound::make_constant(Datum::of_bool(true), {oid::boolean}); }

void append(ExprList& list, const ExprList& more) { list.insert(list.end(), more.begin(), more.end()); }

SourceBinding binding_of(const Columns& columns) {
  SourceBinding binding{.columns = columns.exprs()};
  for (ExprPtr& column : binding.columns) {
    if (column->type.oid == oid::none) column = nullptr;
  }
  return binding;
}

/// Whether PostgreSQL could hash on one of the conjuncts, or merge on all that are not constant.
bool has_full_join_method(const ExprList& conjuncts, const UnequalFullJoin& sides, const Planner& planner) {
  const auto reads_left = [&](const ExprPtr& operand) { return reads_any(*operand, sides.first, sides.right_first); };
  const auto reads_right = [&](const ExprPtr& operand) { return reads_any(*operand, sides.right_first, sides.end); };
  const catalog::Transaction& catalog = planner.context.catalog();
  bool can_merge = true;
  for (const ExprPtr& conjunct : conjuncts) {
    if (!reads_left(conjunct) && !reads_right(conjunct)) {
      const auto* constant = conjunct->as<bound::Constant>();
      if (constant != nullptr && !constant->value.get().is_true()) return true;
      can_merge = can_merge && (constant != nullptr || awaits_values(conjunct, planner));
      continue;
    }
    const auto* call = conjunct->as<bound::Call>();
    const ExprList& operands = conjunct->args;
    const auto* test = call != nullptr ? catalog.find<catalog::Operator>(call->operator_oid) : nullptr;
    const bool compares_sides = test != nullptr && std::ranges::count_if(operands, reads_left) == 1 &&
                                std::ranges::count_if(operands, reads_right) == 1 &&
                                reads_left(operands[0]) != reads_right(operands[0]) && !is_volatile(*conjunct, planner);
    if (compares_sides && test->hashes && is_hashable(catalog, operands[0]->type.oid)) return true;
    can_merge = can_merge && compares_sides && test->merges && is_sortable(catalog, operands[0]->type.oid);
  }
  return can_merge;
}

}  // namespace

SourceBinding Scope::table_binding(const TableRegisters& table) {
  std::vector<bound::ValueType> types(table.column_count);
  std::ranges::transform(table.relation->columns, types.begin(), &catalog::Column::type);
  SourceBinding binding = binding_of({table.first, std::move(types)});
  binding.presence = register_expr(table.row_id(), {oid::int8});
  binding.table = table;
  return binding;
}

void Scope::lower_from(const bound::RowLock* lock) {
  outer_lock_ = lock;
  lower_common_tables();
  if (query_.set_operation) {
    lower_set_operation();
    return;
  }
  for (const bound::FromItem& item : query_.from) lower_from_item(item, block_.from, false);
  if (query_.from.empty()) {
    const Slot none = planner_.next_register();
    block_.from.items.push_back({.source = Path{single_row()}, .first = none, .end = none});
  }
  if (query_.where) lower_where(query_.where, block_.from);
}

void Scope::lower_from_item(const bound::FromItem& item, JoinGroup& group, bool is_nullable) {
  check_stack_depth();
  if (item.source >= 0) {
    lower_source(item.source, group, is_nullable);
    return;
  }
  std::vector<JoinItem> nullable_sides;
  for (const bound::JoinKind keeps_side : {bound::JoinKind::left, bound::JoinKind::right}) {
    const bound::FromItem& side = item.sides[keeps_side == bound::JoinKind::left ? 0 : 1];
    if (item.kind == bound::JoinKind::inner || item.kind == keeps_side) {
      lower_from_item(side, group, is_nullable);
    } else {
      nullable_sides.push_back(lower_as_unit(side));
    }
  }
  ExprList conjuncts = lower_conjuncts(item.condition);
  if (nullable_sides.empty()) {
    append(group.conjuncts, conjuncts);
  } else if (nullable_sides.size() == 1) {
    JoinItem& joined = group.items.emplace_back(std::move(nullable_sides[0]));
    joined.type = JoinType::left;
    joined.condition = std::move(conjuncts);
  } else {
    const JoinItem& left = nullable_sides[0];
    const JoinItem& right = nullable_sides[1];
    JoinItem joined{.first = left.first, .end = right.end, .lateral = left.lateral};
    joined.lateral.insert(joined.lateral.end(), right.lateral.begin(), right.lateral.end());
    for (const ExprPtr& conjunct : conjuncts) collect_registers(*conjunct, joined.lateral);
    std::erase_if(joined.lateral, [&](Slot slot) { return slot >= joined.first; });
    if (!has_full_join_method(conjuncts, {left.first, right.first, right.end}, planner_))
      planner_.unequal_full_joins.push_back({left.first, right.first, right.end});
    joined.source = FullJoinSource{std::get<JoinGroupPtr>(left.source), std::get<JoinGroupPtr>(right.source),
                                   std::move(conjuncts), right.first};
    group.items.push_back(std::move(joined));
  }
}

JoinItem Scope::lower_as_unit(const bound::FromItem& item) {
  const Slot first = planner_.next_register();
  JoinGroup group{.first_own_register = block_.from.first_own_register};
  lower_from_item(item, group, true);
  return unit_of(std::move(group), first);
}

JoinItem Scope::unit_of(JoinGroup group, Slot first) const {
  SlotList lateral;
  for (const JoinItem& item : group.items) {
    lateral.insert(lateral.end(), item.lateral.begin(), item.lateral.end());
    for (const ExprPtr& conjunct : item.condition) collect_registers(*conjunct, lateral);
  }
  for (const ExprPtr& conjunct : group.conjuncts) collect_registers(*conjunct, lateral);
  std::erase_if(lateral, [&](Slot slot) { return slot >= first; });
  eval::sort_and_merge(lateral);
  return {.source = std::make_shared<const JoinGroup>(std::move(group)),
          .first = first,
          .end = planner_.next_register(),
          .lateral = std::move(lateral)};
}

std::optional<bound::RowLock> Scope::lock_on(int index) const {
  std::optional<bound::RowLock> strongest;
  if (outer_lock_ != nullptr) strongest = *outer_lock_;
  for (const bound::RowLock& lock : query_.row_locks) {
    if (lock.source != index) continue;
    const bound::RowLock other = strongest.value_or(lock);
    strongest = {index, std::max(lock.strength, other.strength), std::max(lock.wait, other.wait)};
  }
  return strongest;
}

void Scope::lower_source(int index, JoinGroup& group, bool is_nullable) {
  const bound::Source& source = query_.sources[index];
  const auto add_query = [&](const bound::Query& query, Scope* parent, const std::optional<bound::RowLock>& lock) {
    const Slot first = planner_.next_register();
    const std::size_t mark = planner_.reads.size();
    sources_[index] =
        add_block(Scope(planner_, query, parent).lower_query(lock ? &*lock : nullptr), group, is_nullable, first, mark);
  };
  const auto* reference = std::get_if<bound::CommonTableSource>(&source.what);
  if (const auto* subquery = std::get_if<bound::SubquerySource>(&source.what)) {
    add_query(*subquery->query, this, lock_on(index));
  } else if (reference != nullptr && outer(reference->levels_up).common_tables_[reference->index].is_inlined) {
    Scope& owner = outer(reference->levels_up);
    add_query(*owner.query_.common_tables[reference->index].query, &owner, std::nullopt);
  } else if (const auto* named = std::get_if<bound::RelationSource>(&source.what)) {
    lower_security_levels(index, named->security_levels, group, is_nullable);
  } else {
    const Slot first = planner_.next_register();
    const std::size_t mark = planner_.reads.size();
    std::optional<Block> body = inline_set(source);
    sources_[index] = body ? add_block(std::move(*body), group, is_nullable, first, mark)
                           : add_ready_source(source, group, is_nullable);
  }
}

// Each level is a barrier around the relation and the levels below it.
void Scope::lower_security_levels(int index, std::span<const ExprPtr> levels, JoinGroup& group, bool is_nullable) {
  if (levels.empty()) return lower_relation(index, group, is_nullable);
  check_stack_depth();
  const Slot first = planner_.next_register();
  JoinGroup behind{.first_own_register = block_.from.first_own_register};
  lower_security_levels(index, levels.first(levels.size() - 1), behind, is_nullable);
  lower_where(levels.back(), behind);
  group.items.emplace_back(unit_of(std::move(behind), first)).is_barrier = true;
}

void Scope::lower_relation(int index, JoinGroup& group, bool is_nullable) {
  const auto& named = std::get<bound::RelationSource>(query_.sources[index].what);
  const catalog::Relation& relation = planner_.open_relation(named.relation, use_of(index));
  if (named.expansion == nullptr) {
    PGWISP_ASSERT(relation.kind != catalog::RelationKind::view || !relation.query, "the rewrite stage expands views");
    sources_[index] = add_table(relation, index, group);
    sources_[index].is_present = !is_nullable;
    if (named.sample) {
      const ExprList arguments = lower(sample_arguments(*named.sample));
      group.conjuncts.push_back(sample_condition(*named.sample, *sources_[index].table, arguments));
    }
    return;
  }
  const Slot first = planner_.next_register();
  const std::size_t mark = planner_.reads.size();
  const std::optional<bound::RowLock> lock = lock_on(index);
  Block block = Scope(planner_, *named.expansion, nullptr).lower_query(lock ? &*lock : nullptr);
  sources_[index] = add_block(std::move(block), group, is_nullable, first, mark, named.is_barrier);
}

RelationUse Scope::use_of(int index) const {
  if (query_.modification && query_.modification->target == index) return RelationUse::write;
  return lock_on(index) ? RelationUse::lock_rows : RelationUse::read;
}

SourceBinding Scope::add_table(const catalog::Relation& relation, int index, JoinGroup& group) {
  const bool only = std::get<bound::RelationSource>(query_.sources[index].what).only;
  TableRegisters table = planner_.new_table(
      planner_.open_stores(relation, only ? catalog::Reach::routed : catalog::Reach::whole, use_of(index)));
  // It has no rows of its own, but a MERGE into it still inserts into its partitions.
  if (only && relation.is_partitioned())
    group.conjuncts.push_back(bound::make_constant(Datum::of_bool(false), {oid::boolean}));
  table.pruning = first_pruning(table, use_of(index), only, planner_);
  if (table.pruning != nullptr && use_of(index) == RelationUse::write)
    table.pruning = with_changes(*table.pruning, query_);
  name_source(query_.sources[index], table.first);
  estimate_columns(table, planner_);
  group.items.push_back({.source = table, .first = table.first, .end = planner_.next_register()});
  if (const std::optional<bound::RowLock> lock = lock_on(index)) {
    block_.locks.push_back({table, lock->strength, lock->wait});
    planner_.writes = true;
  }
  return table_binding(table);
}

// Under an outer join a subquery keeps its own registers, since its outputs must be able to turn NULL.
SourceBinding Scope::add_block(Block block, JoinGroup& group, bool is_nullable, Slot first, std::size_t mark,
                               bool is_barrier) {
  if (!is_nullable && !is_barrier && block.is_simple()) {
    std::ranges::move(block.from.items, std::back_inserter(group.items));
    append(group.conjuncts, block.from.conjuncts);
    return {.columns = std::move(block.outputs)};
  }
  if (is_nullable) block.outputs.push_back(true_expr());
  const Columns columns = planner_.new_columns(types_of(block.outputs));
  estimate_outputs(block, columns, planner_);
  group.items.push_back({.source = BlockSource{std::make_shared<const Block>(std::move(block)), columns},
                         .first = first,
                         .end = planner_.next_register(),
                         .lateral = planner_.reads_since(mark, first),
                         .is_barrier = is_barrier});
  SourceBinding binding = binding_of(columns);
  if (is_nullable) {
    binding.presence = binding.columns.back();
    binding.columns.pop_back();
  }
  return binding;
}

SourceBinding Scope::add_ready_source(const bound::Source& source, JoinGroup& group, bool is_nullable) {
  const std::size_t mark = planner_.reads.size();
  std::vector<bound::ValueType> types(source.columns.size());
  std::ranges::transform(source.columns, types.begin(), &bound::SourceColumn::type);
  const Columns columns = planner_.new_columns(std::move(types));
  name_source(source, columns.first);
  Path path;
  if (const auto* functions = std::get_if<bound::FunctionSource>(&source.what)) {
    path = function_path(*functions, source, columns);
  } else if (const auto* values = std::get_if<bound::ValuesSource>(&source.what)) {
    std::vector<ExprList> rows(values->rows.size());
    std::ranges::transform(values->rows, rows.begin(), [&](const ExprList& row) { return lower(row); });
    const auto count = static_cast<double>(rows.size());
    path = costed(make_node(node::Values{std::move(rows), columns}), count, count);
  } else if (const auto* transition = std::get_if<bound::TransitionSource>(&source.what)) {
    path = costed(make_node(node::TransitionScan{*transition, columns}), rows_of_a_function, rows_of_a_function);
  } else {
    path = common_table_path(std::get<bound::CommonTableSource>(source.what), columns);
  }
  SourceBinding binding = binding_of(columns);
  if (is_nullable) {
    binding.presence = planner_.new_register({oid::boolean});
    path.root = make_node(node::Project{{{register_of(*binding.presence), true_expr()}}}, {path.root});
  }
  group.items.push_back({.source = std::move(path),
                         .first = columns.first,
                         .end = planner_.next_register(),
                         .lateral = planner_.reads_since(mark, columns.first)});
  return binding;
}

Path Scope::function_path(const bound::FunctionSource& functions, const bound::Source& source, const Columns& columns) {
  std::vector<SetItem> items;
  int column = 0;
  for (const bound::FunctionSource::Item& written : functions.items) {
    SetItem& item = items.emplace_back();
    item.expr = written.expr->is<bound::Call>() ? lower_operands(*written.expr) : lower(written.expr);
    item.is_composite = written.is_composite;
    item.columns.first = columns.first + column;
    for (const int end = column + written.column_count; column < end; ++column) {
      item.columns.types.push_back(source.columns[column].type);
      item.names.push_back(source.columns[column].name);
    }
  }
  return costed(
      make_node(node::FunctionScan{std::move(items), functions.with_ordinality ? columns.first + column : -1}),
      rows_of_a_function, rows_of_a_function);
}

BlockPtr Scope::lower_set_operand(int side) {
  Block block = Scope(planner_, *std::get<bound::SubquerySource>(query_.sources[side].what).query, this).lower_query();
  sources_[side] = {.columns = block.outputs};
  block.outputs = lower(side == 0 ? query_.set_operation->left_columns : query_.set_operation->right_columns);
  return std::make_shared<const Block>(std::move(block));
}

void Scope::lower_set_operation() {
  const Slot first = planner_.next_register();
  const std::size_t mark = planner_.reads.size();
  const bound::SetOperation& operation = *query_.set_operation;
  SetOperationSource source{operation.kind, operation.all, lower_set_operand(0), lower_set_operand(1),
                            planner_.new_columns(types_of(operation.left_columns))};
  sources_[0] = binding_of(source.columns);
  block_.from.items.push_back({.source = std::move(source),
                               .first = first,
                               .end = planner_.next_register(),
                               .lateral = planner_.reads_since(mark, first)});
}

}  // namespace pgwisp::plan
