#pragma once

#include <optional>
#include <vector>

#include "catalog/bound/expression.h"
#include "sql/statements/cache/literal_scanner.h"

namespace pgwisp {

class Arena;
class CallContext;
class SqlError;

/// How to get, from the literals of any text of one shape, a value that binding and planning would have
/// made a constant: a literal, under any immutable casts and arithmetic.
struct LiftedValue {
  bound::ValueType type;

  /// Its place among the text's literals, or -1.
  int literal = -1;
  bool is_negated = false;

  const Builtin* function = nullptr;
  const Type* result_type = nullptr;
  std::vector<const Type*> argument_types;
  std::vector<LiftedValue> arguments;

  /// If it is neither a literal nor a call.
  OwnedDatum constant;

  /// The value may borrow from the literals' text, this object or the arena. It is nothing if a literal does
  /// not fit: the caller then binds the text, and so gets the error at its right time and place.
  std::optional<Datum> evaluate(const std::vector<Literal>& literals, CallContext& context, Arena& arena) const;
};

/// Whether an error is the statement's own fault, and so will come again if the step is repeated,
/// unlike a cancel, a deadlock or a lack of memory.
bool is_repeatable(const SqlError& error);

}  // namespace pgwisp
