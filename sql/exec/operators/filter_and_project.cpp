#include <algorithm>

#include "sql/exec/operators/row_by_row.h"

namespace pgwisp::exec {
namespace {

/// Runs a program for each row, and passes the row on if that holds.
class ProgramCursor final : public Cursor {
 public:
  ProgramCursor(const Program& program, Scratch scratch, Cursor& input, Run& run)
      : program_(program), scratch_(run.scratch(scratch)), input_(input), run_(run) {}

  void start() override { input_.start(); }
  bool next() override {
    while (input_.next()) {
      scratch_.reset();
      if (run_.execute(program_)) return true;
    }
    return false;
  }

 private:
  const Program& program_;
  Arena& scratch_;
  Cursor& input_;
  Run& run_;
};

struct Filter : Operator {
  Filter(OperatorPtr input, bound::ExprList conjuncts)
      : Operator({std::move(input)}), conjuncts(std::move(conjuncts)) {}

  void prepare(Compiler& compiler) override {
    scratch = compiler.new_scratch();
    condition = compiler.compile_condition(conjuncts, scratch);
    compiler.prepare(*inputs[0]);
  }
  Cursor& make_cursor(Run& run) const override {
    return *run.arena().make<ProgramCursor>(condition, scratch, inputs[0]->open(run), run);
  }

  bound::ExprList conjuncts;
  Scratch scratch = 0;
  Program condition;
};

struct Gate final : Filter {
  struct State final : Cursor {
    State(const Gate& plan, Run& run) : plan(plan), run(run), input(plan.inputs[0]->open(run)) {}
    void start() override {
      run.scratch(plan.scratch).reset();
      is_open = run.execute(plan.condition);
      if (is_open) input.start();
    }
    bool next() override { return is_open && input.next(); }

    const Gate& plan;
    Run& run;
    Cursor& input;
    bool is_open = false;
  };

  using Filter::Filter;
  Cursor& make_cursor(Run& run) const override { return *run.arena().make<State>(*this, run); }
};

struct Project final : Operator {
  Project(OperatorPtr input, std::vector<Computed> values, bool keeps_unread)
      : Operator({std::move(input)}), values(std::move(values)), keeps_unread(keeps_unread) {}

  void prepare(Compiler& compiler) override {
    if (!keeps_unread) std::erase_if(values, [&](const Computed& value) { return !compiler.is_used(value.slot); });
    if (!values.empty()) {
      scratch = compiler.new_scratch();
      program = compiler.compile_computed(values, scratch);
    }
    compiler.prepare(*inputs[0]);
    for (const Computed& value : values) compiler.define(value.slot);
  }
  Cursor& make_cursor(Run& run) const override {
    Cursor& input = inputs[0]->open(run);
    return values.empty() ? input : *run.arena().make<ProgramCursor>(program, scratch, input, run);
  }

  std::vector<Computed> values;
  bool keeps_unread;
  Scratch scratch = 0;
  Program program;
};

}  // namespace

OperatorPtr make_filter(OperatorPtr input, bound::ExprList conjuncts) {
  return std::make_shared<Filter>(std::move(input), std::move(conjuncts));
}

OperatorPtr make_gate(OperatorPtr input, bound::ExprList conjuncts) {
  return std::make_shared<Gate>(std::move(input), std::move(conjuncts));
}

OperatorPtr make_project(OperatorPtr input, std::vector<Computed> values, bool keeps_unread) {
  return std::make_shared<Project>(std::move(input), std::move(values), keeps_unread);
}

}  // namespace pgwisp::exec
