#include "sql/exec/triggers/builtin_triggers.h"

#include "base/sql_error.h"
#include "sql/context/statement_context.h"
#include "sql/exec/triggers/trigger_state.h"
#include "sql/exec/write/after_queue.h"
#include "types/define.h"

namespace pgwisp {
namespace {

using Result = std::optional<std::span<const Datum>>;

constexpr std::string_view suppressor = "suppress_redundant_updates_trigger";

class RedundantUpdateSuppressor final : public TriggerFunction {
 public:
  Result call(const TriggerCall& call) override {
    const auto misuse = [](std::string_view when) {
      return SqlError(SqlState::trigger_protocol_violated, "{}: must be called {}", suppressor, when);
    };
    if (call.operation != catalog::TriggerEvent::update) throw misuse("on update");
    if (call.trigger.timing != catalog::TriggerTiming::before) throw misuse("before update");
    if (!call.trigger.for_each_row) throw misuse("for each row");
    for (std::size_t column = 0; column < call.new_row->size(); ++column) {
      if (!call.relation.columns[column].dropped && !(*call.new_row)[column].identical((*call.old_row)[column]))
        return call.new_row;
    }
    return std::nullopt;
  }
};

/// Passes a `TriggerFiring` as an argument that the function does not declare.
class FiringCaller final : public TriggerFunction {
 public:
  FiringCaller(const Builtin& function, StatementContext& context, Arena& arena)
      : function_(function),
        argument_type_(&context.type(oid::internal)),
        site_{&context.type(oid::trigger), {&argument_type_, 1}},
        frame_(CallFrame::make(site_, context, arena, row_arena_)) {}

  Result call(const TriggerCall& call) override {
    row_arena_.reset();
    TriggerFiring firing{call, call.new_row ? call.new_row : call.old_row};
    frame_[0] = Datum::of_bytes({reinterpret_cast<const char*>(&firing), sizeof firing});
    function_.call(frame_);
    return firing.result;
  }

 private:
  const Builtin& function_;
  const Type* argument_type_;
  CallSite site_;
  Arena row_arena_;
  CallFrame& frame_;
};

DatumOf<oid::trigger> called_directly(CallFrame&) {
  throw SqlError(SqlState::trigger_protocol_violated, "trigger functions can only be called as triggers");
}

std::int32_t trigger_depth(CallFrame& frame) { return statement_context(frame).after_queue().triggers().depth(); }

constexpr Builtin trigger_function(std::string_view name) { return function<called_directly>(name).volatile_(); }

// The functions of foreign keys exist so that `pg_trigger` can name them.
constexpr auto functions = builtins(function<trigger_depth>("pg_trigger_depth").stable(),
                                    trigger_function(suppressor).known_as(Intrinsic::suppress_redundant_updates),
                                    trigger_function("unique_key_recheck"), trigger_function("RI_FKey_check_ins"),
                                    trigger_function("RI_FKey_check_upd"), trigger_function("RI_FKey_noaction_del"),
                                    trigger_function("RI_FKey_noaction_upd"), trigger_function("RI_FKey_restrict_del"),
                                    trigger_function("RI_FKey_restrict_upd"), trigger_function("RI_FKey_cascade_del"),
                                    trigger_function("RI_FKey_cascade_upd"), trigger_function("RI_FKey_setnull_del"),
                                    trigger_function("RI_FKey_setnull_upd"), trigger_function("RI_FKey_setdefault_del"),
                                    trigger_function("RI_FKey_setdefault_upd"));

}  // namespace

namespace exec {
extern constinit const Module trigger_module{.functions = functions};
}

TriggerFiring& firing_of(CallFrame& frame, std::string_view function) {
  if (frame.arity() == 0) throw SqlError(SqlState::internal_error, "{}: not fired by trigger manager", function);
  return *reinterpret_cast<TriggerFiring*>(const_cast<char*>(frame[0].bytes().data()));
}

TriggerFunction& start_builtin_trigger(const Builtin& function, StatementContext& context, Arena& arena) {
  if (function.intrinsic == Intrinsic::suppress_redundant_updates) return *arena.make<RedundantUpdateSuppressor>();
  if (function.call != trigger_function({}).call) return *arena.make<FiringCaller>(function, context, arena);
  throw not_supported(fmt::format("a trigger that calls {}", function.name));
}

}  // namespace pgwisp
