#include <algorithm>

#include "base/sql_error.h"
#include "sql/context/statement_context.h"
#include "sql/exec/triggers/builtin_triggers.h"
#include "types/define.h"
#include "types/extension.h"
#include "types/value_io.h"

// The moddatetime extension: a trigger that sets a column to the time of its row's update.
namespace pgwisp {
namespace {

constexpr auto triggered_action_exception = static_cast<SqlState>(pack_sql_state("09000"));

int stamped_column(const TriggerCall& call) {
  const auto misuse = [](std::string_view why) { return SqlError(SqlState::internal_error, "moddatetime: {}", why); };
  if (!call.trigger.for_each_row) throw misuse("must be fired for row");
  if (call.trigger.timing != catalog::TriggerTiming::before) throw misuse("must be fired before event");
  if (!call.old_row) throw misuse("cannot process INSERT events");
  if (!call.new_row) throw misuse("cannot process DELETE events");
  const catalog::Relation& table = call.relation;
  if (call.trigger.arguments.size() != 1)
    throw SqlError(SqlState::internal_error, "moddatetime ({}): A single argument was expected", table.name);
  const std::string& name = call.trigger.arguments.front();
  const int number = table.find_column(name);
  if (number == 0) throw SqlError(triggered_action_exception, R"("{}" has no attribute "{}")", table.name, name);
  if (const Oid type = table.column(number).type.oid; type != oid::timestamp && type != oid::timestamptz) {
    throw SqlError(triggered_action_exception, R"(attribute "{}" of "{}" must be type TIMESTAMP or TIMESTAMPTZ)", name,
                   table.name);
  }
  return number;
}

DatumOf<oid::trigger> stamp(CallFrame& frame) {
  TriggerFiring& firing = firing_of(frame, "moddatetime");
  const int number = stamped_column(firing.call);
  const std::span<Datum> row = frame.arena().make_array<Datum>(firing.call.new_row->size());
  std::ranges::copy(*firing.call.new_row, row.begin());
  row[number - 1] = ValueIo(frame.context(), frame.arena(), firing.call.relation.column(number).type.oid).input("now");
  firing.result = row;
  return {Datum::null()};
}

constexpr auto functions = builtins(function<stamp>("moddatetime").volatile_().with(&Builtin::strict, false));

constexpr Module members{.functions = functions};
constexpr const Module* modules[] = {&members};
constexpr std::string_view versions[] = {"1.0"};

}  // namespace

extern constinit const ExtensionDescriptor moddatetime_extension{
    .name = "moddatetime",
    .comment = "functions for tracking last modification time",
    .versions = versions,
    .modules = modules};

}  // namespace pgwisp
