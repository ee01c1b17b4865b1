#include "sql/exec/operators/modify.h"

#include <algorithm>

#include "base/sql_error.h"
#include "catalog/objects/relation.h"
#include "sql/exec/operators/compiled_action.h"
#include "sql/exec/operators/policy_checks.h"
#include "sql/exec/scans/row_loader.h"
#include "sql/exec/scans/whole_rows.h"

namespace pgwisp::exec {
namespace {

using bound::Command;
using storage::Outcome;

struct Modify final : Operator {
  Modify(OperatorPtr input, Modification modification) : Operator({std::move(input)}), what(std::move(modification)) {}

  void prepare(Compiler& compiler) override {
    scratch = compiler.new_scratch();
    writes = plan_writes_of(what, compiler.context());
    view_checks.compile(what, scratch, compiler);
    policy_checks.compile(what, scratch, compiler);
    for (const Modification::Action& action : what.actions) actions.emplace_back(action, scratch, compiler);
    if (what.on_conflict && what.on_conflict->update) {
      conflict_update.emplace(*what.on_conflict->update, scratch, compiler);
      excluded = RowLoader(what.on_conflict->excluded, compiler);
    }
    recheck = compiler.compile_condition(what.recheck, scratch);
    if (!what.has_source.empty()) {
      has_source = compiler.compile_condition(what.has_source, scratch);
      join_condition = compiler.compile_condition(what.join_condition, scratch);
    }
    if (what.change) change.emplace(*what.change, compiler);
    if (what.command != Command::insert) RowLoader::use_row(what.target, compiler);
    target = RowLoader(what.target, compiler);
    written = RowLoader(what.written, compiler);
    for (int number = bound::column_number::cmax; number <= bound::column_number::xmin; ++number)
      returns_history |= what.target.relation->is_partitioned() && compiler.is_used(what.written.column(number));
    compiler.prepare(*inputs[0]);
  }
  Cursor& make_cursor(Run& run) const override;

  Modification what;
  std::shared_ptr<const RelationWritePlan> writes;
  Scratch scratch = 0;
  std::vector<CompiledAction> actions;
  std::optional<CompiledAction> conflict_update;
  Program recheck;
  std::optional<Program> has_source;
  Program join_condition;
  std::optional<ChangeLoader> change;
  ViewChecks view_checks;
  PolicyChecks policy_checks;
  RowLoader target;
  RowLoader excluded;
  RowLoader written;
  /// The table is partitioned, and RETURNING reads `xmin` or one of its relatives.
  bool returns_history = false;
};

class ModifyCursor final : public Cursor, public RowGuard {
 public:
  ModifyCursor(const Modify& plan, Run& run)
      : plan_(plan),
        run_(run),
        input_(plan.inputs[0]->open(run)),
        writer_(*plan.writes, run.context(), run.arena(), plan.policy_checks.empty() ? nullptr : this),
        values_(run.arena().make_array<Datum>(plan.what.target.column_count)) {}

  void start() override {
    writer_.begin();
    input_.start();
  }

  bool next() override {
    if (std::exchange(owes_insert_, false) && add()) return true;
    while (input_.next()) {
      run_.scratch(plan_.scratch).reset();
      const storage::Row found =
          plan_.what.command == Command::insert ? storage::Row() : RowLoader::row_in(run_, plan_.what.target);
      if (found ? change(found) : add()) return true;
    }
    writer_.end();
    return false;
  }

  void admit(const storage::Row& row) override {
    plan_.written.load(run_, row);
    plan_.policy_checks.require_of_new_row(run_, writing_);
  }

 private:
  /// The action's values on top of those of `base`, or of NULLs.
  std::span<Datum> new_values(const CompiledAction& action, const storage::Row& base = {}) {
    const std::vector<catalog::Column>& columns = plan_.what.target.relation->columns;
    const Datum* old = base ? whole_row(plan_.what.target.stores, base, values_.data()).data() : nullptr;
    for (std::size_t column = 0; column < values_.size(); ++column)
      values_[column] = old == nullptr || columns[column].dropped ? Datum::null() : old[column];
    writing_ = action.command;
    action.assign(run_, values_);
    return values_;
  }

