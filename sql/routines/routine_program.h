#pragma once

#include "base/sql_error.h"
#include "sql/context/routine_calls.h"
#include "sql/routines/call_types.h"

namespace pgwisp {

class RoutineContext;

/// Whether a procedure or a DO block may end the transaction that it runs in.
enum class Atomicity : std::uint8_t { atomic, may_commit };

/// A user's routine, made ready for calls with one set of types.
class RoutineProgram {
 public:
  /// From a cache, which keeps it alive for a while.
  static std::shared_ptr<RoutineProgram> of(Oid routine, CallTypes types, RoutineContext& session);

  RoutineProgram(std::shared_ptr<const catalog::Routine> routine, CallTypes types)
      : routine_(std::move(routine)), types_(std::move(types)) {}
  virtual ~RoutineProgram() = default;

  const catalog::Routine& routine() const { return *routine_; }
  const CallTypes& types() const { return types_; }
  /// Gives one value, or any number if the routine returns a set. None stands for NULL.
  virtual void call(std::span<const Datum> arguments, RoutineResults& results, Atomicity atomicity,
                    RoutineContext& session) = 0;

 protected:
  const std::shared_ptr<const catalog::Routine> routine_;
  const CallTypes types_;
};

/// Raises 0A000 unless the routine is volatile. `command` is named in the message.
void require_volatile(const catalog::Routine& routine, std::string_view command);

/// The 42704 error.
SqlError unknown_language(std::string_view name);

}  // namespace pgwisp
