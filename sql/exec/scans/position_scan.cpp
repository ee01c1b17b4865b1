#include "sql/exec/scans/scan.h"
#include "sql/exec/scans/stored_scan.h"

namespace pgwisp::exec {
namespace {

struct PositionScan final : StoredScan {
  class State final : public StoredScanCursor<16> {
   public:
    State(const PositionScan& plan, Run& run) : StoredScanCursor(plan, run), plan_(plan) {}

    void start() override {
      forget_batch();
      run_.scratch(plan_.position_scratch).reset();
      const Datum position = run_.evaluate(plan_.compiled_position);
      id_ = position.is_null() ? storage::no_row : storage::row_at_tid(position.integer());
      unread_ = plan_.partitions != nullptr ? chosen_partitions(plan_.table.stores) : plan_.table.stores.members();
    }

    std::size_t read(storage::RowBatch batch) override {
      StatementContext& context = run_.context();
      while (id_ != storage::no_row && !unread_.empty()) {
        const storage::Table& table = context.catalog().table_store(unread_.front().relation->store);
        unread_ = unread_.subspan(1);
        if (const storage::Row row = table.fetch(context.snapshot(), id_)) {
          batch.set(0, row);
          return 1;
        }
      }
      return 0;
    }

   private:
    const PositionScan& plan_;
    storage::RowId id_ = storage::no_row;
    std::span<const catalog::StoreSet::Member> unread_;
  };

  PositionScan(const TableRegisters& table, bound::ExprPtr position, bound::ExprList conjuncts)
      : StoredScan(table, std::move(conjuncts)), position(std::move(position)) {}

  void prepare(Compiler& compiler) override {
    position_scratch = compiler.new_scratch();
    compiled_position = compiler.compile(*position, position_scratch);
    StoredScan::prepare(compiler);
  }
  bool prunes() const override { return true; }
  Cursor& make_cursor(Run& run) const override { return *run.arena().make<State>(*this, run); }

  bound::ExprPtr position;
  Scratch position_scratch = 0;
  Program compiled_position;
};

}  // namespace

OperatorPtr make_position_scan(const TableRegisters& table, bound::ExprPtr position, bound::ExprList conjuncts) {
  return std::make_shared<PositionScan>(table, std::move(position), std::move(conjuncts));
}

}  // namespace pgwisp::exec
