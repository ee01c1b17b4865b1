#include "sql/exec/scans/relation_scan.h"
#include "sql/exec/scans/scan.h"
#include "sql/exec/scans/stored_scan.h"

namespace pgwisp::exec {
namespace {

class TableScanCursor final : public StoredScanCursor<128> {
 public:
  TableScanCursor(const StoredScan& plan, Run& run)
      : StoredScanCursor(plan, run),
        plan_(plan),
        scan_(plan.table.stores, run.context().catalog(), run.context().snapshot()) {}

  void start() override {
    forget_batch();
    if (plan_.partitions != nullptr) scan_.restrict_to(chosen_partitions(plan_.table.stores));
    scan_.restart();
  }
  std::size_t read(storage::RowBatch batch) override { return scan_.next(batch); }

 private:
  const StoredScan& plan_;
  RelationScan scan_;
};

struct TableScan final : StoredScan {
  using StoredScan::StoredScan;
  bool prunes() const override { return true; }
  Cursor& make_cursor(Run& run) const override { return *run.arena().make<TableScanCursor>(*this, run); }
};

}  // namespace

OperatorPtr make_table_scan(const TableRegisters& table, bound::ExprList conjuncts) {
  return std::make_shared<TableScan>(table, std::move(conjuncts));
}

}  // namespace pgwisp::exec
