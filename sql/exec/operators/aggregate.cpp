#include "sql/exec/operators/aggregate.h"

#include <algorithm>

#include "runtime/time_slice.h"
#include "sql/context/statement_context.h"
#include "sql/eval/key_table.h"
#include "sql/exec/operators/aggregate_state.h"
#include "sql/exec/operators/sort.h"
#include "sql/exec/rows/saved_rows.h"
#include "sql/exec/rows/sorter.h"

namespace pgwisp::exec {
namespace {

constexpr std::size_t aligned(std::size_t size) { return (size + 15) & ~std::size_t{15}; }

/// The start of a group's payload; the aggregates' states follow.
struct Group {
  const Datum* dependents;
  /// How many of the states have been constructed.
  std::size_t started;
};

/// One with DISTINCT or ORDER BY keeps its rows in a `RowList`, and runs when its group is given out.
struct CompiledAggregate {
  CompiledAggregate(const GroupCall& source, Scratch scratch, Compiler& compiler)
      : slot(source.slot), is_distinct(source.distinct), is_buffered(source.distinct || !source.order.empty()) {
    if (source.filter) filter = compiler.compile_condition({&source.filter, 1}, scratch);
    if (!is_buffered) {
      call = compiler.compile_call(source.function, source.arguments, source.result_type, source.collation, scratch);
      call.site->variadic_array = source.variadic_array;
      return;
    }
    call = compile_open_call(source, scratch, compiler);
    bound::ExprList values = exprs_of(source.order);
    values.insert(values.end(), source.arguments.begin(), source.arguments.end());
    buffered_row = compiler.compile_list(values, scratch);
    order_count = source.order.size();
    direct_count = source.direct_arguments.size();
    argument_count = source.arguments.size();
    orders = orders_of(source.order, compiler.context());
    if (is_distinct) std::ranges::copy(equality_keys(source.arguments, compiler.context()), std::back_inserter(orders));
    call.site->order = orders;
  }

  const AggregateOps& ops() const { return *call.function.aggregate; }
  std::size_t state_size() const { return aligned(is_buffered ? sizeof(RowList) : ops().state.size); }

  Slot slot;
  bool is_distinct;
  bool is_buffered;
  std::size_t offset = 0;
  Program filter;
  PlannedCall call;
  /// The sort keys, then the arguments.
  Program buffered_row;
  std::size_t order_count = 0;
  std::size_t direct_count = 0;
  std::size_t argument_count = 0;
  KeyOrders orders;
};

struct CompiledSet {
  Program keys;
  KeyOrders orders;
};

struct Aggregate final : Operator {
  Aggregate(OperatorPtr input, Grouping grouping) : Operator({std::move(input)}), grouping(std::move(grouping)) {}

  void prepare(Compiler& compiler) override;
  Cursor& make_cursor(Run& run) const override;

