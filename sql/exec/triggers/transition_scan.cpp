#include "sql/exec/triggers/transition_scan.h"

#include "base/sql_error.h"
#include "catalog/transaction.h"
#include "sql/context/statement_context.h"
#include "sql/exec/triggers/trigger_state.h"
#include "sql/exec/write/after_queue.h"

namespace pgwisp::exec {
namespace {

struct TransitionScan final : Operator {
  struct State final : Cursor {
    State(const TransitionScan& plan, Run& run)
        : plan(plan), run(run), changes(run.context().after_queue().triggers().transition_of(plan.source.relation)) {
      if (changes == nullptr) {
        throw SqlError(SqlState::object_not_in_prerequisite_state,
                       "a transition table can be read only while its trigger runs");
      }
    }

    void start() override { position = 0; }

    bool next() override {
      const ChargedVector<storage::Row>& rows = plan.source.is_new ? changes->new_rows : changes->old_rows;
      if (position == rows.size()) return false;
      check_interrupts();
      const storage::Row& row = rows[position++];
      Datum* const registers = &run[plan.columns.first];
      for (const int column : plan.used) {
        registers[column] = column < row.width ? row.values[column] : plan.table->columns[column].missing_value.get();
      }
      return true;
    }

    const TransitionScan& plan;
    Run& run;
    const std::shared_ptr<const TableChanges> changes;
    std::size_t position = 0;
  };

  TransitionScan(bound::TransitionSource source, Columns columns) : source(source), columns(std::move(columns)) {}

  void prepare(Compiler& compiler) override {
    table = &compiler.context().catalog().relation(source.relation);
    for (int column = 0; column < static_cast<int>(columns.size()); ++column) {
      if (!compiler.is_used(columns.first + column)) continue;
      compiler.define(columns.first + column);
      used.push_back(column);
    }
  }
  Cursor& make_cursor(Run& run) const override { return *run.arena().make<State>(*this, run); }

  bound::TransitionSource source;
  Columns columns;
  const catalog::Relation* table = nullptr;
  /// Counted from 0.
  std::vector<int> used;
};

}  // namespace

OperatorPtr make_transition_scan(bound::TransitionSource source, Columns columns) {
  return std::make_shared<TransitionScan>(source, std::move(columns));
}

}  // namespace pgwisp::exec
