#include <algorithm>
#include <array>

#include "sql/context/statement_context.h"
#include "sql/eval/kept_values.h"
#include "sql/eval/key_table.h"
#include "sql/exec/operators/join.h"
#include "sql/exec/rows/bucket_order.h"
#include "sql/exec/rows/saved_rows.h"

namespace pgwisp::exec {
namespace {

/// A row of the inner input. Its values follow it.
struct alignas(Datum) InnerRow {
  Datum* values() { return reinterpret_cast<Datum*>(this + 1); }

  InnerRow* next = nullptr;
  bool is_matched = false;
};

/// The rows with one key.
struct InnerRows {
  InnerRow* first = nullptr;
  InnerRow* last = nullptr;
};

struct HashJoin final : Operator {
  HashJoin(OperatorPtr outer, OperatorPtr inner, plan::node::HashJoin work)
      : Operator({std::move(outer), std::move(inner)}), work(std::move(work)) {}

  void prepare(Compiler& compiler) override {
    scratch = compiler.new_scratch();
    key_scratch = compiler.new_scratch();
    compile_condition(compiler);
    const Compiler::Mark mark = compiler.mark();
    outer_keys = compiler.compile_list(work.keys.outer, key_scratch);
    for (const bound::ValueType& key : work.keys.types)
      orders.emplace_back(key, bound::SortOrder(), compiler.context());
    const Compiler::Mark inner_mark = compiler.mark();
    inner_keys = compiler.compile_list(work.keys.inner, key_scratch);
    inner_registers = compiler.prepare(*inputs[1], mark, inner_mark);
    outer_carried = compiler.prepare(*inputs[0], mark).carried;
    saved = inner_kept.slots;
    saved.insert(saved.end(), inner_registers.carried.begin(), inner_registers.carried.end());
  }

  void compile_condition(Compiler& compiler) {
    const auto is_inner = [&](Slot slot) { return std::ranges::count(*work.inner_reads, slot) > 0; };
    const auto is_outer = [&](Slot slot) { return !is_inner(slot); };
    const std::array<eval::Keeping, 2> keepings{{{is_outer, outer_kept}, {is_inner, inner_kept}}};
    condition =
        compiler.compile_condition(work.conjuncts, scratch, std::span(keepings).first(work.inner_reads ? 2 : 0));
  }

  Cursor& make_cursor(Run& run) const override;

  bool keeps_unmatched_outer() const {
    return work.type == JoinType::left || work.type == JoinType::full || work.type == JoinType::anti;
  }
  bool keeps_unmatched_inner() const { return work.type == JoinType::right || work.type == JoinType::full; }
  bool stops_at_first_match() const { return work.type == JoinType::semi || work.type == JoinType::anti; }

  plan::node::HashJoin work;
  KeyOrders orders;
  Scratch scratch = 0;
  Scratch key_scratch = 0;
  Program condition;
  Program outer_keys;
  Program inner_keys;
  /// The parts of the condition that read one input alone.
  eval::KeptValues outer_kept;
  eval::KeptValues inner_kept;
  InputRegisters inner_registers;
  SlotList outer_carried;
  /// What an inner row has: the slots of `inner_kept`, and then the carried registers.
  SlotList saved;
};

class HashJoinCursor final : public Cursor {
 public:
  HashJoinCursor(const HashJoin& plan, Run& run)
      : plan_(plan),
        run_(run),
        outer_(plan.inputs[0]->open(run)),
        inner_(plan.inputs[1]->open(run)),
        table_(plan.orders, sizeof(InnerRows)),
        outer_values_(plan.inner_registers.outer) {}

  void start() override {
    if (outer_values_.have_changed(run_) || plan_.keeps_unmatched_inner()) is_built_ = false;
    is_outer_done_ = false;
    next_ = nullptr;
    outer_.start();
  }

  bool next() override {
    if (is_outer_done_) return next_unmatched();
    if (next_match()) return true;
    while (outer_.next()) {
      find_candidates();
      if (next_match()) {
        if (plan_.stops_at_first_match()) next_ = nullptr;
        if (plan_.work.type != JoinType::anti) return true;
      } else if (plan_.keeps_unmatched_outer()) {
        set_null(run_, plan_.inner_registers.carried);
        return true;
      }
    }
    if (!plan_.keeps_unmatched_inner()) return false;
    if (!is_built_) build();
    is_outer_done_ = true;
    if (plan_.work.buckets > 0) sort_by_buckets();
    entry_ = table_.first();
    return next_unmatched();
  }

