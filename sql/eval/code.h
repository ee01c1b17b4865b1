#pragma once

#include <span>
#include <vector>

#include "base/arena.h"
#include "types/call_frame.h"

/// Expressions compiled to flat steps. A run has one array of Datums, its slots, which holds the query's
/// registers, then its constants, temporaries and call frames. Steps name slots by index, so they are
/// immutable and shared by all runs.
namespace pgwisp::eval {

class Run;

using Slot = int;
using SlotList = std::vector<Slot>;
/// Names one of a run's arenas. Whoever evaluates a program for a new row resets its arena first.
using Scratch = int;
/// The arena that is never reset.
inline constexpr Scratch lasting_scratch = 0;

/// A step that is too rare to have an opcode. What it keeps for a run is in `Run::state`.
class Operation {
 public:
  virtual ~Operation() = default;
  virtual Datum evaluate(Run& run) const = 0;
};

enum class Opcode : std::uint8_t {
  copy,
  /// `left` is the first argument of the frame.
  call,
  operation,
  /// Compares `left` with `right`.
  compare_integers,
  /// Integer arithmetic on `left` and `right`.
  add,
  subtract,
  multiply,
  divide,
  modulo,
  negate,
  /// Whether `left` is one of the accepted truth values.
  test,
  test_null,
  test_not_null,
  /// Folds `left` into the running result of AND or OR, and jumps once that is decided.
  conjoin,
  disjoin,
  jump,
  jump_if_null,
  jump_unless_null,
  jump_unless_true,
  /// Ends the program, as a condition that does not hold, unless `left` is true.
  require,
  /// `compare_integers` and `require` in one.
  require_order,
};

/// The bits of `Opcode::test`.
enum TruthMask : int { false_value = 1, true_value = 2, null_value = 4 };

struct Step {
  Opcode opcode = Opcode::copy;
  Slot out = 0;
  Slot left = 0;
  Slot right = 0;
  /// Read through the one of the accessors below that fits the opcode.
  int immediate = 0;
  union {
    Datum (*function)(CallFrame& frame) = nullptr;
    const Operation* operation;
  };

  /// Of a jump.
  int skipped_steps() const { return immediate; }
  /// Of `copy`: how many slots after the first go along.
  int further_slots() const { return immediate; }
  /// Of a comparison: one bit each for less, equal and greater. Of `test`: a `TruthMask`.
  int accepted() const { return immediate; }
  /// Of arithmetic, in bytes.
  int result_size() const { return immediate; }
};

struct Program {
  std::span<const Step> steps;
  /// Where the value is afterwards; of a list of values, the first of their consecutive slots.
  Slot result = 0;
};

/// What the programs of one plan need of a run.
struct Code {
  struct Constant {
    Slot slot;
    Datum value;
  };
  struct Parameter {
    Slot slot;
    int index;
  };
  struct Frame {
    Slot arguments;
    Scratch scratch;
    const CallSite* site;
  };

  /// Owns the steps, operations, call sites and constants' bytes.
  Arena arena;
  int slot_count = 0;
  int scratch_count = 1;
  int state_count = 0;
  std::vector<Constant> constants;
  std::vector<Parameter> parameters;
  std::vector<Frame> frames;
  /// Executed as a run begins.
  Program prologue;
};

}  // namespace pgwisp::eval
