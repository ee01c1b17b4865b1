#include "sql/exec/operators/join.h"

#include "sql/context/statement_context.h"
#include "sql/eval/key_table.h"
#include "sql/exec/rows/saved_rows.h"

namespace pgwisp::exec {
namespace {

struct Join : Operator {
  Join(JoinType type, OperatorPtr outer, OperatorPtr inner, bound::ExprList conjuncts)
      : Operator({std::move(outer), std::move(inner)}), type(type), conjuncts(std::move(conjuncts)) {}

  bool keeps_unmatched_outer() const {
    return type == JoinType::left || type == JoinType::full || type == JoinType::anti;
  }
  bool keeps_unmatched_inner() const { return type == JoinType::right || type == JoinType::full; }
  bool stops_at_first_match() const { return type == JoinType::semi || type == JoinType::anti; }

  JoinType type;
  bound::ExprList conjuncts;
  Scratch scratch = 0;
  Program condition;
  InputRegisters inner_registers;
};

/// The loop that all joins share. `Matches` gives the candidates for the current outer row.
template <class Matches>
class JoinCursor : public Cursor {
  friend Matches;

  JoinCursor(const Join& plan, Run& run)
      : run_(run),
        outer_(plan.inputs[0]->open(run)),
        inner_(plan.inputs[1]->open(run)),
        plan_(plan),
        scratch_(run.scratch(plan.scratch)) {}

 public:
  void start() override {
    has_outer_row_ = false;
    outer_.start();
  }

  bool next() override {
    auto& matches = static_cast<Matches&>(*this);
    while (true) {
      if (!has_outer_row_) {
        if (!outer_.next()) return false;
        matches.find_candidates();
        has_outer_row_ = true;
        has_matched_ = false;
      }
      if (next_match(matches)) {
        has_matched_ = true;
        has_outer_row_ = !plan_.stops_at_first_match();
        if (plan_.type != JoinType::anti) return true;
        continue;
      }
      has_outer_row_ = false;
      if (!has_matched_ && plan_.keeps_unmatched_outer()) {
        set_null(run_, plan_.inner_registers.carried);
        return true;
      }
    }
  }

 protected:
  ~JoinCursor() = default;

  Run& run_;
  Cursor& outer_;
  Cursor& inner_;

 private:
  bool next_match(Matches& matches) {
    while (matches.next_candidate()) {
      scratch_.reset();
      if (run_.execute(plan_.condition)) {
        matches.note_match();
        return true;
      }
    }
    return false;
  }

  const Join& plan_;
  Arena& scratch_;
  bool has_outer_row_ = false;
  bool has_matched_ = false;
};

struct NestedLoop final : Join {
  struct State final : JoinCursor<State> {
    State(const Join& plan, Run& run) : JoinCursor(plan, run) {}
    void find_candidates() { inner_.start(); }
    bool next_candidate() { return inner_.next(); }
    void note_match() {}
  };

  using Join::Join;

  void prepare(Compiler& compiler) override {
    const Compiler::Mark mark = compiler.mark();
    scratch = compiler.new_scratch();
    condition = compiler.compile_condition(conjuncts, scratch);
    inner_registers = compiler.prepare(*inputs[1], mark);
    compiler.prepare(*inputs[0]);
  }
  Cursor& make_cursor(Run& run) const override { return *run.arena().make<State>(*this, run); }
};

struct HashJoin final : Join {
  class State final : public JoinCursor<State> {
   public:
    State(const HashJoin& plan, Run& run)
        : JoinCursor(plan, run),
          plan_(plan),
          table_(plan.orders, sizeof(RowList)),
          outer_values_(plan.inner_registers.outer) {}

    void start() override {
      if (outer_values_.have_changed(run_) || plan_.keeps_unmatched_inner()) is_built_ = false;
      is_outer_done_ = false;
      JoinCursor::start();
    }

    bool next() override {
      if (!is_outer_done_) {
        if (JoinCursor::next()) return true;
        if (!plan_.keeps_unmatched_inner()) return false;
        if (!is_built_) build();
        is_outer_done_ = true;
        entry_ = table_.first();
        next_ = nullptr;
      }
      return next_unmatched();
    }

