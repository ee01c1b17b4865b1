#pragma once

#include <map>

#include "sql/statements/portal.h"

namespace pgwisp {

/// A session's portals and cursors, which share their names, and what becomes of them as transactions end.
class Portals {
 public:
  using Named = std::map<std::string, Portal, std::less<>>;

  explicit Portals(RunContext& session) : session_(session), unnamed_(session) {}

  /// A portal to open. The unnamed one replaces the last; any other name raises 42P03 if it is taken.
  Portal& create(std::string_view name);
  /// Null if there is none.
  Portal* find(std::string_view name);
  const Named& named() const { return named_; }
  bool reads(Oid relation) const;
  /// The queries that routines are running with no portal, innermost last. `reads` counts them too.
  std::vector<const CompiledStatement*> nested_queries;

  /// One that is running goes once `finish_run` is called.
  void drop(Portal& portal) noexcept;
  void finish_run(Portal& portal) noexcept {
    if (portal.is_doomed_) drop(portal);
  }
  /// Spares the running one.
  void drop_all() noexcept;

  /// Call after an error: those that it interrupted can never run again.
  void fail_running() noexcept;
  /// For `drop_since`, which drops the portals that the transaction has made since, or all for 0.
  std::uint64_t mark() const { return next_serial_; }
  void drop_since(std::uint64_t mark) noexcept;
  /// Whether the transaction has made a cursor WITH HOLD.
  bool has_cursor_to_hold() const;
  /// Runs the cursors WITH HOLD to their end, and drops the other portals.
  void prepare_commit();
  void commit() noexcept;

 private:
  template <class Visit>
  void for_each(const Visit& visit);

  RunContext& session_;
  Portal unnamed_;
  Named named_;
  std::uint64_t next_serial_ = 1;
};

}  // namespace pgwisp
