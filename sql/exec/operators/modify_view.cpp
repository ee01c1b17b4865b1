#include <algorithm>

#include "catalog/objects/relation.h"
#include "sql/exec/operators/compiled_action.h"
#include "sql/exec/scans/row_loader.h"

namespace pgwisp::exec {
namespace {

using bound::Command;

struct ModifyView final : Operator {
  class State final : public Cursor {
   public:
    State(const ModifyView& plan, Run& run)
        : plan_(plan),
          run_(run),
          input_(plan.inputs[0]->open(run)),
          values_(run.arena().make_array<Datum>(plan.what.target.column_count)),
          writer_(*plan.writes, run.context(), run.arena()) {}

    void start() override {
      writer_.begin();
      input_.start();
    }

    bool next() override {
      while (input_.next()) {
        if (offer_row()) return true;
      }
      writer_.end();
      return false;
    }

   private:
    Match match_of_row() {
      if (plan_.what.command == Command::insert || !run_.execute(plan_.has_old_row)) return Match::source_only;
      return run_.execute(plan_.has_source) ? Match::both : Match::target_only;
    }

    bool offer_row() {
      run_.scratch(plan_.scratch).reset();
      const CompiledAction* action = choose_action(plan_.actions, match_of_row(), run_);
      if (action == nullptr) return false;
      const Command command = action->command;
      const auto width = static_cast<std::uint16_t>(values_.size());
      storage::Row old;
      if (command == Command::insert) {
        std::ranges::fill(values_, Datum::null());
      } else {
        old = {storage::no_row, &run_.evaluate(plan_.old_row), width};
        std::copy_n(old.values, width, values_.begin());
      }
      action->assign(run_, values_);
      const storage::Row taken = command == Command::insert   ? writer_.insert(values_)
                                 : command == Command::update ? writer_.update(old, values_).row
                                                              : writer_.remove(old).row;
      if (!taken) return false;
      plan_.written.load(run_, {storage::no_row, values_.data(), width});
      if (plan_.change) plan_.change->load(run_, command, old);
      if (command != Command::delete_rows) plan_.view_checks.require(run_, values_);
      return true;
    }

    const ModifyView& plan_;
    Run& run_;
    Cursor& input_;
    std::span<Datum> values_;
    RelationWriter writer_;
  };

  ModifyView(OperatorPtr input, Modification modification)
      : Operator({std::move(input)}), what(std::move(modification)) {}

  void prepare(Compiler& compiler) override {
    scratch = compiler.new_scratch();
    writes = plan_writes_of(what, compiler.context());
    view_checks.compile(what, scratch, compiler);
    for (const Modification::Action& action : what.actions) actions.emplace_back(action, scratch, compiler);
    has_old_row = compiler.compile_condition(what.has_view_row, scratch);
    has_source = compiler.compile_condition(what.has_source, scratch);
    old_row = compiler.compile_list(what.view_row, scratch);
    written = RowLoader(what.written, compiler);
    if (what.change) change.emplace(*what.change, compiler);
    compiler.prepare(*inputs[0]);
  }
  Cursor& make_cursor(Run& run) const override { return *run.arena().make<State>(*this, run); }

  Modification what;
  std::shared_ptr<const RelationWritePlan> writes;
  Scratch scratch = 0;
  std::vector<CompiledAction> actions;
  Program has_old_row;
  Program has_source;
  Program old_row;
  ViewChecks view_checks;
  RowLoader written;
  std::optional<ChangeLoader> change;
};

}  // namespace

OperatorPtr make_modify_view(OperatorPtr input, Modification modification) {
  return std::make_shared<ModifyView>(std::move(input), std::move(modification));
}

}  // namespace pgwisp::exec
