#include "sql/exec/triggers/trigger_state.h"

namespace pgwisp {

int TriggerState::depth() const {
  int depth = 0;
  for (const Call* call = innermost_; call != nullptr; call = call->outer_) ++depth;
  return depth;
}

bool TriggerState::is_using(Oid relation) const {
  for (const Call* call = innermost_; call != nullptr; call = call->outer_) {
    if (call->relation_ == relation) return true;
  }
  for (const Writing* writing = writing_; writing != nullptr; writing = writing->outer_) {
    if (writing->table_ == relation) return true;
  }
  return false;
}

std::shared_ptr<const TableChanges> TriggerState::transition_of(Oid table) const {
  for (const Call* call = innermost_; call != nullptr; call = call->outer_) {
    if (call->relation_ == table && call->transition_ != nullptr) return call->transition_;
  }
  return nullptr;
}

std::uint32_t TriggerState::open_changes(Oid table, catalog::TriggerEvent operation) {
  // From the end, since a chain of cascades leaves any number of closed ones behind.
  for (std::size_t place = changes_.size(); place-- > statement_start_;) {
    const TableChanges& changes = *changes_[place];
    if (changes.table != table || changes.operation != operation) continue;
    if (changes.is_closed) break;
    return static_cast<std::uint32_t>(place);
  }
  changes_.push_back(std::make_shared<TableChanges>(TableChanges{table, operation}));
  return static_cast<std::uint32_t>(changes_.size() - 1);
}

}  // namespace pgwisp
