#include "catalog/built_in/virtual_table.h"
#include "catalog/sequence_state.h"
#include "catalog/transaction.h"
#include "sql/context/statement_context.h"
#include "sql/exec/scans/row_loader.h"
#include "sql/exec/scans/scan.h"
#include "sql/plan/computed_tables.h"

namespace pgwisp::exec {
namespace {

struct ComputedScan final : Operator {
  struct State final : Cursor {
    State(const ComputedScan& plan, Run& run) : plan(plan), run(run) {}

    void start() override {
      position = 0;
      if (std::exchange(has_rows, true) && !plan.is_lookup) return;
      rows.clear();
      arena.reset();
      const catalog::Relation& relation = *plan.table.relation;
      if (const catalog::VirtualTable* source = relation.virtual_table) {
        run.scratch(plan.scratch).reset();
        source->scan(run.context(), arena, rows,
                     {plan.key_column, plan.key_column == 0 ? Datum::null() : run.evaluate(plan.program)});
      } else {
        const storage::SequenceState state = catalog::read_sequence(run.context().catalog(), relation.oid);
        const std::array row{Datum::of_integer(state.last_value), Datum::of_integer(0),
                             Datum::of_bool(state.is_called)};
        rows.push_back(copy_row(row, arena));
      }
    }

    bool next() override {
      if (position == rows.size()) return false;
      check_interrupts();
      const Datum* values = rows[position++];
      plan.loader.load(run, {position, values, static_cast<std::uint16_t>(plan.table.column_count)});
      return true;
    }

    const ComputedScan& plan;
    Run& run;
    Arena arena;
    std::vector<const Datum*> rows;
    bool has_rows = false;
    std::size_t position = 0;
  };

  ComputedScan(const TableRegisters& table, int key_column, bound::ExprPtr key)
      : table(table),
        key_column(key_column),
        key(std::move(key)),
        is_lookup(key_column != 0 && plan::is_computed_key(*table.relation, key_column)) {}

  void prepare(Compiler& compiler) override {
    scratch = compiler.new_scratch();
    if (key) program = compiler.compile(*key, scratch);
    loader = RowLoader(table, compiler);
  }
  Cursor& make_cursor(Run& run) const override { return *run.arena().make<State>(*this, run); }

  TableRegisters table;
  int key_column;
  bound::ExprPtr key;
  /// If not, the key is absent or the same throughout a run, and the rows are computed once.
  bool is_lookup;
  Scratch scratch = 0;
  Program program;
  RowLoader loader;
};

}  // namespace

OperatorPtr make_computed_scan(const TableRegisters& table, int key_column, bound::ExprPtr key) {
  return std::make_shared<ComputedScan>(table, key_column, std::move(key));
}

}  // namespace pgwisp::exec
