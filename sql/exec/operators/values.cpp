#include "sql/exec/operators/row_by_row.h"

namespace pgwisp::exec {
namespace {

struct Values final : Operator {
  /// A constant, or else the number of a program.
  struct Cell {
    Datum constant = Datum::null();
    int program = -1;
  };

  struct State final : Cursor {
    State(const Values& plan, Run& run) : plan(plan), run(run) {}
    void start() override { position = 0; }
    bool next() override {
      if (position == plan.rows.size()) return false;
      check_interrupts();
      run.scratch(plan.scratch).reset();
      const Cell* cell = plan.cells.data() + position++ * plan.width;
      for (Slot slot = plan.first; slot < plan.first + plan.width; ++slot, ++cell) {
        run[slot] = cell->program < 0 ? cell->constant : run.evaluate(plan.programs[cell->program]);
      }
      return true;
    }

    const Values& plan;
    Run& run;
    std::size_t position = 0;
  };

  Values(std::vector<bound::ExprList> all_rows, Slot first)
      : rows(std::move(all_rows)), first(first), width(static_cast<int>(rows[0].size())) {}

  void prepare(Compiler& compiler) override {
    scratch = compiler.new_scratch();
    cells.reserve(rows.size() * width);
    for (bound::ExprList& row : rows) {
      check_interrupts(width);
      for (bound::ExprPtr& value : row) {
        if (const auto* constant = value->as<bound::Constant>()) {
          cells.push_back({.constant = constant->value.get().copy(constants)});
          value.reset();  // here, where freeing a great many can yield
        } else {
          cells.push_back({.program = static_cast<int>(programs.size())});
          programs.push_back(compiler.compile(*value, scratch));
        }
      }
    }
    for (Slot slot = first; slot < first + width; ++slot) compiler.define(slot);
  }
  Cursor& make_cursor(Run& run) const override { return *run.arena().make<State>(*this, run); }

  std::vector<bound::ExprList> rows;
  Slot first;
  int width;
  Scratch scratch = 0;
  Arena constants;
  std::vector<Cell> cells;
  std::vector<Program> programs;
};

}  // namespace

OperatorPtr make_values(std::vector<bound::ExprList> rows, Slot first) {
  return std::make_shared<Values>(std::move(rows), first);
}

}  // namespace pgwisp::exec
