#pragma once

#include <map>
#include <memory>
#include <string>
#include <vector>

#include "runtime/latch.h"
#include "sql/statements/statement_observer.h"
#include "types/oid.h"

namespace pgwisp::statement_statistics {

struct Key {
  Oid user = oid::none;
  Oid database = oid::none;
  bool is_top_level = true;
  std::int64_t query = 0;

  auto operator<=>(const Key&) const = default;
};

/// In milliseconds.
struct Timings {
  void add(double time);
  double mean() const { return count > 0 ? total / static_cast<double>(count) : 0; }
  double deviation() const;

  std::int64_t count = 0;
  double total = 0;
  double least = 0;
  double most = 0;
  double squares = 0;
};

struct Entry {
  Key key;
  std::shared_ptr<const std::string> text;
  Timings plans;
  Timings runs;
  std::uint64_t rows = 0;
  /// Orders the entries by their last use.
  std::uint64_t used_at = 0;
  std::int64_t opened_at = 0;
  std::int64_t extremes_since = 0;
};

/// The counts of all the server's databases. Any thread may use it.
class Ledger {
 public:
  struct History {
    std::int64_t evictions = 0;
    std::int64_t reset_time = 0;
  };

  Ledger();

  /// False, with nothing counted, if there is no such entry.
  bool count(const Key& key, const StatementWork& work, double milliseconds);
  /// If it is full, first drops the twentieth that has gone unused for longest.
  void open(const Key& key, std::string text, std::size_t capacity);
  /// A zero matches any. It returns the time.
  std::int64_t reset(Oid user, Oid database, std::int64_t query, bool only_extremes);

  std::vector<Entry> entries() const;
  History history() const;

 private:
  mutable Latch<LatchRank::leaf> latch_;
  std::map<Key, Entry> entries_ PGWISP_GUARDED_BY(latch_);
  History history_ PGWISP_GUARDED_BY(latch_);
  std::uint64_t uses_ PGWISP_GUARDED_BY(latch_) = 0;
};

}  // namespace pgwisp::statement_statistics
