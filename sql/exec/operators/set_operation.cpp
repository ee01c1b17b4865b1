#include "sql/exec/operators/set_operation.h"

#include <algorithm>
#include <array>

#include "sql/context/statement_context.h"
#include "sql/eval/key_table.h"
#include "sql/exec/rows/saved_rows.h"

namespace pgwisp::exec {
namespace {

struct SetDifference final : Operator {
  /// How often a row is on the left and on the right.
  using Counts = std::array<std::int64_t, 2>;

  struct State final : Cursor {
    State(const SetDifference& plan, Run& run)
        : plan(plan),
          row(&run[plan.columns.first]),
          left(plan.inputs[0]->open(run)),
          right(plan.inputs[1]->open(run)),
          table(plan.orders, sizeof(Counts)) {}

    void start() override {
      table.clear();
      for (left.start(); left.next();) {
        const auto [found, is_new] = table.insert(row);
        if (is_new) new (found->payload()) Counts{};
        ++(*found->payload<Counts>())[0];
      }
      for (right.start(); right.next();) {
        if (eval::KeyTable::Entry* found = table.find(row)) ++(*found->payload<Counts>())[1];
      }
      entry = table.first();
      given = 0;
    }

    bool next() override {
      for (; entry != nullptr; entry = entry->next, given = 0) {
        check_interrupts();
        if (given++ < plan.copies(*entry->payload<Counts>())) {
          std::copy_n(entry->keys, plan.columns.size(), row);
          return true;
        }
      }
      return false;
    }

    const SetDifference& plan;
    Datum* row;
    Cursor& left;
    Cursor& right;
    eval::KeyTable table;
    eval::KeyTable::Entry* entry = nullptr;
    std::int64_t given = 0;
  };

  SetDifference(OperatorPtr left, OperatorPtr right, Columns columns, bool is_intersect, bool all)
      : Operator({std::move(left), std::move(right)}),
        columns(std::move(columns)),
        is_intersect(is_intersect),
        all(all) {}

  std::int64_t copies(const Counts& counts) const {
    if (all) return is_intersect ? std::min(counts[0], counts[1]) : counts[0] - counts[1];
    return (counts[1] > 0) == is_intersect ? 1 : 0;
  }

  void prepare(Compiler& compiler) override {
    orders = equality_keys(columns.exprs(), compiler.context());
    compiler.use(columns);
    for (const OperatorPtr& input : inputs) compiler.prepare(*input);
  }
  Cursor& make_cursor(Run& run) const override { return *run.arena().make<State>(*this, run); }

  Columns columns;
  bool is_intersect;
  bool all;
  KeyOrders orders;
};

/// The rows that the round before made, and those that this one is making.
struct Rounds {
  std::array<Arena, 2> arenas;
  RowList previous;
  RowList current;
  std::int64_t number = 0;

  void add(std::span<const Datum> row) { current.append(copy_row(row, arenas[number % 2]), arenas[number % 2]); }
  void advance() {
    previous = std::exchange(current, {});
    arenas[++number % 2].reset();
  }
};

struct RecursiveUnion final : Operator {
  struct State final : Cursor {
    State(const RecursiveUnion& plan, Run& run)
        : plan(plan),
          run(run),
          rounds(run.state<Rounds>(plan.table->state)),
          base(plan.inputs[0]->open(run)),
          step(plan.inputs[1]->open(run)),
          seen(plan.orders, 0) {}

    void start() override {
      seen.clear();
      begin_round(base);
    }

    bool next() override {
      const Datum* row = &run[plan.columns.first];
      while (true) {
        if (input->next()) {
          if (!plan.all && !seen.insert(row).is_new) continue;
          rounds.add({row, plan.columns.size()});
          return true;
        }
        if (rounds.current.first == nullptr) return false;
        begin_round(step);
      }
    }

    void begin_round(Cursor& source) {
      rounds.advance();
      run[plan.table->round] = Datum::of_integer(rounds.number);
      input = &source;
      input->start();
    }

    const RecursiveUnion& plan;
    Run& run;
    Rounds& rounds;
    Cursor& base;
    Cursor& step;
    Cursor* input = nullptr;
    eval::KeyTable seen;
  };

  RecursiveUnion(OperatorPtr base, OperatorPtr step, Columns columns, bool all, std::shared_ptr<WorkTable> table)
      : Operator({std::move(base), std::move(step)}), columns(std::move(columns)), all(all), table(std::move(table)) {}

  void prepare(Compiler& compiler) override {
    table->state = compiler.new_state();
    orders = equality_keys(columns.exprs(), compiler.context());
    compiler.use(columns);
    compiler.define(table->round);
    for (const OperatorPtr& input : inputs) compiler.prepare(*input);
  }
  Cursor& make_cursor(Run& run) const override { return *run.arena().make<State>(*this, run); }

  Columns columns;
  bool all;
  std::shared_ptr<WorkTable> table;
  KeyOrders orders;
};

struct WorkTableScan final : Operator {
  struct State final : Cursor {
    State(const WorkTableScan& plan, Run& run) : plan(plan), run(run) {}
    void start() override { link = run.state<Rounds>(plan.table->state).previous.first; }
    bool next() override {
      if (link == nullptr) return false;
      check_interrupts();
      std::copy_n(std::exchange(link, link->next)->row, plan.columns.size(), &run[plan.columns.first]);
      return true;
    }

    const WorkTableScan& plan;
    Run& run;
    const RowList::Link* link = nullptr;
  };

  WorkTableScan(std::shared_ptr<const WorkTable> table, Columns columns)
      : table(std::move(table)), columns(std::move(columns)) {}

  void prepare(Compiler& compiler) override {
    compiler.use(table->round);
    compiler.define(columns);
  }
  Cursor& make_cursor(Run& run) const override { return *run.arena().make<State>(*this, run); }

  std::shared_ptr<const WorkTable> table;
  Columns columns;
};

}  // namespace

OperatorPtr make_set_difference(OperatorPtr left, OperatorPtr right, Columns columns, bool is_intersect, bool all) {
  return std::make_shared<SetDifference>(std::move(left), std::move(right), std::move(columns), is_intersect, all);
}

OperatorPtr make_recursive_union(OperatorPtr base, OperatorPtr step, Columns columns, bool all,
                                 std::shared_ptr<WorkTable> table) {
  return std::make_shared<RecursiveUnion>(std::move(base), std::move(step), std::move(columns), all, std::move(table));
}

OperatorPtr make_work_table_scan(std::shared_ptr<const WorkTable> table, Columns columns) {
  return std::make_shared<WorkTableScan>(std::move(table), std::move(columns));
}

}  // namespace pgwisp::exec
