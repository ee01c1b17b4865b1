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
  bool needs_destroying() const { return !is_buffered && ops().state.destroy != nullptr; }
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
  Aggregate(OperatorPtr input, Grouping grouping, bool is_sorted)
      : Operator({std::move(input)}), grouping(std::move(grouping)), is_sorted(is_sorted) {}

  void prepare(Compiler& compiler) override;
  Cursor& make_cursor(Run& run) const override;

  Grouping grouping;
  bool is_sorted;
  bool only_counts_rows = false;
  Scratch scratch = 0;
  /// Puts the keys in their registers.
  Program keys;
  SlotList key_slots;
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
  only_counts_rows = grouping.keys.empty() && grouping.dependents.empty() && grouping.masks.empty() && sets.size() == 1;
  aggregates.reserve(grouping.aggregates.size());
  for (const GroupCall& call : grouping.aggregates) {
    CompiledAggregate& aggregate = aggregates.emplace_back(call, scratch, compiler);
    aggregate.offset = std::exchange(payload_size, payload_size + aggregate.state_size());
    only_counts_rows = only_counts_rows && aggregate.call.function.intrinsic == Intrinsic::count &&
                       call.arguments.empty() && !call.filter && !aggregate.is_buffered;
  }
  compiler.prepare_hidden(*inputs[0], compiler.mark());

  for (const Computed& dependent : grouping.dependents) dependent_slots.push_back(dependent.slot);
  for (const Slot slot : dependent_slots) compiler.define(slot);
  for (const Computed& key : grouping.keys) compiler.define(key_slots.emplace_back(key.slot));
  for (const GroupCall& call : grouping.aggregates) compiler.define(call.slot);
  for (const Grouping::Mask& mask : grouping.masks) compiler.define(mask.slot);
}

/// What both ways of finding groups do with them. A group is a payload of the plan's size.
class GroupingCursor : public Cursor {
 public:
  GroupingCursor(const GroupingCursor&) = delete;
  GroupingCursor& operator=(const GroupingCursor&) = delete;

 protected:
  GroupingCursor(const Aggregate& plan, Run& run)
      : plan_(plan), run_(run), input_(plan.inputs[0]->open(run)), scratch_(run.scratch(plan.scratch)) {}
  ~GroupingCursor() = default;

  char* start_group(char* payload) {
    Group& group = *new (payload) Group{nullptr, 0};
    for (const CompiledAggregate& aggregate : plan_.aggregates) {
      if (aggregate.is_buffered) {
        new (payload + aggregate.offset) RowList;
      } else {
        aggregate.ops().start(payload + aggregate.offset);
      }
      ++group.started;
    }
    return payload;
  }

  void keep_dependents(char* payload, Arena& arena) {
    if (plan_.dependent_slots.empty()) return;
    run_.execute(plan_.dependents);
    reinterpret_cast<Group*>(payload)->dependents = save_row(run_, plan_.dependent_slots, arena);
  }

  [[gnu::always_inline]] void add_row(std::span<char* const> groups, Arena& arena) {
    for (const CompiledAggregate& aggregate : plan_.aggregates) {
      if (!run_.execute(aggregate.filter)) continue;
      if (aggregate.is_buffered) {
        const Datum* row =
            copy_row({&run_.evaluate(aggregate.buffered_row), aggregate.order_count + aggregate.argument_count}, arena);
        for (char* group : groups) reinterpret_cast<RowList*>(group + aggregate.offset)->append(row, arena);
      } else {
        run_.execute(aggregate.call.arguments);
        for (char* group : groups)
          aggregate.ops().add(group + aggregate.offset, run_.frame(aggregate.call.arguments.result));
      }
    }
  }

  /// `keys` are those of the set.
  void give_group(std::size_t set, const Datum* keys, char* payload) {
    restore_keys(set, keys, *reinterpret_cast<Group*>(payload));
    for (const CompiledAggregate& aggregate : plan_.aggregates) {
      char* state = payload + aggregate.offset;
      run_[aggregate.slot] = aggregate.is_buffered
                                 ? run_buffered(aggregate, *reinterpret_cast<RowList*>(state))
                                 : aggregate.ops().result(state, run_.frame(aggregate.call.arguments.result));
    }
  }

  void destroy_group(char* payload) noexcept {
    const std::size_t started = reinterpret_cast<Group*>(payload)->started;
    for (const CompiledAggregate& aggregate : std::span(plan_.aggregates).first(started)) {
      if (aggregate.needs_destroying()) aggregate.ops().state.destroy(payload + aggregate.offset);
    }
  }

  const Aggregate& plan_;
  Run& run_;
  Cursor& input_;
  Arena& scratch_;

