#pragma once

#include "types/call_context.h"
#include "types/call_frame.h"

namespace pgwisp {

namespace catalog {
class Transaction;
}
namespace storage {
class Snapshot;
class Transaction;
}  // namespace storage

class ClientChannel;
class Session;

/// What a statement may use of its session while it is bound, planned and run.
class StatementContext : public CallContext {
 public:
  /// The catalog as this transaction sees and changes it, with name resolution, locks and stores.
  virtual catalog::Transaction& catalog() = 0;
  virtual storage::Transaction& transaction() = 0;
  /// What the statement that is running, or the portal that is being resumed, reads with.
  virtual const storage::Snapshot& snapshot() = 0;
  virtual ClientChannel& client() = 0;
  virtual Session& session() = 0;

 protected:
  ~StatementContext() = default;
};

/// For the built-ins of this layer, which are only ever called by a statement.
inline StatementContext& statement_context(CallFrame& frame) { return static_cast<StatementContext&>(frame.context()); }

}  // namespace pgwisp