    void find_candidates() {
      if (!is_built_) build();
      run_.scratch(plan_.key_scratch).reset();
      const Datum* keys = &run_.evaluate(plan_.outer_keys);
      eval::KeyTable::Entry* entry = has_null(keys, plan_.orders.size()) ? nullptr : table_.find(keys);
      next_ = entry == nullptr ? nullptr : entry->payload<RowList>()->first;
    }

    bool next_candidate() {
      if (next_ == nullptr) return false;
      check_interrupts();
      current_ = std::exchange(next_, next_->next);
      restore_row(run_, plan_.inner_registers.carried, current_->row);
      return true;
    }

    void note_match() { current_->is_marked = true; }

   private:
    void build() {
      table_.clear();
      inner_.start();
      while (inner_.next()) {
        run_.scratch(plan_.key_scratch).reset();
        const Datum* keys = &run_.evaluate(plan_.inner_keys);
        if (has_null(keys, plan_.orders.size()) && !plan_.keeps_unmatched_inner()) continue;
        const auto [entry, is_new] = table_.insert(keys);
        if (is_new) new (entry->payload()) RowList;
        if (!is_new && plan_.stops_at_first_match() && plan_.conjuncts.empty()) continue;
        entry->payload<RowList>()->append(save_row(run_, plan_.inner_registers.carried, table_.arena()),
                                          table_.arena());
      }
      is_built_ = true;
    }

    bool next_unmatched() {
      while (true) {
        while (next_candidate()) {
          if (current_->is_marked) continue;
          set_null(run_, plan_.outer_carried);
          return true;
        }
        if (entry_ == nullptr) return false;
        next_ = std::exchange(entry_, entry_->next)->payload<RowList>()->first;
      }
    }

    const HashJoin& plan_;
    eval::KeyTable table_;
    OuterValues outer_values_;
    bool is_built_ = false;
    bool is_outer_done_ = false;
    RowList::Link* current_ = nullptr;
    RowList::Link* next_ = nullptr;
    /// The next one to search for unmatched rows.
    eval::KeyTable::Entry* entry_ = nullptr;
  };

  HashJoin(JoinType type, OperatorPtr outer, OperatorPtr inner, JoinKeys keys, bound::ExprList conjuncts)
      : Join(type, std::move(outer), std::move(inner), std::move(conjuncts)), keys(std::move(keys)) {}

  void prepare(Compiler& compiler) override {
    scratch = compiler.new_scratch();
    key_scratch = compiler.new_scratch();
    condition = compiler.compile_condition(conjuncts, scratch);
    const Compiler::Mark mark = compiler.mark();
    outer_keys = compiler.compile_list(keys.outer, key_scratch);
    for (const bound::ValueType& key : keys.types) orders.emplace_back(key, bound::SortOrder(), compiler.context());
    const Compiler::Mark inner_mark = compiler.mark();
    inner_keys = compiler.compile_list(keys.inner, key_scratch);
    inner_registers = compiler.prepare(*inputs[1], mark, inner_mark);
    outer_carried = compiler.prepare(*inputs[0], mark).carried;
  }
  Cursor& make_cursor(Run& run) const override { return *run.arena().make<State>(*this, run); }

  JoinKeys keys;
  KeyOrders orders;
  Scratch key_scratch = 0;
  Program outer_keys;
  Program inner_keys;
  SlotList outer_carried;
};

}  // namespace

OperatorPtr make_nested_loop(JoinType type, OperatorPtr outer, OperatorPtr inner, bound::ExprList conjuncts) {
  return std::make_shared<NestedLoop>(type, std::move(outer), std::move(inner), std::move(conjuncts));
}

OperatorPtr make_hash_join(JoinType type, OperatorPtr outer, OperatorPtr inner, JoinKeys keys,
                           bound::ExprList conjuncts) {
  return std::make_shared<HashJoin>(type, std::move(outer), std::move(inner), std::move(keys), std::move(conjuncts));
}

}  // namespace pgwisp::exec