 private:
  void restore_keys(std::size_t set, const Datum* keys, const Group& group) {
    const Grouping& grouping = plan_.grouping;
    const std::vector<int>& members = grouping.sets[set];
    for (const Computed& key : grouping.keys) run_[key.slot] = Datum::null();
    for (std::size_t index = 0; index < members.size(); ++index) run_[grouping.keys[members[index]].slot] = keys[index];
    if (const Datum* dependents = group.dependents) {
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
    if (!aggregate.call.function.takes_unsorted_rows) sorter.sort();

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
};

class HashedGroupsCursor final : public GroupingCursor {
 public:
  HashedGroupsCursor(const Aggregate& plan, Run& run)
      : GroupingCursor(plan, run),
        tables_(run.arena().make_array<eval::KeyTable*>(plan.sets.size())),
        groups_(run.arena().make_array<char*>(plan.sets.size())) {
    for (std::size_t set = 0; set < tables_.size(); ++set)
      tables_[set] = run.arena().make<eval::KeyTable>(plan.sets[set].orders, plan.payload_size);
  }
  ~HashedGroupsCursor() { clear(); }

  void start() override {
    clear();
    for (std::size_t set = 0; set < tables_.size(); ++set) {
      if (plan_.sets[set].orders.empty()) groups_[set] = start_group(tables_[set]->insert(nullptr).entry->payload());
    }
    for (input_.start(); input_.next();) {
      scratch_.reset();
      if (!plan_.grouping.keys.empty()) find_groups();
      add_row(groups_, tables_[0]->arena());
    }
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
    give_group(set_, entry.keys, entry.payload());
    return true;
  }

 private:
  void find_groups() {
    run_.execute(plan_.keys);
    for (std::size_t set = 0; set < tables_.size(); ++set) {
      if (plan_.sets[set].orders.empty()) continue;
      const auto [entry, is_new] = tables_[set]->insert(&run_.evaluate(plan_.sets[set].keys));
      groups_[set] = entry->payload();
      if (is_new) keep_dependents(start_group(groups_[set]), tables_[set]->arena());
    }
  }

  void clear() noexcept {
    const bool has_states = std::ranges::any_of(plan_.aggregates, &CompiledAggregate::needs_destroying);
    for (eval::KeyTable* table : tables_) {
      for (eval::KeyTable::Entry* entry = table->first(); has_states && entry != nullptr; entry = entry->next) {
        share_thread();
        destroy_group(entry->payload());
      }
      table->clear();
    }
  }

  std::span<eval::KeyTable*> tables_;
  /// For each set, the payload of the current row's group.
  std::span<char*> groups_;
  std::size_t set_ = 0;
  eval::KeyTable::Entry* entry_ = nullptr;
};

/// Keeps one group at a time. The keys of the row that ended it stay in the scratch until the next one begins.
class SortedGroupsCursor final : public GroupingCursor {
 public:
  SortedGroupsCursor(const Aggregate& plan, Run& run) : GroupingCursor(plan, run), next_keys_(run, plan.key_slots) {}
  ~SortedGroupsCursor() { end_group(); }

  void start() override {
    input_.start();
    read_row();
    next_keys_.hold();
  }

  bool next() override {
    end_group();
    if (!has_row_) return false;
    const CompiledSet& set = plan_.sets[0];
    next_keys_.put_back();
    const Datum* keys = copy_row({&run_.evaluate(set.keys), set.orders.size()}, arena_);
    group_ = static_cast<char*>(arena_.allocate_aligned(plan_.payload_size));
    keep_dependents(start_group(group_), arena_);
    do add_row({&group_, 1}, arena_);
    while (read_row() && equal_keys(set.orders, keys, &run_.evaluate(set.keys)));
    next_keys_.hold();
    give_group(0, keys, group_);
    return true;
  }

 private:
  bool read_row() {
    has_row_ = input_.next();
    if (!has_row_) return false;
    scratch_.reset();
    run_.execute(plan_.keys);
    return true;
  }

  void end_group() noexcept {
    if (group_ != nullptr) destroy_group(std::exchange(group_, nullptr));
    arena_.reset();
  }

  HeldRegisters next_keys_;
  Arena arena_;
  char* group_ = nullptr;
  bool has_row_ = false;
};

/// For a query that has no groups, and no aggregate but `count(*)`.
class RowCountCursor final : public Cursor {
 public:
  RowCountCursor(const Aggregate& plan, Run& run) : plan_(plan), run_(run), input_(plan.inputs[0]->open(run)) {}

  void start() override {
    input_.start();
    count_ = static_cast<std::int64_t>(input_.count_rest());
  }

  bool next() override {
    if (count_ < 0) return false;
    for (const CompiledAggregate& aggregate : plan_.aggregates) run_[aggregate.slot] = Datum::of_integer(count_);
    count_ = -1;
    return true;
  }

 private:
  const Aggregate& plan_;
  Run& run_;
  Cursor& input_;
  /// -1 once the row has been given.
  std::int64_t count_ = -1;
};

Cursor& Aggregate::make_cursor(Run& run) const {
  if (only_counts_rows) return *run.arena().make<RowCountCursor>(*this, run);
  if (is_sorted) return *run.arena().make<SortedGroupsCursor>(*this, run);
  return *run.arena().make<HashedGroupsCursor>(*this, run);
}

}  // namespace

OperatorPtr make_aggregate(OperatorPtr input, Grouping grouping, bool is_sorted) {
  return std::make_shared<Aggregate>(std::move(input), std::move(grouping), is_sorted);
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
