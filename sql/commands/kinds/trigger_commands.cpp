#include "sql/commands/kinds/relation_commands.h"
#include "sql/commands/kinds/usual.h"
#include "sql/commands/objects/erasure.h"
#include "sql/commands/tables/changes.h"
#include "sql/commands/triggers/cloned_triggers.h"
#include "sql/commands/triggers/triggers.h"

namespace pgwisp::ddl {
namespace {

Target find_trigger_target(const Lookup& lookup) {
  const Relation* table = open_named_relation(lookup);
  if (table == nullptr) return {};
  if (const catalog::Trigger* trigger = table->find_trigger(lookup.written.part))
    return {.object = table, .part = trigger->oid};
  return lookup.missing({SqlState::undefined_object, "trigger \"{}\" for {} \"{}\" does not exist", lookup.written.part,
                         lookup.if_exists ? "relation" : "table", lookup.if_exists ? lookup.name.text() : table->name});
}

void comment_on_trigger(Command& command, const Target& target, const ast::Comment& statement) {
  change_trigger(command, target.object->oid, target.part,
                 [&](catalog::Trigger& changed) { changed.comment = statement.text; });
}

void rename_trigger(Command& command, const Target& target, const ast::Rename& statement) {
  const Relation& table = *target.object->as<Relation>();
  const catalog::Trigger& named = *table.find_trigger(target.part);
  if (named.parent != oid::none) {
    const SqlState state = changes::cloned_trigger_renames_unsupported.apply() ? SqlState::feature_not_supported
                                                                               : SqlState::internal_error;
    throw SqlError(state, R"(cannot rename trigger "{}" on table "{}")", named.name, table.name)
        .hint("Rename the trigger on the partitioned table \"{}\" instead.",
              command.catalog.relation(table.partition_parent()).name);
  }
  const auto rename = [&](const Relation& holder, const catalog::Trigger& trigger) {
    if (statement.new_name == trigger.name) return;
    if (holder.find_trigger(statement.new_name) != nullptr) throw duplicate_trigger(holder, statement.new_name);
    change_trigger(command, holder.oid, trigger.oid,
                   [&](catalog::Trigger& changed) { changed.name = statement.new_name; });
  };
  rename(table, named);
  for_each_clone(command, table.oid, named.oid, LockMode::access_exclusive, rename);
}

void detach_trigger(Erasure& erasure, const Object& holder, const catalog::Address& address) {
  if (auto* table = erasure.survivor<Relation>(holder.oid))
    std::erase_if(table->triggers, [&](const catalog::Trigger& trigger) { return trigger.oid == address.oid; });
}

}  // namespace

constinit const KindCommands commands_for_trigger{
    .describe = usual::describe_part,
    .words = {ast::ObjectType::trigger},
    .find = find_trigger_target,
    .comment = comment_on_trigger,
    .rename = rename_trigger,
    .detach = detach_trigger,
};

}  // namespace pgwisp::ddl
