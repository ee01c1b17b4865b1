#pragma once

#include "sql/statements/run_context.h"

namespace pgwisp {

class SessionRoutines;

/// What a user's routine, and a command that may run one, may use of its session.
class RoutineContext : public RunContext {
 public:
  virtual SessionRoutines& routines() = 0;

 protected:
  using RunContext::RunContext;
  ~RoutineContext() = default;
};

}  // namespace pgwisp
