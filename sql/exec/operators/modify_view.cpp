#include <algorithm>

#include "catalog/objects/relation.h"
#include "sql/exec/operators/compiled_action.h"
#include "sql/exec/scans/row_loader.h"

namespace pgwisp::exec {
namespace {

using catalog::TriggerEvent;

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
    bool offer_row() {
      run_.scratch(plan_.scratch).reset();
      const auto width = static_cast<std::uint16_t>(values_.size());
      storage::Row old;
      if (plan_.event == TriggerEvent::insert) {
        std::ranges::fill(values_, Datum::null());
      } else {
        old = {storage::no_row, &run_.evaluate(plan_.old_row), width};
        std::copy_n(old.values, width, values_.begin());
      }
      plan_.action->assign(run_, values_);
      const storage::Row taken = plan_.event == TriggerEvent::insert   ? writer_.insert(values_)
                                 : plan_.event == TriggerEvent::update ? writer_.update(old, values_).row
                                                                       : writer_.remove(old).row;
      if (!taken) return false;
      plan_.written.load(run_, {storage::no_row, values_.data(), width});
      plan_.view_checks.require(run_, values_);
      return true;
    }

    const ModifyView& plan_;
    Run& run_;
    Cursor& input_;
    std::span<Datum> values_;
    RelationWriter writer_;
  };

  ModifyView(OperatorPtr input, Modification modification)
      : Operator({std::move(input)}), what(std::move(modification)), event(catalog::trigger_event_of(what.command)) {}

  void prepare(Compiler& compiler) override {
    scratch = compiler.new_scratch();
    writes = plan_writes_of(what, compiler.context());
    view_checks.compile(what, scratch, compiler);
    action.emplace(what.actions[0], scratch, compiler);
    old_row = compiler.compile_list(what.view_row, scratch);
    written = RowLoader(what.written, compiler);
    compiler.prepare(*inputs[0]);
  }
  Cursor& make_cursor(Run& run) const override { return *run.arena().make<State>(*this, run); }

  Modification what;
  TriggerEvent event;
  std::shared_ptr<const RelationWritePlan> writes;
  Scratch scratch = 0;
  std::optional<CompiledAction> action;
  Program old_row;
  ViewChecks view_checks;
  RowLoader written;
};

}  // namespace

OperatorPtr make_modify_view(OperatorPtr input, Modification modification) {
  return std::make_shared<ModifyView>(std::move(input), std::move(modification));
}

}  // namespace pgwisp::exec
