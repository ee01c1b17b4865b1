#include <algorithm>

#include "sql/exec/scans/range_merger.h"
#include "sql/exec/scans/relation_scan.h"
#include "sql/exec/scans/scan.h"
#include "sql/exec/scans/stored_scan.h"
#include "sql/exec/vocabulary.h"
#include "types/containers/array.h"

namespace pgwisp::exec {
namespace {

struct IndexScan final : StoredScan {
  /// One end of the range, in the index's order.
  struct End {
    /// The key's values: the equalities, and then perhaps a bound.
    Program key;
    std::size_t size = 0;
    bool inclusive = true;
    /// The last value is a bound, rather than the NULL at which the values end.
    bool is_bound = false;
  };

  IndexScan(const TableRegisters& table, IndexSearch search, bound::ExprList conjuncts)
      : StoredScan(table, std::move(conjuncts)), search(std::move(search)) {}

  void prepare(Compiler& compiler) override {
    key_scratch = compiler.new_scratch();
    const bound::ExprPtr null = bound::make_constant(Datum::null(), {oid::int4});
    bound::ExprList prefix;
    for (const IndexSearch::Equality& equality : search.equalities) {
      if (equality.is_list) {
        list_key = static_cast<int>(prefix.size());
        list = compiler.compile(*equality.value, key_scratch);
        const catalog::IndexKey& key = search.index->index.keys[list_key];
        list_order = KeyOrder({key.expr->type.oid, -1, key.collation}, key.order, compiler.context());
      }
      prefix.push_back(equality.value && !equality.is_list ? equality.value : null);
    }
    is_range = search.lower.value || search.upper.value || search.skips_nulls;
    if (is_range) {
      const bound::SortOrder order = search.index->index.keys[prefix.size()].order;
      low = compile_end(prefix, order.descending ? search.upper : search.lower, order.nulls_first ? null : nullptr,
                        compiler);
      high = compile_end(prefix, order.descending ? search.lower : search.upper, order.nulls_first ? nullptr : null,
                         compiler);
    } else {
      low = high = compile_end(prefix, {}, nullptr, compiler);
    }
    StoredScan::prepare(compiler);
  }

  End compile_end(bound::ExprList key, const IndexSearch::Bound& bound, const bound::ExprPtr& nulls,
                  Compiler& compiler) const {
    if (bound.value || nulls) key.push_back(bound.value ? bound.value : nulls);
    return {compiler.compile_list(key, key_scratch), key.size(), bound.value ? bound.inclusive : !nulls,
            bound.value != nullptr};
  }

  bool prunes() const override { return true; }
  Cursor& make_cursor(Run& run) const override;

  IndexSearch search;
  Scratch key_scratch = 0;
  bool is_range = false;
  End low;
  End high;
  /// The key that takes each value of `list` in turn, or -1.
  int list_key = -1;
  Program list;
  KeyOrder list_order;
};

class IndexScanCursor final : public StoredScanCursor<64> {
 public:
  IndexScanCursor(const IndexScan& plan, Run& run)
      : StoredScanCursor(plan, run),
        plan_(plan),
        scan_(plan.search.stores, run.context().catalog(), run.context().snapshot()) {
    if (plan.search.merges_stores)
      scan_.merge_with(*run.arena().make<RangeMerger>(plan.table.stores, *plan.search.index, run.context()));
  }

  void start() override {
    forget_batch();
    if (plan_.partitions != nullptr) scan_.restrict_to(chosen_partitions(plan_.search.stores));
    run_.scratch(plan_.key_scratch).reset();
    run_.execute(plan_.low.key);
    if (plan_.is_range) run_.execute(plan_.high.key);
    alternatives_ = {};
    is_open_ = false;
    if (compares_with_null()) return;
    if (plan_.list_key >= 0) {
      gather_alternatives();
    } else {
      seek();
    }
  }

  std::size_t read(storage::RowBatch batch) override {
    while (true) {
      if (const std::size_t size = is_open_ ? scan_.next(batch) : 0) return size;
      if (alternatives_.empty()) return 0;
      run_[plan_.low.key.result + plan_.list_key] = run_[plan_.high.key.result + plan_.list_key] =
          alternatives_.front();
      alternatives_ = alternatives_.subspan(1);
      seek();
    }
  }

 private:
  std::span<const Datum> key_of(const IndexScan::End& end) const { return {&run_[end.key.result], end.size}; }

  bool compares_with_null() const {
    const std::vector<IndexSearch::Equality>& equalities = plan_.search.equalities;
    for (std::size_t key = 0; key < equalities.size(); ++key) {
      if (key_of(plan_.low)[key].is_null() && equalities[key].value && !equalities[key].is_list) return true;
    }
    return (plan_.low.is_bound && key_of(plan_.low).back().is_null()) ||
           (plan_.high.is_bound && key_of(plan_.high).back().is_null());
  }

  void gather_alternatives() {
    const Datum list = run_.evaluate(plan_.list);
    if (list.is_null()) return;
    const std::span<Datum> values = Array(list).unpack(run_.scratch(plan_.key_scratch));
    const KeyOrder& order = plan_.list_order;
    auto end = std::remove_if(values.begin(), values.end(), [](Datum value) { return value.is_null(); });
    std::sort(values.begin(), end, [&](Datum left, Datum right) {
      check_interrupts();
      return order.compare(left, right) < 0;
    });
    end = std::unique(values.begin(), end, [&](Datum left, Datum right) { return order.equal(left, right); });
    alternatives_ = {values.begin(), end};
  }

  void seek() {
    scan_.seek({key_of(plan_.low), plan_.low.inclusive}, {key_of(plan_.high), plan_.high.inclusive},
               plan_.search.backward ? storage::Direction::backward : storage::Direction::forward);
    is_open_ = true;
  }

  const IndexScan& plan_;
  RelationRangeScan scan_;
  std::span<const Datum> alternatives_;
  bool is_open_ = false;
};

Cursor& IndexScan::make_cursor(Run& run) const { return *run.arena().make<IndexScanCursor>(*this, run); }

}  // namespace

OperatorPtr make_index_scan(const TableRegisters& table, IndexSearch search, bound::ExprList conjuncts) {
  return std::make_shared<IndexScan>(table, std::move(search), std::move(conjuncts));
}

}  // namespace pgwisp::exec
