#pragma once

#include <optional>
#include <span>

#include "base/arena.h"
#include "catalog/objects/relation.h"

namespace pgwisp {

class StatementContext;

/// One firing of a trigger. Its name, arguments, timing, level and the names of its transition tables are in
/// `trigger`. The rows of those tables are not passed: the executor finds them while the call lasts.
struct TriggerCall {
  const catalog::Relation& relation;
  const catalog::Trigger& trigger;
  catalog::TriggerEvent operation;
  /// One value for each of the relation's columns, dropped ones too, whose values mean nothing. Absent where the
  /// event has no such row, and for a statement. They last as long as the call's result does.
  std::optional<std::span<const Datum>> old_row;
  std::optional<std::span<const Datum>> new_row;
};

/// The function of one trigger, written in a procedural language, made ready for the events of one statement.
/// It lives in `arena`, and is never called again while a call is running.
class TriggerFunction {
 public:
  static TriggerFunction& start(const catalog::Relation& relation, const catalog::Trigger& trigger,
                                StatementContext& context, Arena& arena);

  /// The row that the function returned, laid out as the call's rows are, or nothing for NULL. It is valid until
  /// the next call. Raises 42804 if the row is not of the relation's type.
  virtual std::optional<std::span<const Datum>> call(const TriggerCall& call) = 0;

 protected:
  ~TriggerFunction() = default;
};

}  // namespace pgwisp
