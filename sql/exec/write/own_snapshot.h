#pragma once

#include "sql/context/statement_context.h"
#include "storage/snapshot.h"

namespace pgwisp {

/// Starts a command, whose snapshot is the context's for as long as this object lives.
class OwnSnapshot : public storage::Snapshot {
 public:
  explicit OwnSnapshot(StatementContext& context, Kind kind = Kind::statement)
      : Snapshot(context.transaction(), kind), context_(context), outer_(context.exchange_snapshot(this)) {}
  /// The next command of the statement that is running.
  OwnSnapshot(StatementContext& context, SameCommits same)
      : Snapshot(context.snapshot(), same), context_(context), outer_(context.exchange_snapshot(this)) {}
  ~OwnSnapshot() { context_.exchange_snapshot(outer_); }

 private:
  StatementContext& context_;
  const storage::Snapshot* outer_;
};

}  // namespace pgwisp
