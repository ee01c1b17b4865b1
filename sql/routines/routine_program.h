#pragma once

#include "base/sql_error.h"
#include "sql/routines/call_types.h"

namespace pgwisp {

class SessionState;

/// Whether a procedure or a DO block may end the transaction that it runs in.
enum class Atomicity : std::uint8_t { atomic, may_commit };

/// A user's routine, made ready for calls with one set of types.
class RoutineProgram {
 public:
  /// Takes the values that a call gives, each valid during the call only.
  class Results {
   public:
    virtual void add(Datum value) = 0;

   protected:
    ~Results() = default;
  };

  /// From a cache, which keeps it alive for a while.
  static std::shared_ptr<RoutineProgram> of(Oid routine, CallTypes types, SessionState& session);

  RoutineProgram(std::shared_ptr<const catalog::Routine> routine, CallTypes types)
      : routine_(std::move(routine)), types_(std::move(types)) {}
  virtual ~RoutineProgram() = default;

  const catalog::Routine& routine() const { return *routine_; }
  const CallTypes& types() const { return types_; }
  /// Gives one value, or any number if the routine returns a set. None stands for NULL.
  virtual void call(std::span<const Datum> arguments, Results& results, Atomicity atomicity, SessionState& session) = 0;

 protected:
  const std::shared_ptr<const catalog::Routine> routine_;
  const CallTypes types_;
};

/// Keeps the value of a routine that returns no set.
struct OneResult final : RoutineProgram::Results {
  explicit OneResult(Arena& where) : arena(where) {}
  void add(Datum given) override { value = given.copy(arena); }

  Arena& arena;
  Datum value = Datum::null();
};

/// Raises 0A000 unless the routine is volatile. `command` is named in the message.
void require_volatile(const catalog::Routine& routine, std::string_view command);

/// The 42704 error.
SqlError unknown_language(std::string_view name);

/// What CREATE FUNCTION checks of a body. The routine must be in the catalog already, as it may call itself.
void check_routine_body(const catalog::Routine& routine, StatementContext& context);

}  // namespace pgwisp
