#pragma once

#include <functional>
#include <list>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "storage/snapshot.h"
#include "storage/transaction_ids.h"
#include "types/oid.h"

namespace pgwisp {

class ExportedSnapshots;

struct OpenLargeObject {
  explicit OpenLargeObject(Oid object) : oid(object) {}

  Oid oid;
  std::int64_t position = 0;
  /// None if it is open for writing.
  std::optional<storage::Snapshot> snapshot;
  /// How many the transaction had opened before it.
  std::size_t serial = 0;
};

/// What few transactions hold, and only until they end. It is made on first use.
class TransactionResources {
 public:
  explicit TransactionResources(ExportedSnapshots& exports) : all_exports_(exports) {}
  TransactionResources(const TransactionResources&) = delete;
  TransactionResources& operator=(const TransactionResources&) = delete;
  ~TransactionResources();

  /// Gives the lowest free descriptor.
  std::int32_t add_large_object(std::unique_ptr<OpenLargeObject> object);
  /// Raises 42704 for a descriptor that is not open.
  OpenLargeObject& large_object(std::int32_t descriptor);
  void close_large_objects(const std::function<bool(const OpenLargeObject&)>& chooses) noexcept;
  /// For closing those that were opened after a savepoint.
  std::size_t opened_count() const { return opened_count_; }

  /// Gives the name by which others can import it.
  std::string export_snapshot(const storage::Snapshot& snapshot, bool is_read_only, std::int32_t process_id);
  bool has_exports() const { return !exports_.empty(); }

  /// The same for as long as the snapshot is.
  const storage::IdSnapshot& ids_of(const storage::Snapshot& snapshot, const storage::LockManager& locks);

 private:
  struct Export {
    explicit Export(const storage::Snapshot& original) : snapshot(original) {}

    storage::Snapshot snapshot;
    std::string name;
  };

  /// By descriptor; null where that is free.
  std::vector<std::unique_ptr<OpenLargeObject>> large_objects_;
  /// No descriptor below it is free.
  std::size_t first_maybe_free_ = 0;
  std::size_t opened_count_ = 0;
  ExportedSnapshots& all_exports_;
  std::list<Export> exports_;
  std::optional<storage::IdSnapshot> ids_;
  storage::CommandNumber ids_command_ = 0;
};

}  // namespace pgwisp