  bool add() {
    const CompiledAction* action = choose_action(plan_.actions, Match::source_only, run_);
    if (action == nullptr) return false;
    if (!plan_.what.on_conflict) return give(routed(writer_.insert(new_values(*action))), Command::insert);
    const UpsertResult result = writer_.insert_unless_conflict(new_values(*action), plan_.what.on_conflict->indexes);
    if (result.inserted) return give(routed(result.row), Command::insert);
    if (!plan_.conflict_update) return false;
    plan_.target.load(run_, result.row);
    plan_.excluded.load(run_, {storage::no_row, values_.data(), static_cast<std::uint16_t>(values_.size())});
    plan_.policy_checks.require_of_old_row(run_, Command::update);
    if (!run_.execute(plan_.conflict_update->condition)) return false;
    // A common table that the new values read may have changed the row meanwhile.
    const storage::WriteResult updated = writer_.update(result.row, new_values(*plan_.conflict_update, result.row));
    return updated.outcome == Outcome::done && give(updated.row, Command::update, result.row);
  }

  bool change(const storage::Row& found) {
    storage::Row newest = found;
    const bool is_written = change_newest(newest);
    // A join under this operator may go on with the row that it found.
    if (newest.address() != found.address()) plan_.target.load(run_, found);
    return is_written || (std::exchange(owes_insert_, false) && add());
  }

  bool change_newest(storage::Row& row) {
    const bool is_merge = plan_.what.command == Command::merge;
    Match match = !plan_.has_source || run_.execute(*plan_.has_source) ? Match::both : Match::target_only;
    while (const CompiledAction* action = choose_action(plan_.actions, match, run_)) {
      plan_.policy_checks.require_of_old_row(run_, action->command);
      const bool removes = action->command == Command::delete_rows;
      const storage::WriteResult result = removes ? writer_.remove(row) : writer_.update(row, new_values(*action, row));
      if (result.outcome == Outcome::done)
        return give(result.row.store == row.store ? result.row : routed(result.row), action->command, row);
      if (result.outcome == Outcome::changed_by_this_command && is_merge) {
        throw SqlError(SqlState::cardinality_violation, "MERGE command cannot affect row a second time")
            .hint("Ensure that not more than one source row matches any one target row.");
      }
      if (result.outcome == Outcome::changed) plan_.target.load(run_, row = result.row);
      const bool is_there = result.outcome == Outcome::changed && run_.execute(plan_.recheck);
      if (is_merge && match == Match::both &&
          (!is_there || (plan_.has_source && !run_.execute(plan_.join_condition)))) {
        owes_insert_ = true;
        match = Match::target_only;
      }
      if (!is_there) break;
    }
    return false;
  }

  /// There is no row if a trigger has refused it.
  bool give(const storage::Row& row, Command command, const storage::Row& old_row = {}) {
    if (!row) return false;
    plan_.written.load(run_, row);
    if (plan_.change) [[unlikely]]
      plan_.change->load(run_, command, old_row);
    if (command != Command::delete_rows)
      plan_.view_checks.require(run_, whole_row(plan_.what.target.stores, row, values_.data()));
    return true;
  }

  /// PostgreSQL has these columns of a row that it has routed only if it had to rearrange it for its partition.
  storage::Row routed(const storage::Row& row) const {
    if (plan_.returns_history && row && plan_.what.target.stores.member_of(row).places == nullptr)
      throw SqlError(SqlState::feature_not_supported, "cannot retrieve a system column in this context");
    return row;
  }

  const Modify& plan_;
  Run& run_;
  Cursor& input_;
  RelationWriter writer_;
  std::span<Datum> values_;
  /// The command that `values_` are for.
  Command writing_ = Command::insert;
  /// Another transaction has taken the source row's match away, so it is yet to be treated as unmatched.
  bool owes_insert_ = false;
};

Cursor& Modify::make_cursor(Run& run) const { return *run.arena().make<ModifyCursor>(*this, run); }

}  // namespace

OperatorPtr make_modify(OperatorPtr input, Modification modification) {
  if (modification.target.relation->kind == catalog::RelationKind::view)
    return make_modify_view(std::move(input), std::move(modification));
  return std::make_shared<Modify>(std::move(input), std::move(modification));
}

}  // namespace pgwisp::exec
