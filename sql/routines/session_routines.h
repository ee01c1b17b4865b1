#pragma once

#include <map>

#include "sql/context/routine_calls.h"
#include "sql/routines/call_types.h"
#include "sql/routines/plpgsql/conversions.h"
#include "sql/routines/plpgsql/row_shape.h"

namespace pgwisp {

class SqlCall;

namespace plpgsql {
class Interpreter;
class Program;

/// What the function of a trigger is compiled for; empty for any other.
struct TriggerScope {
  Oid relation = oid::none;
  /// The names of the transition tables.
  std::string_view old_table;
  std::string_view new_table;

  bool operator==(const TriggerScope&) const = default;
};
}  // namespace plpgsql

/// What one session keeps for PL/pgSQL. As in PostgreSQL, the first call in a session fixes a routine's types.
class SessionRoutines final : public RoutineCalls {
 public:
  explicit SessionRoutines(RoutineContext& session) : session_(session), conversions_(session) {}

  void call(CallFrame& frame, RoutineResults& results) override;
  TriggerFunction& start_trigger(const catalog::Relation& relation, const catalog::Trigger& trigger,
                                 Arena& arena) override;
  void call_event_trigger(Oid function, std::string_view event, std::string_view tag) override;
  bound::ExprPtr inlined(const bound::ExprPtr& expr) override;
  bound::ExprPtr inline_value(const bound::Expr& call) override;
  std::optional<InlineSet> inline_set(const bound::Source& source) override;
  void check_body(const catalog::Routine& routine) override;

  std::shared_ptr<plpgsql::Program> program(Oid routine, CallTypes types, const plpgsql::TriggerScope& trigger);
  /// Of a composite type or a domain over one, as it is now.
  const plpgsql::ShapePtr& shape_of(Oid type);
  plpgsql::Conversions& conversions() { return conversions_; }
  /// A name that no portal has.
  std::string new_portal_name();
  /// A loop over a query needs no portal, but uses up a name, so that cursors get the names that clients expect.
  void skip_portal_name() { ++portal_names_; }

  /// The call that is running, which knows its caller.
  plpgsql::Interpreter* innermost = nullptr;
  const SqlCall* innermost_sql = nullptr;

 private:
  RoutineContext& session_;
  std::multimap<Oid, std::shared_ptr<plpgsql::Program>> programs_;
  std::map<Oid, plpgsql::ShapePtr> shapes_;
  plpgsql::Conversions conversions_;
  std::uint64_t portal_names_ = 0;
};

}  // namespace pgwisp
