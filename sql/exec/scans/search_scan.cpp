#include "storage/indexes/search_scan.h"

#include <optional>

#include "catalog/activity/relation_counts.h"
#include "sql/exec/scans/scan.h"
#include "sql/exec/scans/stored_scan.h"

namespace pgwisp::exec {
namespace {

struct SearchScan final : StoredScan {
  explicit SearchScan(const plan::node::SearchScan& search)
      : StoredScan(search.table, search.conjuncts), search(search) {}

  void prepare(Compiler& compiler) override {
    std::vector<Computed> values;
    values.reserve(search.conditions.size());
    for (const plan::node::SearchScan::Condition& one : search.conditions) values.push_back(one.operand);
    operand_scratch = compiler.new_scratch();
    StoredScan::prepare(compiler);
    operands = compiler.compile_computed(values, operand_scratch);
    for (const Computed& value : values) compiler.define(value.slot);
    for (const bound::ExprPtr& condition : std::span(conjuncts).first(std::min(conjuncts.size(), values.size()))) {
      for (const bound::ExprPtr& side : condition->args) {
        const auto* held = side->as<bound::Register>();
        if (held != nullptr && table.holds(held->index)) long_column = held->index - table.first;
      }
    }
  }
  bool prunes() const override { return true; }
  Cursor& make_cursor(Run& run) const override;

  const plan::node::SearchScan& search;
  Scratch operand_scratch = 0;
  Program operands;
};

class SearchScanCursor final : public StoredScanCursor<64> {
 public:
  SearchScanCursor(const SearchScan& plan, Run& run)
      : StoredScanCursor(plan, run),
        plan_(plan),
        conditions_(run.arena().make_array<storage::KeyCondition>(plan.search.conditions.size())) {}

  void start() override {
    forget_batch();
    scan_.reset();
    run_.scratch(plan_.operand_scratch).reset();
    run_.execute(plan_.operands);
    std::ranges::transform(plan_.search.conditions, conditions_.begin(), [&](const auto& condition) {
      return storage::KeyCondition{condition.key, condition.strategy, run_[condition.operand.slot], &run_.context()};
    });
    unread_ = plan_.partitions != nullptr ? chosen_partitions(plan_.search.index) : plan_.search.index.members();
  }

  std::size_t read(storage::RowBatch batch) override {
    while (true) {
      if (const std::size_t count = scan_ ? scan_->next(batch) : 0) {
        tally_->add(catalog::RelationCounts::rows_read, count);
        return count;
      }
      // While a search lasts, writers must copy what it shares with them.
      scan_.reset();
      if (unread_.empty()) return 0;
      const catalog::Relation& index = *unread_.front().relation;
      tally_ = &run_.context().catalog().counts().of_scanned(index.oid);
      tally_->add(catalog::RelationCounts::scans);
      scan_.emplace(run_.context().catalog().index_store(index.store), snapshot_, conditions_);
      unread_ = unread_.subspan(1);
    }
  }

 private:
  const SearchScan& plan_;
  const storage::Snapshot& snapshot_ = run_.context().snapshot();
  std::span<storage::KeyCondition> conditions_;
  std::span<const catalog::StoreSet::Member> unread_;
  std::optional<storage::SearchScan> scan_;
  catalog::Tally* tally_ = nullptr;
};

Cursor& SearchScan::make_cursor(Run& run) const { return *run.arena().make<SearchScanCursor>(*this, run); }

}  // namespace

OperatorPtr make_search_scan(const plan::node::SearchScan& search) { return std::make_shared<SearchScan>(search); }

}  // namespace pgwisp::exec
