#include <map>

#include "catalog/objects/event_trigger.h"
#include "catalog/privileges.h"
#include "sql/deparse/trigger_definitions.h"
#include "sql/system/expression_reference.h"
#include "sql/system/information_schema/standard_terms.h"
#include "sql/system/table_groups.h"

/// `pg_trigger`, and the views of information_schema on it.
namespace pgwisp::system_tables {
namespace {

using catalog::Relation;
using catalog::Trigger;
using catalog::TriggerEvent;
namespace privilege = catalog::privilege;

void add_trigger(SystemRows& rows, const Relation& relation, const Trigger& trigger) {
  std::string arguments;
  for (const std::string& argument : trigger.arguments) arguments.append(argument).push_back('\0');
  const ExpressionReference condition{ExpressionReference::trigger_condition, relation.oid, trigger.oid};
  rows.add({{"oid", trigger.oid},
            {"tgrelid", relation.oid},
            {"tgparentid", trigger.parent},
            {"tgname", trigger.name},
            {"tgfoid", trigger.function},
            {"tgtype", static_cast<int>(trigger.timing) | trigger.events | (trigger.for_each_row ? 1 : 0)},
            {"tgenabled", trigger.firing},
            {"tgconstrrelid", trigger.referenced_table},
            {"tgconstraint", trigger.constraint},
            {"tgnargs", trigger.arguments.size()},
            {"tgattr", trigger.columns},
            {"tgargs", Datum::of_bytes(arguments)},
            {"tgqual", Cell::when(trigger.condition != nullptr, condition.text())},
            {"tgoldtable", Cell::unless_empty(trigger.old_table)},
            {"tgnewtable", Cell::unless_empty(trigger.new_table)}});
}

/// The same trigger of the foreign key that the entry's is a part of.
Oid parent_trigger(const catalog::Transaction& catalog, const catalog::KeyTriggerEntry& entry) {
  const Oid parent = entry.key->parent;
  if (parent == oid::none || entry.is_recheck()) return oid::none;
  const Relation& holder = entry.is_action() ? *entry.holder : catalog.relation(entry.holder->partition_parent());
  return holder.find_constraint(parent)->references.triggers[entry.role].oid;
}

void pg_trigger(SystemRows& rows) {
  for (const Relation* relation : rows.user_relations("tgrelid")) {
    for (const catalog::KeyTriggerEntry& entry : key_triggers_on(*relation, rows.catalog())) {
      rows.set({{"tgisinternal", true},
                {"tgconstrindid", entry.key->index},
                {"tgdeferrable", entry.is_deferrable()},
                {"tginitdeferred", entry.is_deferrable() && entry.key->initially_deferred}});
      Trigger shown = entry.as_trigger();
      shown.parent = parent_trigger(rows.catalog(), entry);
      add_trigger(rows, *relation, shown);
    }
    for (const Trigger& trigger : relation->triggers) {
      if (const catalog::Constraint* constraint = relation->find_constraint(trigger.constraint))
        rows.set({{"tgdeferrable", constraint->deferrable}, {"tginitdeferred", constraint->initially_deferred}});
      add_trigger(rows, *relation, trigger);
    }
  }
}

void set_names(SystemRows& rows, const Relation& relation, const Trigger& trigger) {
  set_name(rows, "trigger", relation.schema, trigger.name);
  rows.set({{"event_object_catalog", rows.catalog().database().name},
            {"event_object_schema", rows.schema_name(relation)},
            {"event_object_table", relation.name}});
}

void standard_triggers(SystemRows& rows) {
  constexpr catalog::Privileges writing = privilege::insert | privilege::update | privilege::delete_rows |
                                          privilege::truncate | privilege::references | privilege::trigger;
  for (const Relation* relation : rows.user_relations({}, "event_object_table")) {
    if (relation->triggers.empty() || !is_accessible(rows, *relation, writing)) continue;
    std::map<std::tuple<TriggerEvent, catalog::TriggerTiming, bool>, int> counts;
    for (const Trigger& trigger : relation->triggers) {
      for (const TriggerEvent event : catalog::trigger_events) {
        if (event == TriggerEvent::truncate || !trigger.is_on(event)) continue;
        set_names(rows, *relation, trigger);
        if (trigger.condition != nullptr && is_owned(rows, *relation))
          rows.set({{"action_condition", deparse::trigger_condition(rows.context(), *relation, trigger)}});
        rows.add({{"event_manipulation", keyword_of(event)},
                  {"action_order", ++counts[{event, trigger.timing, trigger.for_each_row}]},
                  {"action_statement", deparse::trigger_action(rows.context(), trigger)},
                  {"action_orientation", trigger.for_each_row ? "ROW" : "STATEMENT"},
                  {"action_timing", keyword_of(trigger.timing)},
                  {"action_reference_old_table", Cell::unless_empty(trigger.old_table)},
                  {"action_reference_new_table", Cell::unless_empty(trigger.new_table)}});
      }
    }
  }
}

void triggered_update_columns(SystemRows& rows) {
  for (const Relation* relation : rows.user_relations({}, "event_object_table")) {
    for (const Trigger& trigger : relation->triggers) {
      for (const int column : trigger.columns) {
        const catalog::Privileges held =
            held_column_privileges(rows.catalog(), rows.catalog().role(), *relation, column);
        if (!is_owned(rows, *relation) && (held & (privilege::insert | privilege::update | privilege::references)) == 0)
          continue;
        set_names(rows, *relation, trigger);
        rows.add({{"event_object_column", relation->column(column).name}});
      }
    }
  }
}

void pg_event_trigger(SystemRows& rows) {
  for (const auto* trigger : rows.objects<catalog::EventTrigger>()) {
    rows.add({{"oid", trigger->oid},
              {"evtname", trigger->name},
              {"evtevent", event_name(trigger->event)},
              {"evtowner", trigger->owner},
              {"evtfoid", trigger->function},
              {"evtenabled", trigger->firing},
              {"evttags", Cell::unless_empty(trigger->tags)}});
  }
}

constexpr SystemTable trigger_tables[] = {
    {3466, "pg_event_trigger", 10039, 10038,
     "oid oid, evtname name, evtevent name, evtowner oid, evtfoid oid, evtenabled char, evttags _text?",
     pg_event_trigger},
    {2620, "pg_trigger", 10037, 10036,
     "oid oid, *tgrelid oid, tgparentid oid, tgname name, tgfoid oid, tgtype int2, tgenabled char, tgisinternal bool, "
     "tgconstrrelid oid, tgconstrindid oid, tgconstraint oid, tgdeferrable bool, tginitdeferred bool, tgnargs int2, "
     "tgattr int2vector, tgargs bytea, tgqual pg_node_tree?, tgoldtable name?, tgnewtable name?",
     pg_trigger, 80},
    {13435, "triggered_update_columns", 13437, 13436,
     "trigger_catalog sql_identifier, trigger_schema sql_identifier, trigger_name sql_identifier, "
     "event_object_catalog sql_identifier, event_object_schema sql_identifier, *event_object_table sql_identifier, "
     "event_object_column sql_identifier",
     triggered_update_columns, 5},
    {13440, "triggers", 13442, 13441,
     "trigger_catalog sql_identifier, trigger_schema sql_identifier, trigger_name sql_identifier, "
     "event_manipulation character_data, event_object_catalog sql_identifier, event_object_schema sql_identifier, "
     "*event_object_table sql_identifier, action_order cardinal_number, action_condition character_data, "
     "action_statement character_data, action_orientation character_data, action_timing character_data, "
     "action_reference_old_table sql_identifier, action_reference_new_table sql_identifier, "
     "action_reference_old_row sql_identifier, action_reference_new_row sql_identifier, created time_stamp",
     standard_triggers, 20},
};

}  // namespace

constinit const Group triggers = trigger_tables;

}  // namespace pgwisp::system_tables
