#include <charconv>

#include "base/sql_error.h"
#include "sql/context/statement_context.h"
#include "sql/exec/row_function.h"
#include "sql/exec/triggers/builtin_triggers.h"
#include "types/define.h"
#include "types/extension.h"
#include "types/registry.h"
#include "types/value_io.h"

// The lo extension: a trigger that unlinks a large object once its row no longer refers to it.
namespace pgwisp {
namespace {

void unlink_object(std::string_view number, CallFrame& frame) {
  Oid object = oid::none;
  std::from_chars(number.data(), number.data() + number.size(), object);
  const bound::Call call{registry::functions_named("lo_unlink").front().oid};
  evaluate_once(bound::make_expr(call, {oid::int4}, {bound::make_constant(Datum::of_integer(object), {oid::oid})}),
                statement_context(frame), frame.arena());
}

DatumOf<oid::trigger> manage(CallFrame& frame) {
  const TriggerCall& call = firing_of(frame, "lo_manage").call;
  const auto misuse = [&](std::string_view why) {
    return SqlError(SqlState::internal_error, "{}: {}", call.trigger.name, why);
  };
  if (!call.trigger.for_each_row) throw misuse("must be fired for row");
  if (call.trigger.arguments.empty()) throw misuse("no column name provided in the trigger definition");
  const int number = call.relation.find_column(call.trigger.arguments.front());
  if (number == 0) throw misuse(fmt::format("column \"{}\" does not exist", call.trigger.arguments.front()));
  const Datum former = call.old_row ? (*call.old_row)[number - 1] : Datum::null();
  if (!former.is_null() && (!call.new_row || !former.identical((*call.new_row)[number - 1])))
    unlink_object(ValueIo(frame.context(), frame.arena(), call.relation.column(number).type.oid).text(former), frame);
  return {Datum::null()};
}

constexpr auto functions = builtins(function<manage>("lo_manage").volatile_().with(&Builtin::strict, false));

constexpr std::string_view script = R"(
  CREATE DOMAIN lo AS pg_catalog.oid;
  CREATE FUNCTION lo_oid(lo) RETURNS pg_catalog.oid IMMUTABLE STRICT PARALLEL SAFE RETURN $1;
)";

constexpr Module members{.functions = functions};
constexpr const Module* modules[] = {&members};
constexpr std::string_view versions[] = {"1.1"};
constexpr LaterVersion later_versions[] = {{"1.2", since(18)}};

}  // namespace

extern constinit const ExtensionDescriptor lo_extension{.name = "lo",
                                                        .comment = "Large Object maintenance",
                                                        .versions = versions,
                                                        .modules = modules,
                                                        .script = script,
                                                        .later_versions = later_versions};

}  // namespace pgwisp
