#include <algorithm>

#include "base/sql_error.h"
#include "catalog/transaction.h"
#include "sql/context/statement_context.h"
#include "sql/exec/operators/modify.h"
#include "sql/exec/scans/row_loader.h"
#include "sql/exec/scans/scan.h"
#include "sql/plan/computed_tables.h"
#include "storage/table.h"

namespace pgwisp::exec {
namespace {

struct LockRows final : Operator {
  class State final : public Cursor {
   public:
    State(const LockRows& plan, Run& run)
        : plan_(plan),
          run_(run),
          input_(plan.inputs[0]->open(run)),
          replaced_(run.arena().make_array<storage::Row>(plan.tables.size())) {}

    void start() override {
      std::ranges::fill(replaced_, storage::Row());
      unmatched_.clear();
      input_.start();
    }

    bool next() override {
      do {
        restore_found_rows();
        if (!input_.next()) return false;
      } while (!lock_row());
      return true;
    }

   private:
    /// A join under this operator goes on with the rows that it found.
    void restore_found_rows() {
      for (; !unmatched_.empty(); unmatched_.pop_back()) run_[unmatched_.back().first] = unmatched_.back().second;
      for (std::size_t index = 0; index < replaced_.size(); ++index) {
        if (replaced_[index]) plan_.loaders[index].load(run_, std::exchange(replaced_[index], {}));
      }
    }

    bool lock_row() {
      for (std::size_t index = 0; index < replaced_.size(); ++index) {
        if (!lock_in_table(index)) return false;
      }
      if (std::ranges::none_of(replaced_, [](const storage::Row& row) { return static_cast<bool>(row); })) return true;
      run_.scratch(plan_.scratch).reset();
      for (std::size_t index = 0; index < plan_.matches.size(); ++index) {
        if (run_.execute(plan_.match_conditions[index])) continue;
        for (Slot slot = plan_.matches[index].first; slot < plan_.matches[index].end; ++slot)
          unmatched_.emplace_back(slot, std::exchange(run_[slot], Datum::null()));
      }
      return run_.execute(plan_.condition);
    }

    bool lock_in_table(std::size_t index) {
      const LockedTable& locked = plan_.tables[index];
      const storage::Row found = RowLoader::row_in(run_, locked.table);
      if (!found) return true;
      StatementContext& context = run_.context();
      const storage::WriteResult result =
          context.catalog()
              .table_store(found.store)
              .lock(context.snapshot(), found.id, static_cast<storage::RowLockMode>(locked.strength),
                    locked.wait == bound::LockWait::block);
      if (result.outcome == storage::Outcome::busy && locked.wait == bound::LockWait::no_wait) {
        throw SqlError(SqlState::lock_not_available, "could not obtain lock on row in relation \"{}\"",
                       locked.table.relation->name);
      }
      if (result.outcome != storage::Outcome::changed) return result.outcome == storage::Outcome::done;
      replaced_[index] = found;
      plan_.loaders[index].load(run_, result.row);
      return true;
    }

    const LockRows& plan_;
    Run& run_;
    Cursor& input_;
    /// For each table, the row that was found, while its registers hold a newer version.
    std::span<storage::Row> replaced_;
    /// The registers that were set to NULL for a newer version, with the values that were found.
    std::vector<std::pair<Slot, Datum>> unmatched_;
  };

  LockRows(OperatorPtr input, std::vector<LockedTable> tables, std::vector<OptionalMatch> matches,
           bound::ExprList recheck)
      : Operator({std::move(input)}),
        tables(std::move(tables)),
        matches(std::move(matches)),
        recheck(std::move(recheck)) {}

  void prepare(Compiler& compiler) override {
    std::erase_if(tables, [](const LockedTable& locked) { return plan::is_computed(*locked.table.relation); });
    scratch = compiler.new_scratch();
    condition = compiler.compile_condition(recheck, scratch);
    for (const OptionalMatch& match : matches)
      match_conditions.push_back(compiler.compile_condition(match.condition, scratch));
    for (const LockedTable& locked : tables) {
      RowLoader::use_row(locked.table, compiler);
      loaders.emplace_back(locked.table, compiler);
    }
    compiler.prepare(*inputs[0]);
  }
  Cursor& make_cursor(Run& run) const override { return *run.arena().make<State>(*this, run); }

  std::vector<LockedTable> tables;
  std::vector<OptionalMatch> matches;
  bound::ExprList recheck;
  Scratch scratch = 0;
  Program condition;
  std::vector<Program> match_conditions;
  std::vector<RowLoader> loaders;
};

}  // namespace

OperatorPtr make_lock_rows(OperatorPtr input, std::vector<LockedTable> tables, std::vector<OptionalMatch> matches,
                           bound::ExprList recheck) {
  return std::make_shared<LockRows>(std::move(input), std::move(tables), std::move(matches), std::move(recheck));
}

}  // namespace pgwisp::exec
