#include "sql/commands/kinds/relation_commands.h"
#include "sql/commands/kinds/usual.h"
#include "sql/commands/objects/erasure.h"
#include "sql/commands/rewriting/policies.h"

namespace pgwisp::ddl {
namespace {

Target find_policy_target(const Lookup& lookup) {
  const Relation* table = open_named_relation(lookup);
  if (table == nullptr) return {};
  const std::string_view name = lookup.written.part;
  if (const catalog::Policy* policy = table->find_policy(name)) return {.object = table, .part = policy->oid};
  if (!lookup.if_exists) throw missing_policy(*table, name);
  return lookup.missing(
      {SqlState::undefined_object, R"(policy "{}" for relation "{}" does not exist)", name, lookup.name.text()});
}

void comment_on_policy(Command& command, const Target& target, const ast::Comment& statement) {
  change_policy(command, target.object->oid, target.part,
                [&](catalog::Policy& changed) { changed.comment = statement.text; });
}

void rename_policy(Command& command, const Target& target, const ast::Rename& statement) {
  const Relation& table = *target.object->as<Relation>();
  if (table.find_policy(statement.new_name) != nullptr) throw duplicate_policy(table, statement.new_name);
  change_policy(command, table.oid, target.part, [&](catalog::Policy& changed) { changed.name = statement.new_name; });
}

void detach_policy(Erasure& erasure, const Object& holder, const catalog::Address& address) {
  if (auto* table = erasure.survivor<Relation>(holder.oid))
    std::erase_if(table->policies, [&](const catalog::Policy& policy) { return policy.oid == address.oid; });
}

}  // namespace

constinit const KindCommands commands_for_policy{
    .describe = usual::describe_part,
    .words = {ast::ObjectType::policy},
    .find = find_policy_target,
    .comment = comment_on_policy,
    .rename = rename_policy,
    .detach = detach_policy,
};

}  // namespace pgwisp::ddl
