#include "sql/exec/operators/modify.h"

#include <algorithm>

#include "base/sql_error.h"
#include "catalog/relation.h"
#include "sql/ddl/access/database_rows.h"
#include "sql/exec/operators/row_loader.h"
#include "sql/exec/write/table_writer.h"

namespace pgwisp::exec {
namespace {

using bound::Command;
using storage::Outcome;

struct CompiledAction {
  CompiledAction(const Modification::Action& source, Scratch scratch, Compiler& compiler)
      : command(source.command),
        matched(source.matched),
        condition(compiler.compile_condition(source.conditions, scratch)) {
    // Defaults with effects, such as nextval, take them in the order of the columns.
    std::vector<bound::Assignment> assignments = source.assignments;
    std::ranges::sort(assignments, {}, &bound::Assignment::column);
    bound::ExprList exprs;
    for (const bound::Assignment& assignment : assignments) {
      columns.push_back(assignment.column);
      exprs.push_back(assignment.value);
    }
    values = compiler.compile_list(exprs, scratch);
  }

  Command command;
  bool matched;
  Program condition;
  std::vector<int> columns;
  Program values;
};

struct Modify final : Operator {
  Modify(OperatorPtr input, Modification modification) : Operator({std::move(input)}), what(std::move(modification)) {}

  void prepare(Compiler& compiler) override {
    scratch = compiler.new_scratch();
    writes = plan_writes(*what.target.relation, compiler.context());
    for (const auto& check : what.view_checks)
      view_checks.push_back(compiler.compile_condition({&check.condition, 1}, scratch));
    for (const Modification::Action& action : what.actions) actions.emplace_back(action, scratch, compiler);
    if (what.on_conflict && what.on_conflict->update) {
      conflict_update.emplace(*what.on_conflict->update, scratch, compiler);
      conflict_lock = update_lock_mode(*writes, conflict_update->columns);
      excluded = RowLoader(what.on_conflict->excluded, compiler);
    }
    recheck = compiler.compile_condition(what.recheck, scratch);
    if (what.command != Command::insert) RowLoader::use_row(what.target, compiler);
    target = RowLoader(what.target, compiler);
    written = RowLoader(what.written, compiler);
    compiler.prepare(*inputs[0]);
  }
  Description describe() const override {
    static constexpr std::array<const char*, 5> names{"", "Insert", "Update", "Delete", "Merge"};
    return {names[static_cast<int>(what.command)], what.target.relation->name};
  }
  Cursor& make_cursor(Run& run) const override;

  Modification what;
  std::shared_ptr<const WritePlan> writes;
  Scratch scratch = 0;
  std::vector<CompiledAction> actions;
  std::optional<CompiledAction> conflict_update;
  std::optional<storage::RowLockMode> conflict_lock;
  Program recheck;
  std::vector<Program> view_checks;
  RowLoader target;
  RowLoader excluded;
  RowLoader written;
};

class ModifyCursor final : public Cursor {
 public:
  ModifyCursor(const Modify& plan, Run& run)
      : plan_(plan),
        run_(run),
        input_(plan.inputs[0]->open(run)),
        writer_(plan.what.target.relation->oid == database_table
                    ? start_database_writer(run.context(), run.arena())
                    : TableWriter::start(*plan.writes, run.context(), run.arena())),
        values_(run.arena().make_array<Datum>(plan.what.target.column_count)) {}

  void start() override { input_.start(); }

  bool next() override {
    while (input_.next()) {
      run_.scratch(plan_.scratch).reset();
      const storage::Row found =
          plan_.what.command == Command::insert ? storage::Row() : RowLoader::row_in(run_, plan_.what.target);
      if (found ? change(found) : add()) return true;
    }
    return false;
  }

 private:
  /// The first action that applies, unless that is to do nothing.
  const CompiledAction* choose_action(bool matched) {
    const auto found = std::ranges::find_if(plan_.actions, [&](const CompiledAction& action) {
      return action.matched == matched && run_.execute(action.condition);
    });
    return found == plan_.actions.end() || found->command == Command::select ? nullptr : &*found;
  }

  /// The action's values on top of those of `base`, or of NULLs.
  std::span<Datum> new_values(const CompiledAction& action, const storage::Row& base = {}) {
    const std::vector<catalog::Column>& columns = plan_.what.target.relation->columns;
    for (std::size_t column = 0; column < values_.size(); ++column) {
      if (!base || columns[column].dropped) {
        values_[column] = Datum::null();
      } else {
        values_[column] = column < base.width ? base.values[column] : columns[column].missing_value.get();
      }
    }
    const Datum* value = &run_.evaluate(action.values);
    for (const int column : action.columns) values_[column - 1] = *value++;
    return values_;
  }

  bool add() {
    const CompiledAction* action = choose_action(false);
    if (action == nullptr) return false;
    if (!plan_.what.on_conflict) return give(writer_.insert(new_values(*action)));
    const UpsertResult result =
        writer_.insert_unless_conflict(new_values(*action), plan_.what.on_conflict->indexes, plan_.conflict_lock);
    if (result.inserted) return give(result.row);
    if (!plan_.conflict_update) return false;
    plan_.target.load(run_, result.row);
    plan_.excluded.load(run_, {storage::no_row, values_.data(), static_cast<std::uint16_t>(values_.size())});
    if (!run_.execute(plan_.conflict_update->condition)) return false;
    // A common table that the new values read may have changed the row meanwhile.
    const storage::WriteResult updated = writer_.update(result.row.id, new_values(*plan_.conflict_update, result.row));
    return updated.outcome == Outcome::done && give(updated.row);
  }

  bool change(const storage::Row& found) {
    storage::Row newest = found;
    const bool is_written = change_newest(newest);
    // A join under this operator may go on with the row that it found.
    if (newest.id != found.id) plan_.target.load(run_, found);
    return is_written;
  }

  bool change_newest(storage::Row& row) {
    const bool is_merge = plan_.what.command == Command::merge;
    while (const CompiledAction* action = choose_action(true)) {
      const bool removes = action->command == Command::delete_rows;
      const storage::WriteResult result =
          removes ? writer_.remove(row.id) : writer_.update(row.id, new_values(*action, row));
      if (result.outcome == Outcome::done) return give(result.row, !removes);
      if (result.outcome == Outcome::changed_by_this_command && is_merge) {
        throw SqlError(SqlState::cardinality_violation, "MERGE command cannot affect row a second time")
            .hint("Ensure that not more than one source row matches any one target row.");
      }
      if (result.outcome == Outcome::changed) plan_.target.load(run_, row = result.row);
      if (result.outcome != Outcome::changed || !run_.execute(plan_.recheck)) return is_merge && add();
    }
    return false;
  }

  bool give(const storage::Row& row, bool is_new = true) {
    plan_.written.load(run_, row);
    for (std::size_t index = 0; is_new && index < plan_.view_checks.size(); ++index) {
      if (run_.execute(plan_.view_checks[index])) continue;
      throw SqlError(SqlState::with_check_option_violation, "new row violates check option for view \"{}\"",
                     plan_.what.view_checks[index].view);
    }
    return true;
  }

  const Modify& plan_;
  Run& run_;
  Cursor& input_;
  TableWriter& writer_;
  std::span<Datum> values_;
};

Cursor& Modify::make_cursor(Run& run) const { return *run.arena().make<ModifyCursor>(*this, run); }

}  // namespace

OperatorPtr make_modify(OperatorPtr input, Modification modification) {
  return std::make_shared<Modify>(std::move(input), std::move(modification));
}

}  // namespace pgwisp::exec
