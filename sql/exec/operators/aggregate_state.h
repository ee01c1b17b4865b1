#pragma once

#include "base/arena.h"
#include "sql/eval/function_info.h"

namespace pgwisp::exec {

/// The state of one aggregate, for use on one set of rows after another.
class AggregateState {
 public:
  AggregateState(const AggregateOps& ops, Arena& arena) : ops_(ops), memory_(arena.allocate_aligned(ops.state.size)) {
    ops_.start(memory_);
  }
  AggregateState(const AggregateState&) = delete;
  AggregateState& operator=(const AggregateState&) = delete;
  ~AggregateState() { destroy(); }

  void restart() {
    destroy();
    ops_.start(memory_);
    is_alive_ = true;
  }
  void add(CallFrame& frame) { ops_.add(memory_, frame); }
  /// Only if it was made with `MovingOps`.
  bool remove(CallFrame& frame) { return static_cast<const eval::MovingOps&>(ops_).remove(memory_, frame); }
  /// Valid until the state next changes.
  Datum result(CallFrame& frame) { return ops_.result(memory_, frame); }

 private:
  void destroy() {
    if (std::exchange(is_alive_, false) && ops_.state.destroy != nullptr) ops_.state.destroy(memory_);
  }

  const AggregateOps& ops_;
  void* memory_;
  bool is_alive_ = true;
};

}  // namespace pgwisp::exec
