#pragma once

#include <deque>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "runtime/latch.h"
#include "types/oid.h"

namespace pgwisp::catalog {

/// `pgwisp_statements`. No version of PostgreSQL has a view with this OID or the next two.
inline constexpr Oid statement_history_view = 12990;

/// One of its rows.
struct PastStatement {
  /// From 1, in the order in which a database's statements ended.
  std::int64_t number = 0;
  std::int32_t process_id = 0;
  /// Microseconds since 2000-01-01 00:00 UTC.
  std::int64_t start = 0;
  double milliseconds = 0;
  std::string text;
  std::vector<std::optional<std::string>> parameters;
  std::optional<std::int64_t> rows;
  /// Both are empty unless it failed.
  std::string state;
  std::string error;
  std::vector<std::string> unindexed_tables;
};

/// The latest statements of a database, within a limit on their number and on their bytes. Any thread may use it.
class StatementHistory {
 public:
  static constexpr std::size_t most_statements = 10'000;
  static constexpr std::size_t most_bytes = 8 << 20;

  /// Gives the statement its number.
  void add(PastStatement statement);
  /// The oldest comes first.
  std::vector<std::shared_ptr<const PastStatement>> statements() const;
  /// Later statements go on with the numbers.
  void clear();

 private:
  mutable Latch<LatchRank::leaf> latch_;
  /// Made on first use, since an empty one allocates.
  std::optional<std::deque<std::shared_ptr<const PastStatement>>> statements_ PGWISP_GUARDED_BY(latch_);
  std::size_t bytes_ PGWISP_GUARDED_BY(latch_) = 0;
  std::int64_t last_number_ PGWISP_GUARDED_BY(latch_) = 0;
};

}  // namespace pgwisp::catalog
