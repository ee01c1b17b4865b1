#include <algorithm>

#include "sql/exec/operators/row_by_row.h"

namespace pgwisp::exec {
namespace {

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
  Cursor& make_cursor(Run& run) const override { return *run.arena().make<State>(*this, run); }
};

}  // namespace

OperatorPtr make_append(std::vector<OperatorPtr> inputs) { return std::make_shared<Append>(std::move(inputs)); }

}  // namespace pgwisp::exec
