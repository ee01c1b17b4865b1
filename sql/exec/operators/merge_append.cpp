#include <algorithm>

#include "catalog/bound/walk.h"
#include "sql/context/statement_context.h"
#include "sql/exec/operators/sort.h"
#include "sql/exec/rows/saved_rows.h"

namespace pgwisp::exec {
namespace {

struct MergeAppend final : Operator {
  MergeAppend(std::vector<OperatorPtr> inputs, plan::node::MergeAppend work)
      : Operator(std::move(inputs)), work(std::move(work)) {}

  void prepare(Compiler& compiler) override {
    orders = orders_of(work.keys, compiler.context());
    for (const bound::SortKey& key : work.keys)
      slots.push_back(bound::unlabelled(*key.expr).as<bound::Register>()->index);
    for (Slot slot = work.columns.first; slot < work.columns.first + std::ssize(work.columns.types); ++slot) {
      if (compiler.is_used(slot)) slots.push_back(slot);
    }
    for (const Slot slot : slots) compiler.use(slot);
    for (const OperatorPtr& input : inputs) compiler.prepare(*input);
  }
  Cursor& make_cursor(Run& run) const override;

  plan::node::MergeAppend work;
  KeyOrders orders;
  /// The keys, and then the columns that are read.
  SlotList slots;
};

class MergeAppendCursor final : public Cursor {
 public:
  MergeAppendCursor(const MergeAppend& plan, Run& run) : plan_(plan) {
    branches_.reserve(plan.inputs.size());
    for (const OperatorPtr& input : plan.inputs) branches_.push_back({&input->open(run), {run, plan.slots}});
  }

  void start() override {
    waiting_.clear();
    given_ = nullptr;
    for (Branch& branch : branches_) {
      branch.cursor->start();
      advance(branch);
    }
  }

  bool next() override {
    if (given_ != nullptr) {
      given_->row.put_back();
      advance(*given_);
    }
    if (waiting_.empty()) return false;
    std::ranges::pop_heap(waiting_, ComesLater{plan_.orders});
    given_ = waiting_.back();
    waiting_.pop_back();
    given_->row.put_back();
    return true;
  }

 private:
  struct Branch {
    Cursor* cursor;
    HeldRegisters row;
  };
  struct ComesLater {
    bool operator()(const Branch* left, const Branch* right) const {
      const int order = compare_keys(orders, left->row.values(), right->row.values());
      return order != 0 ? order > 0 : left > right;
    }

    std::span<const KeyOrder> orders;
  };

  void advance(Branch& branch) {
    if (!branch.cursor->next()) return;
    branch.row.hold();
    waiting_.push_back(&branch);
    std::ranges::push_heap(waiting_, ComesLater{plan_.orders});
  }

  const MergeAppend& plan_;
  std::vector<Branch> branches_;
  /// A heap of those that stand on a row which has not been given.
  std::vector<Branch*> waiting_;
  Branch* given_ = nullptr;
};

Cursor& MergeAppend::make_cursor(Run& run) const { return *run.arena().make<MergeAppendCursor>(*this, run); }

}  // namespace

OperatorPtr make_merge_append(std::vector<OperatorPtr> inputs, plan::node::MergeAppend work) {
  return std::make_shared<MergeAppend>(std::move(inputs), std::move(work));
}

}  // namespace pgwisp::exec
