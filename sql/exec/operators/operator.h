#pragma once

#include "runtime/interrupts.h"
#include "sql/exec/compiler.h"
#include "sql/exec/vocabulary.h"

namespace pgwisp {
class RowSink;
}

namespace pgwisp::exec {

/// The state of an operator in one run. Rows are not passed up: each cursor sets its own registers, and
/// those above read them. The values last until the next call of `start` or `next`.
class Cursor {
 public:
  /// Begins, or begins again with whatever the outer registers now hold.
  virtual void start() = 0;
  /// False at the end, after which only `start` may be called.
  virtual bool next() = 0;

  /// Sends all remaining rows to a sink that wants the `count` slots from `first`, and counts them.
  /// A scan does this without touching the registers.
  virtual std::uint64_t drain(Run& run, Slot first, std::size_t count, RowSink& sink);
  /// Passes all remaining rows, and counts them.
  virtual std::uint64_t count_rest();
  /// Of a scan, for EXPLAIN ANALYZE: how many rows its conjuncts have refused so far.
  virtual std::uint64_t rejected_rows() const { return 0; }

 protected:
  ~Cursor() = default;
};

/// What runs a node of a plan. Once prepared, it is immutable.
class Operator {
 public:
  virtual ~Operator() = default;

  /// Compiles its expressions, prepares its inputs, and tells the compiler which registers it sets.
  virtual void prepare(Compiler& compiler) = 0;
  Cursor& open(Run& run) const;

  std::vector<OperatorPtr> inputs;
  const plan::Node* node = nullptr;
  /// In a build with assertions, the registers that it sets. They hold `no_value` while it has no row.
  SlotList checked_registers;

 protected:
  explicit Operator(std::vector<OperatorPtr> inputs = {}) : inputs(std::move(inputs)) {}
  virtual Cursor& make_cursor(Run& run) const = 0;
};

}  // namespace pgwisp::exec
