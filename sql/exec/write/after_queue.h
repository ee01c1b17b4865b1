#pragma once

#include <cstddef>
#include <memory>
#include <span>

#include "types/oid.h"

namespace pgwisp {

class StatementContext;
class TriggerState;
struct AfterEvent;

/// The work that a transaction's writes leave for the end of their statement or for the commit: foreign keys,
/// deferrable unique constraints and AFTER triggers. A session has one.
class AfterQueue {
 public:
  struct Mark {
    std::size_t immediate = 0;
    std::size_t deferred = 0;
    std::size_t history = 0;
    /// Positions in the `TriggerState`.
    std::size_t changes = 0;
    std::size_t statement_changes = 0;
  };

  AfterQueue();
  ~AfterQueue();

  /// Take one at each savepoint.
  Mark mark() const noexcept;
  /// Call before a statement writes. The statements of its triggers and functions nest inside it.
  Mark begin_statement() noexcept;
  /// Call when a statement has made all its writes, with the mark from before them. Runs what they queued,
  /// and what that queues in turn, but for what is deferred.
  void finish_statement(Mark start, StatementContext& context);
  /// Call before a commit.
  void run_deferred(StatementContext& context);
  void rollback_to(Mark savepoint) noexcept;
  /// Call when the transaction has ended, either way.
  void clear() noexcept;

  /// SET CONSTRAINTS, for the deferrable constraints with these OIDs, or for all if there are none.
  void set_deferred(std::span<const Oid> constraints, bool deferred, StatementContext& context);
  /// Whether work is queued for rows of this table, in which case DDL on it must raise 55006.
  bool has_events_for(Oid table) const;

  void add(const AfterEvent& event);
  /// Puts the event where `Mark::immediate` stood earlier in the same statement.
  void insert(std::size_t position, const AfterEvent& event);
  TriggerState& triggers() noexcept;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace pgwisp
