#include "sql/exec/operators/basic.h"

#include <algorithm>

#include "base/sql_error.h"
#include "sql/context/statement_context.h"
#include "sql/eval/key_table.h"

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
  Description describe() const override { return {width == 0 ? "Result" : "Values Scan"}; }
  Cursor& make_cursor(Run& run) const override { return *run.arena().make<State>(*this, run); }

  std::vector<bound::ExprList> rows;
  Slot first;
  int width;
  Scratch scratch = 0;
  Arena constants;
  std::vector<Cell> cells;
  std::vector<Program> programs;
};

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
  Description describe() const override { return {"Filter"}; }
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
  Description describe() const override { return {"One-Time Filter"}; }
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
  Description describe() const override { return {}; }
  Cursor& make_cursor(Run& run) const override {
    Cursor& input = inputs[0]->open(run);
    return values.empty() ? input : *run.arena().make<ProgramCursor>(program, scratch, input, run);
  }

  std::vector<Computed> values;
  bool keeps_unread;
  Scratch scratch = 0;
  Program program;
};

struct Append final : Operator {
  struct State final : Cursor {
    State(const Append& plan, Run& run) : branches(run.arena().make_array<Cursor*>(plan.inputs.size())) {
      std::ranges::transform(plan.inputs, branches.begin(),
                             [&](const OperatorPtr& input) { return &input->open(run); });
    }
    void start() override {
      position = 0;
      branches[0]->start();
    }
    bool next() override {
      while (!branches[position]->next()) {
        if (++position == branches.size()) return false;
        branches[position]->start();
      }
      return true;
    }

    std::span<Cursor*> branches;
    std::size_t position = 0;
  };

  explicit Append(std::vector<OperatorPtr> inputs) : Operator(std::move(inputs)) {}
  void prepare(Compiler& compiler) override {
    for (const OperatorPtr& input : inputs) compiler.prepare(*input);
  }
  Description describe() const override { return {"Append"}; }
  Cursor& make_cursor(Run& run) const override { return *run.arena().make<State>(*this, run); }
};

struct Limit final : Operator {
  struct State final : Cursor {
    State(const Limit& plan, Run& run) : plan(plan), run(run), input(plan.inputs[0]->open(run)) {}

    void start() override {
      run.scratch(plan.scratch).reset();
      const Datum* bounds = &run.evaluate(plan.bounds);
      to_skip = bounds[0].integer();
      if (to_skip < 0)
        throw SqlError(SqlState::invalid_row_count_in_result_offset_clause, "OFFSET must not be negative");
      to_give = bounds[1].is_null() ? std::numeric_limits<std::int64_t>::max() : bounds[1].integer();
      if (to_give < 0) throw SqlError(SqlState::invalid_row_count_in_limit_clause, "LIMIT must not be negative");
      if (plan.clause.wanted_rows >= 0) {
        std::int64_t wanted = 0;
        run[plan.clause.wanted_rows] =
            __builtin_add_overflow(to_skip, to_give, &wanted) ? Datum::null() : Datum::of_integer(wanted);
      }
      last_keys = nullptr;
      if (to_give > 0) input.start();
    }

    bool next() override {
      if (to_give == 0) return last_keys != nullptr && input.next() && equal_keys(plan.tie_orders, last_keys, keys());
      for (; to_skip > 0; --to_skip) {
        if (!input.next()) return false;
      }
      if (!input.next()) return false;
      if (--to_give == 0 && !plan.tie_orders.empty())
        last_keys = copy_row({keys(), plan.tie_orders.size()}, run.scratch(plan.scratch));
      return true;
    }

    const Datum* keys() { return &run.evaluate(plan.tie_keys); }

    const Limit& plan;
    Run& run;
    Cursor& input;
    std::int64_t to_skip = 0;
    std::int64_t to_give = 0;
    const Datum* last_keys = nullptr;
  };

  Limit(OperatorPtr input, LimitClause clause) : Operator({std::move(input)}), clause(std::move(clause)) {}

  void prepare(Compiler& compiler) override {
    scratch = compiler.new_scratch();
    const bound::ExprPtr none = bound::make_constant(Datum::null(), {oid::int8});
    bounds = compiler.compile_list(
        bound::ExprList{clause.offset ? clause.offset : none, clause.count ? clause.count : none}, scratch);
    tie_keys = compiler.compile_list(clause.tie_keys, scratch);
    tie_orders = equality_keys(clause.tie_keys, compiler.context());
    if (clause.wanted_rows >= 0) compiler.define(clause.wanted_rows);
    compiler.prepare(*inputs[0]);
  }
  Description describe() const override { return {"Limit"}; }
  Cursor& make_cursor(Run& run) const override { return *run.arena().make<State>(*this, run); }

  LimitClause clause;
  Scratch scratch = 0;
  Program bounds;
  Program tie_keys;
  KeyOrders tie_orders;
};

struct Distinct final : Operator {
  struct State final : Cursor {
    State(const Distinct& plan, Run& run)
        : plan(plan), run(run), input(plan.inputs[0]->open(run)), seen(plan.orders, 0) {}
    void start() override {
      seen.clear();
      input.start();
    }
    bool next() override {
      while (input.next()) {
        run.scratch(plan.scratch).reset();
        if (seen.insert(&run.evaluate(plan.program)).is_new) return true;
      }
      return false;
    }

    const Distinct& plan;
    Run& run;
    Cursor& input;
    KeyTable seen;
  };

  Distinct(OperatorPtr input, bound::ExprList keys) : Operator({std::move(input)}), keys(std::move(keys)) {}

  void prepare(Compiler& compiler) override {
    scratch = compiler.new_scratch();
    program = compiler.compile_list(keys, scratch);
    orders = equality_keys(keys, compiler.context());
    compiler.prepare(*inputs[0]);
  }
  Description describe() const override { return {"Unique"}; }
  Cursor& make_cursor(Run& run) const override { return *run.arena().make<State>(*this, run); }

  bound::ExprList keys;
  Scratch scratch = 0;
  Program program;
  KeyOrders orders;
};

}  // namespace

OperatorPtr make_single_row() { return make_values({{}}, 0); }

OperatorPtr make_values(std::vector<bound::ExprList> rows, Slot first) {
  return std::make_shared<Values>(std::move(rows), first);
}

OperatorPtr make_filter(OperatorPtr input, bound::ExprList conjuncts) {
  return std::make_shared<Filter>(std::move(input), std::move(conjuncts));
}

OperatorPtr make_gate(OperatorPtr input, bound::ExprList conjuncts) {
  return std::make_shared<Gate>(std::move(input), std::move(conjuncts));
}

OperatorPtr make_project(OperatorPtr input, std::vector<Computed> values, bool keeps_unread) {
  return std::make_shared<Project>(std::move(input), std::move(values), keeps_unread);
}

OperatorPtr make_append(std::vector<OperatorPtr> inputs) { return std::make_shared<Append>(std::move(inputs)); }

OperatorPtr make_limit(OperatorPtr input, LimitClause clause) {
  return std::make_shared<Limit>(std::move(input), std::move(clause));
}

OperatorPtr make_distinct(OperatorPtr input, bound::ExprList keys) {
  return std::make_shared<Distinct>(std::move(input), std::move(keys));
}

}  // namespace pgwisp::exec
