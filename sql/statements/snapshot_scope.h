#pragma once

#include "sql/context/statement_context.h"

namespace pgwisp {

/// Makes a snapshot the context's for as long as it lives.
class SnapshotScope {
 public:
  SnapshotScope(StatementContext& context, const storage::Snapshot& snapshot)
      : context_(context), outer_(context.exchange_snapshot(&snapshot)) {}
  SnapshotScope(const SnapshotScope&) = delete;
  SnapshotScope& operator=(const SnapshotScope&) = delete;
  ~SnapshotScope() { context_.exchange_snapshot(outer_); }

 private:
  StatementContext& context_;
  const storage::Snapshot* outer_;
};

}  // namespace pgwisp
