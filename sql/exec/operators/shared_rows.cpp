#include "sql/exec/operators/shared_rows.h"

#include <algorithm>

#include "sql/exec/rows/saved_rows.h"

namespace pgwisp::exec {
namespace {

class Store {
 public:
  Store(const SharedRows& plan, Run& run)
      : plan_(plan), run_(run), source_(plan.root->open(run)), outer_values_(plan.outer) {}

  void refresh() {
    if (!outer_values_.have_changed(run_)) return;
    arena_.reset();
    rows_ = {};
    is_started_ = is_complete_ = false;
  }

  /// The row after `previous`, or the first if that is null; null at the end.
  const RowList::Link* after(const RowList::Link* previous) {
    if (previous == rows_.last && pull())
      rows_.append(copy_row({&run_[plan_.columns.first], plan_.columns.size()}, arena_), arena_);
    return previous == nullptr ? rows_.first : previous->next;
  }

  bool pull() {
    check_stack_depth();
    if (!std::exchange(is_started_, true)) source_.start();
    is_complete_ = is_complete_ || !source_.next();
    return !is_complete_;
  }

 private:
  const SharedRows& plan_;
  Run& run_;
  Cursor& source_;
  OuterValues outer_values_;
  Arena arena_;
  RowList rows_;
  bool is_started_ = false;
  bool is_complete_ = false;
};

struct SharedRowsScan final : Operator {
  struct State final : Cursor {
    State(const SharedRowsScan& plan, Run& run)
        : plan(plan), run(run), store(run.state<Store>(plan.rows->state, *plan.rows, run)) {}
    void start() override {
      store.refresh();
      link = nullptr;
    }
    bool next() override {
      check_interrupts();
      link = store.after(link);
      if (link != nullptr) std::copy_n(link->row, plan.columns.size(), &run[plan.columns.first]);
      return link != nullptr;
    }

    const SharedRowsScan& plan;
    Run& run;
    Store& store;
    const RowList::Link* link = nullptr;
  };

  SharedRowsScan(std::shared_ptr<SharedRows> rows, Columns columns)
      : rows(std::move(rows)), columns(std::move(columns)) {}

  void prepare(Compiler& compiler) override {
    rows->prepare(compiler);
    compiler.define(columns);
  }
  Cursor& make_cursor(Run& run) const override { return *run.arena().make<State>(*this, run); }

  std::shared_ptr<SharedRows> rows;
  Columns columns;
};

}  // namespace

void SharedRows::prepare(Compiler& compiler) {
  if (state >= 0) {
    for (const Slot slot : outer) compiler.use(slot);
    return;
  }
  state = compiler.new_state();
  const Compiler::Mark mark = compiler.mark();
  compiler.use(columns);
  outer = compiler.prepare_hidden(*root, mark);
}

void SharedRows::finish(Run& run) const {
  auto& store = run.state<Store>(state, *this, run);
  store.refresh();
  // The rows are kept, since another common table that is being finished may read them.
  for (const RowList::Link* link = store.after(nullptr); link != nullptr;) link = store.after(link);
}

OperatorPtr make_shared_rows_scan(std::shared_ptr<SharedRows> rows, Columns columns) {
  return std::make_shared<SharedRowsScan>(std::move(rows), std::move(columns));
}

}  // namespace pgwisp::exec