  Grouping grouping;
  Scratch scratch = 0;
  /// Puts the keys in their registers.
  Program keys;
  Program dependents;
  SlotList dependent_slots;
  std::vector<CompiledSet> sets;
  std::vector<CompiledAggregate> aggregates;
  std::size_t payload_size = aligned(sizeof(Group));
};

void Aggregate::prepare(Compiler& compiler) {
  scratch = compiler.new_scratch();
  keys = compiler.compile_computed(grouping.keys, scratch);
  dependents = compiler.compile_computed(grouping.dependents, scratch);
  for (const std::vector<int>& set : grouping.sets) {
    bound::ExprList members;
    members.reserve(set.size());
    for (const int key : set)
      members.push_back(bound::make_expr(bound::Register{grouping.keys[key].slot}, grouping.keys[key].expr->type));
    sets.push_back({compiler.compile_list(members, scratch), equality_keys(members, compiler.context())});
  }
  aggregates.reserve(grouping.aggregates.size());
  for (const GroupCall& call : grouping.aggregates) {
    CompiledAggregate& aggregate = aggregates.emplace_back(call, scratch, compiler);
    aggregate.offset = std::exchange(payload_size, payload_size + aggregate.state_size());
  }
  compiler.prepare_hidden(*inputs[0], compiler.mark());

  for (const Computed& dependent : grouping.dependents) dependent_slots.push_back(dependent.slot);
  for (const Slot slot : dependent_slots) compiler.define(slot);
  for (const Computed& key : grouping.keys) compiler.define(key.slot);
  for (const GroupCall& call : grouping.aggregates) compiler.define(call.slot);
  for (const Grouping::Mask& mask : grouping.masks) compiler.define(mask.slot);
}

class AggregateCursor final : public Cursor {
 public:
  AggregateCursor(const Aggregate& plan, Run& run)
      : plan_(plan),
        run_(run),
        input_(plan.inputs[0]->open(run)),
        scratch_(run.scratch(plan.scratch)),
        tables_(run.arena().make_array<eval::KeyTable*>(plan.sets.size())),
        groups_(run.arena().make_array<char*>(plan.sets.size())) {
    for (std::size_t set = 0; set < tables_.size(); ++set)
      tables_[set] = run.arena().make<eval::KeyTable>(plan.sets[set].orders, plan.payload_size);
  }
  AggregateCursor(const AggregateCursor&) = delete;
  AggregateCursor& operator=(const AggregateCursor&) = delete;
  ~AggregateCursor() { clear(); }

  void start() override {
    clear();
    for (std::size_t set = 0; set < tables_.size(); ++set) {
      if (plan_.sets[set].orders.empty()) groups_[set] = start_group(*tables_[set]->insert(nullptr).entry, nullptr);
    }
    input_.start();
    while (input_.next()) add_row();
    set_ = 0;
    entry_ = tables_[0]->first();
  }

  bool next() override {
    while (entry_ == nullptr) {
      if (++set_ == tables_.size()) return false;
      entry_ = tables_[set_]->first();
    }
    check_interrupts();
    scratch_.reset();
    eval::KeyTable::Entry& entry = *std::exchange(entry_, entry_->next);
    restore_keys(entry);
    for (const CompiledAggregate& aggregate : plan_.aggregates) {
      char* state = entry.payload() + aggregate.offset;
      run_[aggregate.slot] = aggregate.is_buffered
                                 ? run_buffered(aggregate, *reinterpret_cast<RowList*>(state))
                                 : aggregate.ops().result(state, run_.frame(aggregate.call.arguments.result));
    }
    return true;
  }

 private:
  char* start_group(eval::KeyTable::Entry& entry, const Datum* dependents) {
    Group& group = *new (entry.payload()) Group{dependents, 0};
    for (const CompiledAggregate& aggregate : plan_.aggregates) {
      if (aggregate.is_buffered) {
        new (entry.payload() + aggregate.offset) RowList;
      } else {
        aggregate.ops().start(entry.payload() + aggregate.offset);
      }
      ++group.started;
    }
    return entry.payload();
  }

  void find_groups() {
    run_.execute(plan_.keys);
    for (std::size_t set = 0; set < tables_.size(); ++set) {
      if (plan_.sets[set].orders.empty()) continue;
      const auto [entry, is_new] = tables_[set]->insert(&run_.evaluate(plan_.sets[set].keys));
      groups_[set] = is_new ? start_group(*entry, nullptr) : entry->payload();
      if (is_new && !plan_.dependent_slots.empty()) {
        run_.execute(plan_.dependents);
        entry->payload<Group>()->dependents = save_row(run_, plan_.dependent_slots, tables_[set]->arena());
      }
    }
  }

  void add_row() {
    scratch_.reset();
    if (!plan_.grouping.keys.empty()) find_groups();
    for (const CompiledAggregate& aggregate : plan_.aggregates) {
      if (!run_.execute(aggregate.filter)) continue;
      if (aggregate.is_buffered) {
        Arena& arena = tables_[0]->arena();
        const Datum* row =
            copy_row({&run_.evaluate(aggregate.buffered_row), aggregate.order_count + aggregate.argument_count}, arena);
        for (char* group : groups_) reinterpret_cast<RowList*>(group + aggregate.offset)->append(row, arena);
      } else {
        run_.execute(aggregate.call.arguments);
        for (char* group : groups_)
          aggregate.ops().add(group + aggregate.offset, run_.frame(aggregate.call.arguments.result));
      }
    }
  }

