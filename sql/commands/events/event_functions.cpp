#include <tuple>

#include "sql/commands/events/event_log.h"
#include "sql/commands/objects/identity_values.h"
#include "sql/context/routine_calls.h"
#include "types/define.h"

namespace pgwisp::ddl {
namespace {

const EventLog* running_log(CallFrame& frame) { return statement_context(frame).routine_calls().event_log; }

SqlError outside_event(std::string_view function, std::string_view trigger) {
  return {SqlState::event_trigger_protocol_violated, "{}() can only be called in {} function", function, trigger};
}

/// These two own their rows, since a cursor may outlive the log.
struct CommandRows {
  struct Entry {
    EventLog::Step step;
    std::string schema;
    std::string identity;
  };
  using Row = std::tuple<std::optional<Oid>, std::optional<Oid>, std::optional<std::int32_t>, Text, Text,
                         std::optional<Text>, std::optional<Text>, bool, IntegerOf<oid::pg_ddl_command, std::int64_t>>;

  std::optional<Row> next(Arena& arena) {
    if (position == entries.size()) return std::nullopt;
    const auto& [step, schema, identity] = entries[position++];
    const catalog::Address address = step.address.value_or(catalog::Address());
    const auto of_address = [has = step.address.has_value()](auto value) {
      return has ? std::optional(value) : std::nullopt;
    };
    return Row(of_address(static_cast<Oid>(address.object_class)), of_address(address.oid), of_address(address.column),
               arena.copy(step.tag), arena.copy(step.object_type), text_unless_empty(arena, schema),
               text_unless_empty(arena, identity), false, {0});
  }

  std::vector<Entry> entries;
  std::size_t position = 0;
};

struct DroppedRows {
  using Row = std::tuple<Oid, Oid, std::int32_t, bool, bool, bool, Text, std::optional<Text>, std::optional<Text>, Text,
                         TextArray, TextArray>;

  std::optional<Row> next(Arena& arena) {
    if (position == entries.size()) return std::nullopt;
    const EventLog::Dropped& entry = entries[position++];
    const ObjectIdentity& identity = entry.identity;
    return Row(static_cast<Oid>(entry.address.object_class), entry.address.oid, entry.address.column, entry.is_original,
               entry.is_ordinary_dependent, entry.is_temporary, arena.copy(identity.type),
               text_unless_empty(arena, entry.schema), text_unless_empty(arena, identity.name),
               arena.copy(identity.text), text_array_of(arena, identity.names),
               text_array_of(arena, identity.arguments));
  }

  std::vector<EventLog::Dropped> entries;
  std::size_t position = 0;
};

CommandRows ddl_commands(CallFrame& frame) {
  const EventLog* log = running_log(frame);
  if (log == nullptr) throw outside_event("pg_event_trigger_ddl_commands", "an event trigger");
  const Command command(statement_context(frame));
  CommandRows rows;
  for (const EventLog::Step& step : log->steps) {
    if (step.address && !exists(command.catalog, *step.address)) continue;
    CommandRows::Entry& entry = rows.entries.emplace_back(CommandRows::Entry{step});
    if (!step.address) continue;
    ObjectIdentity identity = identify(command, *step.address);
    entry.step.object_type = std::move(identity.type);
    entry.identity = std::move(identity.text);
    if (identity.schema != oid::none) entry.schema = shown_schema_name(command, identity.schema);
  }
  return rows;
}

DroppedRows dropped_objects(CallFrame& frame) {
  const EventLog* log = running_log(frame);
  if (log == nullptr || !log->is_in_drop_event)
    throw outside_event("pg_event_trigger_dropped_objects", "a sql_drop event trigger");
  return {log->dropped};
}

const EventLog& rewriting_log(CallFrame& frame, std::string_view function) {
  const EventLog* log = running_log(frame);
  if (log == nullptr || log->rewritten_table == oid::none)
    throw outside_event(function, "a table_rewrite event trigger");
  return *log;
}

Oid rewritten_table(CallFrame& frame) {
  return rewriting_log(frame, "pg_event_trigger_table_rewrite_oid").rewritten_table;
}

std::int32_t rewrite_reason(CallFrame& frame) {
  const EventLog& log = rewriting_log(frame, "pg_event_trigger_table_rewrite_reason");
  return log.rewrites.at(log.rewritten_table);
}

constexpr auto event_functions = builtins(
    set_function<ddl_commands>("pg_event_trigger_ddl_commands")
        .stable()
        .outputs("classid,objid,objsubid,command_tag,object_type,schema_name,object_identity,in_extension,command"),
    set_function<dropped_objects>("pg_event_trigger_dropped_objects")
        .stable()
        .outputs("classid,objid,objsubid,original,normal,is_temporary,object_type,schema_name,object_name,"
                 "object_identity,address_names,address_args"),
    function<rewritten_table>("pg_event_trigger_table_rewrite_oid").stable().outputs("oid"),
    function<rewrite_reason>("pg_event_trigger_table_rewrite_reason").stable());

}  // namespace

extern constinit const Module event_function_module{.functions = event_functions};

}  // namespace pgwisp::ddl
