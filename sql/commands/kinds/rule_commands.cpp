#include "sql/commands/kinds/relation_commands.h"
#include "sql/commands/kinds/usual.h"
#include "sql/commands/objects/erasure.h"
#include "sql/commands/rewriting/rules.h"

namespace pgwisp::ddl {
namespace {

Target find_rule_target(const Lookup& lookup) {
  const Relation* relation = open_named_relation(lookup);
  if (relation == nullptr) return {};
  if (const Oid rule = rule_named(*relation, lookup.written.part); rule != oid::none)
    return {.object = relation, .part = rule};
  return lookup.missing(missing_rule(lookup.if_exists ? lookup.name.text() : relation->name, lookup.written.part));
}

void comment_on_rule(Command& command, const Target& target, const ast::Comment& statement) {
  if (target.part == target.object->as<Relation>()->rule) {
    command.change<Relation>(target.object->oid, [&](Relation& view) { view.rule_comment = statement.text; });
    return;
  }
  change_rule(command, target.object->oid, target.part,
              [&](catalog::Rule& changed) { changed.comment = statement.text; });
}

void rename_rule(Command& command, const Target& target, const ast::Rename& statement) {
  const Relation& relation = *target.object->as<Relation>();
  if (rule_named(relation, statement.new_name) != oid::none) throw duplicate_rule(relation, statement.new_name);
  if (target.part == relation.rule)
    throw SqlError(SqlState::invalid_object_definition, "renaming an ON SELECT rule is not allowed");
  change_rule(command, relation.oid, target.part, [&](catalog::Rule& changed) { changed.name = statement.new_name; });
}

/// A view's own rule goes only with the view.
void detach_rule(Erasure& erasure, const Object& holder, const catalog::Address& address) {
  if (auto* relation = erasure.survivor<Relation>(holder.oid))
    std::erase_if(relation->rules, [&](const catalog::Rule& rule) { return rule.oid == address.oid; });
}

}  // namespace

constinit const KindCommands commands_for_rule{
    .describe = usual::describe_part,
    .words = {ast::ObjectType::rule},
    .find = find_rule_target,
    .comment = comment_on_rule,
    .rename = rename_rule,
    .detach = detach_rule,
};

}  // namespace pgwisp::ddl
