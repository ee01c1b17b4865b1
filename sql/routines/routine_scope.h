#pragma once

#include <vector>

#include "sql/context/settings/definition.h"
#include "types/oid.h"

namespace pgwisp {

namespace catalog {
struct Routine;
}
class RoutineContext;

/// Lasts for one call of a user's routine, in any language, and gives effect to its SECURITY DEFINER and
/// SET clauses.
class RoutineScope {
 public:
  RoutineScope(const catalog::Routine& routine, RoutineContext& session);
  RoutineScope(const RoutineScope&) = delete;
  RoutineScope& operator=(const RoutineScope&) = delete;

  /// Puts the settings back, but for one that the routine has SET for the session. After an error, the
  /// rollback does so instead.
  void leave();

 private:
  class Nesting {
   public:
    Nesting(Oid definer, RoutineContext& session);
    ~Nesting();

   private:
    RoutineContext& session_;
    const Oid outer_definer_;
  };
  struct Saved {
    const SettingDefinition* definition;
    SettingValue value;
    std::uint64_t lasting_assignments;
  };

  RoutineContext& session_;
  Nesting nesting_;
  std::vector<Saved> saved_;
};

}  // namespace pgwisp
