#pragma once

#include <array>
#include <atomic>
#include <map>
#include <set>

#include "runtime/latch.h"
#include "types/oid.h"

/// What `pg_stat_user_tables` and `pg_stat_user_indexes` show. Each session counts by itself, so that statements share
/// no memory for it, and whoever reads the counts adds them up.
namespace pgwisp::catalog {

class Catalog;
class SessionCounts;

/// Of a table or an index. Work that was rolled back counts too. A time is 0 if there is none.
struct RelationCounts {
  enum Kind : std::uint8_t { scans, rows_read, inserted, updated, deleted, vacuums, analyses, kind_count };

  std::int64_t operator[](Kind kind) const { return totals[kind]; }
  std::int64_t writes() const { return totals[inserted] + totals[updated] + totals[deleted]; }
  /// With a `sign` of -1, it takes the other's totals away.
  void add(const RelationCounts& other, int sign = 1);

  std::array<std::int64_t, kind_count> totals{};
  std::int64_t last_scan = 0;
  std::int64_t last_vacuum = 0;
  std::int64_t last_analysis = 0;
  std::int64_t inserted_before_vacuum = 0;
  std::int64_t writes_before_analysis = 0;
};

/// One session's counts of one relation. Only that session adds to them.
class Tally {
 public:
  void add(RelationCounts::Kind kind, std::size_t count = 1) {
    std::atomic<std::int64_t>& total = totals_[kind];
    total.store(total.load(std::memory_order_relaxed) + static_cast<std::int64_t>(count), std::memory_order_relaxed);
  }

 private:
  friend class DatabaseCounts;
  friend class SessionCounts;
  static constexpr std::size_t kind_count = RelationCounts::deleted + 1;

  RelationCounts read() const;

  std::array<std::atomic<std::int64_t>, kind_count> totals_{};
  std::atomic<std::int64_t> last_scan_{0};
  /// The last transaction that used it, and the totals before that one.
  std::uint64_t transaction_ = 0;
  std::array<std::int64_t, kind_count> before_{};
};

/// The counts of all of a database's sessions, past and present. Any thread may use it.
class DatabaseCounts {
 public:
  RelationCounts of(Oid relation) const;
  void note_vacuum(Oid table, std::int64_t time);
  void note_analysis(Oid table, std::int64_t time);
  void reset(Oid relation);
  void reset_all();

 private:
  friend class SessionCounts;

  RelationCounts sum(Oid relation) const PGWISP_REQUIRES(latch_);

  /// Also guards changes to the set of each session's tallies.
  mutable Latch<LatchRank::leaf> latch_;
  std::set<const SessionCounts*> sessions_ PGWISP_GUARDED_BY(latch_);
  /// Those of the sessions that have ended, less what the others had at the last reset.
  std::map<Oid, RelationCounts> settled_ PGWISP_GUARDED_BY(latch_);
  std::size_t settled_after_pruning_ PGWISP_GUARDED_BY(latch_) = 0;
};

/// It belongs to the session's task, and the database's counts must outlive it.
class SessionCounts {
 public:
  explicit SessionCounts(DatabaseCounts& database);
  SessionCounts(const SessionCounts&) = delete;
  SessionCounts& operator=(const SessionCounts&) = delete;
  ~SessionCounts();

  /// From time to time, this forgets the relations that are not among `objects`.
  void begin_transaction(std::int64_t start, const Catalog& objects) {
    ++transaction_;
    transaction_start_ = start;
    if (tallies_.size() >= next_pruning_) [[unlikely]]
      prune(objects);
  }

  /// Valid for as long as the relation exists.
  Tally& of(Oid relation) {
    const Recent& recent = recent_[relation % recent_.size()];
    return recent.relation == relation && recent.tally->transaction_ == transaction_ ? *recent.tally : take(relation);
  }
  /// The same for a relation that is about to be scanned; the caller counts each start.
  Tally& of_scanned(Oid relation) {
    Tally& tally = of(relation);
    tally.last_scan_.store(transaction_start_, std::memory_order_relaxed);
    return tally;
  }
  RelationCounts in_transaction(Oid relation) const;
  DatabaseCounts& database() const { return database_; }

 private:
  friend class DatabaseCounts;
  struct Recent {
    Oid relation = oid::none;
    Tally* tally = nullptr;
  };

  Tally& take(Oid relation);
  void prune(const Catalog& objects);

  DatabaseCounts& database_;
  std::map<Oid, Tally> tallies_;
  std::array<Recent, 61> recent_;
  std::uint64_t transaction_ = 1;
  std::int64_t transaction_start_ = 0;
  /// The first transaction sees to what earlier sessions have left.
  std::size_t next_pruning_ = 0;
};

}  // namespace pgwisp::catalog
