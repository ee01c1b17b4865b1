// Policies and rules.
#include "sql/syntax/ddl/readers.h"

namespace pgwisp::syntax::ddl {
namespace {

template <class Fields>
PolicyClauses read_policy_clauses(Fields& node, Reader& reader) {
  return {reader.text(take(node.policy_name)), reader.relation_name(take(node.table)),
          read_roles(take(node.roles), reader), reader.expression(take(node.qual)),
          reader.expression(take(node.with_check))};
}

char policy_command(std::string_view word) {
  constexpr std::pair<std::string_view, char> letters[] = {
      {"select", 'r'}, {"insert", 'a'}, {"update", 'w'}, {"delete", 'd'}};
  for (const auto& [command, letter] : letters) {
    if (command == word) return letter;
  }
  return '*';
}

DdlStatement read_create_policy(pg::CreatePolicyStmt& node, Reader& reader) {
  return {CreatePolicy{read_policy_clauses(node, reader), policy_command(take(node.cmd_name)), take(node.permissive)},
          "CREATE POLICY"};
}

DdlStatement read_alter_policy(pg::AlterPolicyStmt& node, Reader& reader) {
  return {AlterPolicy{read_policy_clauses(node, reader)}, "ALTER POLICY"};
}

DdlStatement read_create_rule(pg::RuleStmt& node, Reader& reader) {
  return {CreateRule{.name = reader.text(take(node.rulename)),
                     .table = reader.relation_name(take(node.relation)),
                     .event = enumerator<CreateRule::Event>(
                         take(node.event), {pg::CMD_SELECT, pg::CMD_INSERT, pg::CMD_UPDATE, pg::CMD_DELETE}),
                     .condition = reader.expression(take(node.whereClause)),
                     .is_instead = take(node.instead),
                     .actions = reader.list(take(node.actions), [&](Node action) { return reader.statement(action); }),
                     .or_replace = take(node.replace)},
          "CREATE RULE"};
}

constexpr StatementReader rewriting_statements[] = {reads<read_create_policy>(), reads<read_alter_policy>(),
                                                    reads<read_create_rule>()};

}  // namespace

List<StatementReader> rewriting_readers() { return rewriting_statements; }

}  // namespace pgwisp::syntax::ddl
