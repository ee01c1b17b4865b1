#pragma once

#include <string>

#include "runtime/interrupts.h"
#include "sql/eval/compiler.h"
#include "sql/eval/run.h"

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

 protected:
  ~Cursor() = default;
};

/// A line of EXPLAIN.
struct Description {
  std::string name;
  std::string relation;
  std::string index;
};

/// A node of a plan. The planner makes it; once prepared, it is immutable.
class Operator {
 public:
  virtual ~Operator() = default;

  /// Compiles its expressions, prepares its inputs, and tells the compiler which registers it sets.
  virtual void prepare(Compiler& compiler) = 0;
  virtual Description describe() const = 0;
  Cursor& open(Run& run) const;

  std::vector<OperatorPtr> inputs;
  double estimated_rows = 0;
  double estimated_cost = 0;
  /// In a build with assertions, the registers that it sets. They hold `no_value` while it has no row.
  SlotList checked_registers;

 protected:
  explicit Operator(std::vector<OperatorPtr> inputs = {}) : inputs(std::move(inputs)) {}
  virtual Cursor& make_cursor(Run& run) const = 0;
};

/// What EXPLAIN ANALYZE measures of an operator.
struct RowCounter {
  std::uint64_t starts = 0;
  std::uint64_t rows = 0;
};
struct RowCounters : std::map<const Operator*, RowCounter> {};

}  // namespace pgwisp::exec