  void restore_keys(eval::KeyTable::Entry& entry) {
    const Grouping& grouping = plan_.grouping;
    const std::vector<int>& members = grouping.sets[set_];
    for (const Computed& key : grouping.keys) run_[key.slot] = Datum::null();
    for (std::size_t index = 0; index < members.size(); ++index)
      run_[grouping.keys[members[index]].slot] = entry.keys[index];
    if (const Datum* dependents = entry.payload<Group>()->dependents) {
      restore_row(run_, plan_.dependent_slots, dependents);
    } else {
      set_null(run_, plan_.dependent_slots);
    }
    for (const Grouping::Mask& mask : grouping.masks) {
      std::int64_t bits = 0;
      for (const int key : mask.keys) bits = bits << 1 | static_cast<int>(std::ranges::count(members, key) == 0);
      run_[mask.slot] = Datum::of_integer(bits);
    }
  }

  Datum run_buffered(const CompiledAggregate& aggregate, const RowList& rows) {
    Sorter sorter(aggregate.orders);
    for (const RowList::Link* link = rows.first; link != nullptr; link = link->next) sorter.add(link->row);
    sorter.sort();

    run_.execute(aggregate.call.arguments);
    CallFrame& frame = run_.frame(aggregate.call.arguments.result);
    AggregateState state(aggregate.ops(), scratch_);
    for (std::size_t position = 0; position < sorter.size(); ++position) {
      check_interrupts();
      if (aggregate.is_distinct && position > 0 && equal_keys(aggregate.orders, sorter[position - 1], sorter[position]))
        continue;
      std::copy_n(sorter[position] + aggregate.order_count, aggregate.argument_count, &frame[aggregate.direct_count]);
      state.add(frame);
    }
    return state.result(frame).copy(scratch_);
  }

  void clear() noexcept {
    for (std::size_t index = 0; index < plan_.aggregates.size(); ++index) {
      const CompiledAggregate& aggregate = plan_.aggregates[index];
      if (aggregate.is_buffered || aggregate.ops().state.destroy == nullptr) continue;
      for (const eval::KeyTable* table : tables_) {
        for (eval::KeyTable::Entry* entry = table->first(); entry != nullptr; entry = entry->next) {
          share_thread();
          if (index < entry->payload<Group>()->started)
            aggregate.ops().state.destroy(entry->payload() + aggregate.offset);
        }
      }
    }
    for (eval::KeyTable* table : tables_) table->clear();
  }

  const Aggregate& plan_;
  Run& run_;
  Cursor& input_;
  Arena& scratch_;
  std::span<eval::KeyTable*> tables_;
  /// For each set, the payload of the current row's group.
  std::span<char*> groups_;
  std::size_t set_ = 0;
  eval::KeyTable::Entry* entry_ = nullptr;
};

Cursor& Aggregate::make_cursor(Run& run) const { return *run.arena().make<AggregateCursor>(*this, run); }

}  // namespace

OperatorPtr make_aggregate(OperatorPtr input, Grouping grouping) {
  return std::make_shared<Aggregate>(std::move(input), std::move(grouping));
}

PlannedCall compile_open_call(const GroupCall& call, Scratch scratch, Compiler& compiler) {
  bound::ExprList arguments = call.direct_arguments;
  for (const bound::ExprPtr& argument : call.arguments)
    arguments.push_back(bound::make_constant(Datum::null(), argument->type));
  PlannedCall planned = compiler.compile_call(call.function, arguments, call.result_type, call.collation, scratch);
  planned.site->variadic_array = call.variadic_array;
  return planned;
}

}  // namespace pgwisp::exec
