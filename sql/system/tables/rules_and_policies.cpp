#include <algorithm>
#include <map>

#include "sql/deparse/rule_definitions.h"
#include "sql/system/expression_reference.h"
#include "sql/system/system_rows.h"
#include "sql/system/table_groups.h"

/// `pg_rewrite` and `pg_policy`, and the views on them.
namespace pgwisp::system_tables {
namespace {

using catalog::Policy;
using catalog::PolicyCommand;
using catalog::Relation;

void add_rule(SystemRows& rows, const Relation& relation, const catalog::Rule& rule) {
  // By `bound::Command`.
  constexpr std::string_view event_codes = "1324";
  const ExpressionReference condition{ExpressionReference::rule_condition, relation.oid, rule.oid};
  rows.add({{"oid", rule.oid},
            {"rulename", rule.name},
            {"ev_class", relation.oid},
            {"ev_type", event_codes[static_cast<std::size_t>(rule.event)]},
            {"ev_enabled", rule.firing},
            {"is_instead", rule.is_instead},
            {"ev_qual", rule.condition != nullptr ? condition.text() : "<>"},
            {"ev_action", ExpressionReference{ExpressionReference::query, relation.oid}.text()}});
}

void pg_rewrite(SystemRows& rows) {
  for (const Relation* relation : rows.user_relations("ev_class")) {
    if (relation->query)
      add_rule(rows, *relation, {relation->rule, std::string(catalog::view_rule_name), bound::Command::select, true});
    for (const catalog::Rule& rule : relation->rules) add_rule(rows, *relation, rule);
  }
}

void pg_rules(SystemRows& rows) {
  for (const Relation* relation : rows.user_relations({}, "tablename")) {
    for (const catalog::Rule& rule : relation->rules) {
      rows.add({{"schemaname", rows.schema_name(*relation)},
                {"tablename", relation->name},
                {"rulename", rule.name},
                {"definition", deparse::rule_definition(rows.context(), *relation, rule)}});
    }
  }
}

void pg_policy(SystemRows& rows) {
  for (const Relation* table : rows.user_relations("polrelid")) {
    // In the order of their making, which psql's \dp shows.
    std::map<Oid, const Policy&> by_oid;
    for (const Policy& policy : table->policies) by_oid.emplace(policy.oid, policy);
    for (const auto& [oid, policy] : by_oid) {
      const ExpressionReference condition{ExpressionReference::policy_condition, table->oid, policy.oid};
      const ExpressionReference check{ExpressionReference::policy_check, table->oid, policy.oid};
      rows.add({{"oid", policy.oid},
                {"polname", policy.name},
                {"polrelid", table->oid},
                {"polcmd", policy.command},
                {"polpermissive", policy.is_permissive},
                {"polroles", policy.roles},
                {"polqual", Cell::when(policy.condition != nullptr, condition.text())},
                {"polwithcheck", Cell::when(policy.check != nullptr, check.text())}});
    }
  }
}

std::string_view policy_keyword(PolicyCommand command) {
  switch (command) {
    case PolicyCommand::select: return "SELECT";
    case PolicyCommand::insert: return "INSERT";
    case PolicyCommand::update: return "UPDATE";
    case PolicyCommand::delete_rows: return "DELETE";
    default: return "ALL";
  }
}

std::vector<std::string> policy_role_names(const SystemRows& rows, const Policy& policy) {
  std::vector<std::string> names;
  names.reserve(policy.roles.size());
  for (const Oid role : policy.roles) names.push_back(role == catalog::public_role ? "public" : rows.role_name(role));
  std::ranges::sort(names);
  names.erase(std::unique(names.begin(), names.end()), names.end());
  return names;
}

void pg_policies(SystemRows& rows) {
  for (const Relation* table : rows.user_relations({}, "tablename")) {
    for (const Policy& policy : table->policies) {
      if (policy.condition) rows.set({{"qual", deparse::expression(rows.context(), *policy.condition, table)}});
      if (policy.check) rows.set({{"with_check", deparse::expression(rows.context(), *policy.check, table)}});
      rows.add({{"schemaname", rows.schema_name(*table)},
                {"tablename", table->name},
                {"policyname", policy.name},
                {"permissive", policy.is_permissive ? "PERMISSIVE" : "RESTRICTIVE"},
                {"roles", policy_role_names(rows, policy)},
                {"cmd", policy_keyword(policy.command)}});
    }
  }
}

constexpr SystemTable rule_and_policy_tables[] = {
    {2618, "pg_rewrite", 10035, 10034,
     "oid oid, rulename name, *ev_class oid, ev_type char, ev_enabled char, is_instead bool, ev_qual pg_node_tree, "
     "ev_action pg_node_tree",
     pg_rewrite, 5},
    {12023, "pg_rules", 12025, 12024, "schemaname name, *tablename name, rulename name, definition text", pg_rules, 2},
    {3256, "pg_policy", 10084, 10083,
     "oid oid, polname name, *polrelid oid, polcmd char, polpermissive bool, polroles _oid, polqual pg_node_tree?, "
     "polwithcheck pg_node_tree?",
     pg_policy, 10},
    {12018, "pg_policies", 12020, 12019,
     "schemaname name, *tablename name, policyname name, permissive text, roles _name, cmd text, qual text, "
     "with_check text",
     pg_policies, 10},
};

}  // namespace

constinit const Group rules_and_policies = rule_and_policy_tables;

}  // namespace pgwisp::system_tables
