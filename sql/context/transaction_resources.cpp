#include "sql/context/transaction_resources.h"

#include <algorithm>

#include "base/sql_error.h"
#include "sql/context/shared_transactions.h"
#include "storage/transaction.h"

namespace pgwisp {

TransactionResources::~TransactionResources() {
  for (const Export& exported : exports_) all_exports_.remove(exported.name);
}

std::int32_t TransactionResources::add_large_object(std::unique_ptr<OpenLargeObject> object) {
  while (first_maybe_free_ < large_objects_.size() && large_objects_[first_maybe_free_] != nullptr) ++first_maybe_free_;
  if (first_maybe_free_ == large_objects_.size()) large_objects_.emplace_back();
  object->serial = opened_count_++;
  large_objects_[first_maybe_free_] = std::move(object);
  return static_cast<std::int32_t>(first_maybe_free_);
}

OpenLargeObject& TransactionResources::large_object(std::int32_t descriptor) {
  if (descriptor < 0 || descriptor >= std::ssize(large_objects_) || large_objects_[descriptor] == nullptr)
    throw SqlError(SqlState::undefined_object, "invalid large-object descriptor: {}", descriptor);
  return *large_objects_[descriptor];
}

void TransactionResources::close_large_objects(const std::function<bool(const OpenLargeObject&)>& chooses) noexcept {
  for (std::size_t descriptor = 0; descriptor < large_objects_.size(); ++descriptor) {
    if (large_objects_[descriptor] == nullptr || !chooses(*large_objects_[descriptor])) continue;
    large_objects_[descriptor].reset();
    first_maybe_free_ = std::min(first_maybe_free_, descriptor);
  }
}

std::string TransactionResources::export_snapshot(const storage::Snapshot& snapshot, bool is_read_only,
                                                  std::int32_t process_id) {
  Export& exported = exports_.emplace_back(snapshot);
  const bool is_serializable = snapshot.transaction().isolation() == storage::Isolation::serializable;
  exported.name = all_exports_.add({&exported.snapshot, is_serializable, is_read_only}, process_id);
  return exported.name;
}

const storage::IdSnapshot& TransactionResources::ids_of(const storage::Snapshot& snapshot,
                                                        const storage::LockManager& locks) {
  const bool lasts = snapshot.transaction().isolation() != storage::Isolation::read_committed;
  if (!ids_ || (!lasts && ids_command_ != snapshot.command())) ids_ = storage::ids_of(snapshot, locks);
  ids_command_ = snapshot.command();
  return *ids_;
}

}  // namespace pgwisp