 private:
  void find_candidates() {
    if (!is_built_) build();
    plan_.outer_kept.forget(run_);
    if (!plan_.outer_keys.steps.empty()) run_.scratch(plan_.key_scratch).reset();
    const Datum* keys = &run_.evaluate(plan_.outer_keys);
    eval::KeyTable::Entry* entry = has_null(keys, plan_.orders.size()) ? nullptr : table_.find(keys);
    next_ = entry == nullptr ? nullptr : entry->payload<InnerRows>()->first;
  }

  bool next_match() {
    while (next_ != nullptr) {
      check_interrupts();
      InnerRow& row = *std::exchange(next_, next_->next);
      restore_row(run_, plan_.saved, row.values());
      if (!plan_.condition.steps.empty() && !satisfies_condition(row)) continue;
      if (plan_.keeps_unmatched_inner()) row.is_matched = true;
      return true;
    }
    return false;
  }

  bool satisfies_condition(InnerRow& row) {
    run_.scratch(plan_.scratch).reset();
    const bool holds = run_.execute(plan_.condition);
    Datum* value = row.values();
    for (const Slot slot : plan_.inner_kept.slots) *value++ = run_[slot];
    return holds;
  }

  void build() {
    table_.clear();
    plan_.inner_kept.forget(run_);
    ++run_.work.tables_built;
    for (inner_.start(); inner_.next();) {
      run_.scratch(plan_.key_scratch).reset();
      const Datum* keys = &run_.evaluate(plan_.inner_keys);
      if (has_null(keys, plan_.orders.size()) && !plan_.keeps_unmatched_inner()) continue;
      const auto [entry, is_new] = table_.insert(keys);
      if (is_new) new (entry->payload()) InnerRows;
      if (is_new || !plan_.stops_at_first_match() || !plan_.work.conjuncts.empty())
        add_row(*entry->payload<InnerRows>());
    }
    is_built_ = true;
  }

  void add_row(InnerRows& rows) {
    Arena& arena = table_.arena();
    auto* row = new (arena.allocate_aligned(sizeof(InnerRow) + plan_.saved.size() * sizeof(Datum))) InnerRow;
    for (Datum* kept = row->values(); const Slot slot : plan_.saved) {
      const Datum value = run_[slot];
      assert_set(value);
      new (kept++) Datum(value.borrows() ? value.copy(arena) : value);
    }
    if (plan_.work.buckets > 0) {
      row->next = std::exchange(rows.first, row);
    } else {
      (rows.last == nullptr ? rows.first : rows.last->next) = row;
      rows.last = row;
    }
  }

  /// Gives the entries each other's rows, so that those come by bucket.
  void sort_by_buckets() {
    std::vector<std::pair<std::uint32_t, InnerRows>> lists;
    for (eval::KeyTable::Entry* entry = table_.first(); entry != nullptr; entry = entry->next) {
      check_interrupts();
      const std::uint32_t hash = postgres_hash(plan_.orders, entry->keys).value_or(0);
      lists.emplace_back(hash % static_cast<std::uint32_t>(plan_.work.buckets), *entry->payload<InnerRows>());
    }
    std::ranges::stable_sort(lists, std::greater(), [](const auto& list) { return list.first; });
    for (eval::KeyTable::Entry* entry = table_.first(); entry != nullptr; entry = entry->next) {
      *entry->payload<InnerRows>() = lists.back().second;
      lists.pop_back();
    }
  }

  bool next_unmatched() {
    while (true) {
      check_interrupts();
      if (next_ == nullptr) {
        if (entry_ == nullptr) return false;
        next_ = std::exchange(entry_, entry_->next)->payload<InnerRows>()->first;
      }
      InnerRow& row = *std::exchange(next_, next_->next);
      if (row.is_matched) continue;
      restore_row(run_, plan_.saved, row.values());
      set_null(run_, plan_.outer_carried);
      return true;
    }
  }

  const HashJoin& plan_;
  Run& run_;
  Cursor& outer_;
  Cursor& inner_;
  eval::KeyTable table_;
  OuterValues outer_values_;
  bool is_built_ = false;
  bool is_outer_done_ = false;
  /// The next candidate for the current outer row.
  InnerRow* next_ = nullptr;
  /// The next one to search for unmatched rows.
  eval::KeyTable::Entry* entry_ = nullptr;
};

Cursor& HashJoin::make_cursor(Run& run) const { return *run.arena().make<HashJoinCursor>(*this, run); }

}  // namespace

OperatorPtr make_hash_join(OperatorPtr outer, OperatorPtr inner, plan::node::HashJoin work) {
  return std::make_shared<HashJoin>(std::move(outer), std::move(inner), std::move(work));
}

}  // namespace pgwisp::exec
