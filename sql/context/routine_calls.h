#pragma once

#include <optional>
#include <span>

#include "base/arena.h"
#include "catalog/objects/relation.h"

namespace pgwisp {

class CallFrame;
namespace catalog {
struct Routine;
}

namespace ddl {
struct EventLog;
}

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
  /// The row that the function returned, laid out as the call's rows are, or nothing for NULL. It is valid until
  /// the next call. Raises 42804 if the row is not of the relation's type.
  virtual std::optional<std::span<const Datum>> call(const TriggerCall& call) = 0;

 protected:
  ~TriggerFunction() = default;
};

/// Takes the values that a call gives, each valid during the call only.
class RoutineResults {
 public:
  virtual void add(Datum value) = 0;

 protected:
  ~RoutineResults() = default;
};

/// Keeps the value of a routine that returns no set.
struct OneResult final : RoutineResults {
  explicit OneResult(Arena& where) : arena(where) {}
  void add(Datum given) override { value = given.copy(arena); }

  Arena& arena;
  Datum value = Datum::null();
};

/// The body of a set-returning SQL function.
struct InlineSet {
  /// It has been rewritten.
  bound::QueryPtr query;
  /// One for each column of the function's source. They read the query's outputs as source 0.
  bound::ExprList columns;
};

/// How the layers beneath sql/routines reach what a user has written.
class RoutineCalls {
 public:
  /// Calls the function that the frame's site names. It gives one value, or a set; none stands for NULL.
  virtual void call(CallFrame& frame, RoutineResults& results) = 0;
  virtual TriggerFunction& start_trigger(const catalog::Relation& relation, const catalog::Trigger& trigger,
                                         Arena& arena) = 0;
  virtual void call_event_trigger(Oid function, std::string_view event, std::string_view tag) = 0;
  /// The expression with the bodies of simple SQL functions in place of the calls that are not immutable.
  virtual bound::ExprPtr inlined(const bound::ExprPtr& expr) = 0;
  /// What a call of a simple SQL function computes, with argument n as `bound::Parameter` n; null for any other call.
  virtual bound::ExprPtr inline_value(const bound::Expr& call) = 0;
  /// The same for a set-returning one, if that is all of this source.
  virtual std::optional<InlineSet> inline_set(const bound::Source& source) = 0;
  /// What CREATE FUNCTION checks of a body. The routine must be in the catalog already, as it may call itself.
  virtual void check_body(const catalog::Routine& routine) = 0;

  /// What the functions of event triggers can ask about: the innermost DDL statement that keeps a log; or null.
  const ddl::EventLog* event_log = nullptr;

 protected:
  ~RoutineCalls() = default;
};

}  // namespace pgwisp
