#pragma once

#include <memory>

#include "base/charged_vector.h"
#include "catalog/objects/trigger.h"
#include "storage/row.h"

namespace pgwisp {

/// What one statement has done to one table by one operation, with its common tables and the actions of its
/// foreign keys. The rows are versions that the transaction wrote or deleted, which last until it ends.
struct TableChanges {
  Oid table = oid::none;
  catalog::TriggerEvent operation = catalog::TriggerEvent::insert;
  /// The BEFORE STATEMENT triggers have fired.
  bool has_begun = false;
  /// How often the AFTER STATEMENT triggers have been queued. They fire for the last time only.
  std::uint64_t endings = 0;
  /// A trigger has been shown the rows, so any further ones count as another statement's.
  bool is_closed = false;
  ChargedVector<storage::Row> old_rows;
  ChargedVector<storage::Row> new_rows;
  /// The values of those rows that are stored, under a descendant, with other columns than the table's.
  std::vector<std::vector<Datum>> rearranged_rows;
};

/// What a session knows of its running statements and triggers, each of which nest.
class TriggerState {
 public:
  /// Lasts for one call of a trigger's function, or one action of a foreign key, which `pg_trigger_depth` counts too.
  class Call {
   public:
    /// `transition` has the rows of the trigger's transition tables, or is null.
    Call(TriggerState& state, Oid relation, std::shared_ptr<const TableChanges> transition)
        : state_(state), outer_(state.innermost_), relation_(relation), transition_(std::move(transition)) {
      state.innermost_ = this;
    }
    Call(const Call&) = delete;
    Call& operator=(const Call&) = delete;
    ~Call() { state_.innermost_ = outer_; }

   private:
    friend class TriggerState;
    TriggerState& state_;
    const Call* const outer_;
    const Oid relation_;
    const std::shared_ptr<const TableChanges> transition_;
  };

  /// Lasts while COPY, which is no query, writes a table.
  class Writing {
   public:
    Writing(TriggerState& state, Oid table) : state_(state), outer_(state.writing_), table_(table) {
      state.writing_ = this;
    }
    Writing(const Writing&) = delete;
    Writing& operator=(const Writing&) = delete;
    ~Writing() { state_.writing_ = outer_; }

   private:
    friend class TriggerState;
    TriggerState& state_;
    const Writing* const outer_;
    const Oid table_;
  };

  /// The number of calls that are running.
  int depth() const;
  /// Whether a `Call` or a `Writing` is about the relation, whose definition must then stay as it is.
  bool is_using(Oid relation) const;
  /// The transition tables of the innermost call that has any for this table, or null.
  std::shared_ptr<const TableChanges> transition_of(Oid table) const;

  /// The place of the innermost statement's open changes of this kind, which are made if need be.
  std::uint32_t open_changes(Oid table, catalog::TriggerEvent operation);
  const std::shared_ptr<TableChanges>& changes(std::uint32_t place) const { return changes_[place]; }

  /// For `AfterQueue`: the number of changes, and where those of the innermost statement begin.
  std::size_t size() const noexcept { return changes_.size(); }
  std::size_t statement_start() const noexcept { return statement_start_; }
  void begin_statement() noexcept { statement_start_ = changes_.size(); }
  void return_to(std::size_t size, std::size_t statement_start) noexcept {
    while (changes_.size() > size) changes_.pop_back();
    statement_start_ = statement_start;
  }

 private:
  const Call* innermost_ = nullptr;
  const Writing* writing_ = nullptr;
  std::vector<std::shared_ptr<TableChanges>> changes_;
  std::size_t statement_start_ = 0;
};

}  // namespace pgwisp
