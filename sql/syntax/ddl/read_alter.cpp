#include "base/ascii.h"
#include "sql/syntax/ddl/readers.h"

namespace pgwisp::syntax::ddl {
namespace {

using Form = AlterAction::Form;

constexpr std::pair<std::string_view, Form> forms[] = {
    {"AT_AddColumn", Form::add_column},
    {"AT_DropColumn", Form::drop_column},
    {"AT_ColumnDefault", Form::set_default},
    {"AT_SetNotNull", Form::set_not_null},
    {"AT_DropNotNull", Form::drop_not_null},
    {"AT_AlterColumnType", Form::set_type},
    {"AT_DropExpression", Form::drop_expression},
    {"AT_AddIdentity", Form::add_identity},
    {"AT_SetIdentity", Form::set_identity},
    {"AT_DropIdentity", Form::drop_identity},
    {"AT_SetStatistics", Form::set_statistics},
    {"AT_SetStorage", Form::set_storage},
    {"AT_SetCompression", Form::set_compression},
    {"AT_SetOptions", Form::set_column_options},
    {"AT_ResetOptions", Form::reset_column_options},
    {"AT_AddConstraint", Form::add_constraint},
    {"AT_AlterConstraint", Form::alter_constraint},
    {"AT_ValidateConstraint", Form::validate_constraint},
    {"AT_DropConstraint", Form::drop_constraint},
    {"AT_ChangeOwner", Form::change_owner},
    {"AT_SetRelOptions", Form::set_options},
    {"AT_ResetRelOptions", Form::reset_options},
    {"AT_SetLogged", Form::set_logged},
    {"AT_SetUnLogged", Form::set_unlogged},
    {"AT_ClusterOn", Form::cluster_on},
    {"AT_DropCluster", Form::cluster_on},
    {"AT_AddOf", Form::set_of_type},
    {"AT_DropOf", Form::set_of_type},
    {"AT_ReplicaIdentity", Form::replica_identity},
    {"AT_EnableTrigAll", Form::switch_all_triggers},
    {"AT_DisableTrigAll", Form::switch_all_triggers},
    {"AT_EnableTrig", Form::switch_trigger},
    {"AT_EnableAlwaysTrig", Form::switch_trigger},
    {"AT_EnableReplicaTrig", Form::switch_trigger},
    {"AT_DisableTrig", Form::switch_trigger},
    {"AT_EnableTrigUser", Form::switch_user_triggers},
    {"AT_DisableTrigUser", Form::switch_user_triggers},
    {"AT_DropOids", Form::nothing},
    {"AT_SetTableSpace", Form::nothing},
    {"AT_SetAccessMethod", Form::nothing},
    {"AT_DisableRowSecurity", Form::nothing},
    {"AT_NoForceRowSecurity", Form::nothing},
};

/// What a subcommand that is not among the forms belongs to, by a word in its name.
constexpr std::pair<std::string_view, std::string_view> missing_features[] = {
    {"Partition", "table partitioning"}, {"Inherit", "table inheritance"}, {"Rule", "a rule"},
    {"RowSecurity", "row security"},     {"Options", "a foreign table"},
};

Form read_form(std::string_view subtype) {
  for (const auto& [name, form] : forms) {
    if (name == subtype) return form;
  }
  for (const auto& [word, feature] : missing_features) {
    if (subtype.find(word) != std::string_view::npos) throw not_supported(feature);
  }
  throw not_supported("this form of ALTER TABLE");
}

/// The number after SET STATISTICS has no location, and reads as 0 if it is negative. `from` moves past it.
int read_statistics_target(Node number, std::size_t& from, const Reader& reader) {
  constexpr std::string_view keyword = "statistics";
  const std::string_view source = reader.source();
  while (from < source.size() && !ascii::equal_ignoring_case(source.substr(from++, keyword.size()), keyword)) {
  }
  return reader.integer(number, static_cast<int>(from));
}

char firing_of(std::string_view subtype) {
  if (subtype.starts_with("AT_DisableTrig")) return 'D';
  return subtype == "AT_EnableAlwaysTrig" ? 'A' : subtype == "AT_EnableReplicaTrig" ? 'R' : 'O';
}

AlterAction read_action(Node command, std::size_t& position, Reader& reader) {
  const std::string_view subtype = command["subtype"].text();
  const Node operand = command["def"];
  AlterAction action{.form = read_form(subtype),
                     .name = reader.text(command["name"]),
                     .firing = firing_of(subtype),
                     .owner = read_role(command["newowner"], reader),
                     .lenient = command["missing_ok"].flag(),
                     .cascade = cascades(command)};
  if (subtype == "AT_SetTableSpace") require_default_tablespace(action.name);
  if (subtype == "AT_SetAccessMethod") require_heap(action.name);
  if (action.form == Form::set_default) {
    action.expr = reader.expression(operand);
  } else if (action.form == Form::set_statistics) {
    action.column_number = static_cast<int>(command["num"].integer());
    action.number = read_statistics_target(operand, position, reader);
  } else if (action.form == Form::set_of_type) {
    action.column.type = reader.type_name(operand);
  } else if (operand.is("ColumnDef")) {
    action.column = read_column(operand, reader);
    action.expr = reader.expression(operand["raw_default"]);
  } else if (operand.is("Constraint")) {
    action.constraint = read_constraint(operand, reader);
  } else if (operand.is("ReplicaIdentityStmt")) {
    action.word = reader.text(operand["identity_type"]);
    action.name = reader.text(operand["name"]);
  } else if (operand.is("String")) {
    action.word = reader.text(operand);
  } else if (operand) {
    action.options = reader.options(operand);
  }
  return action;
}

DdlStatement read_alter_table(Node node, Reader& reader) {
  const ObjectName target{read_object_type(node["objtype"]), reader.relation_name(node["relation"])};
  std::size_t position = std::max(target.name.location, 0) + target.name.name.size();
  return {AlterRelation{target,
                        reader.list(node["cmds"], [&](Node command) { return read_action(command, position, reader); }),
                        node["missing_ok"].flag()},
          tag_of("ALTER", target.type, reader)};
}

DdlStatement read_alter_domain(Node node, Reader& reader) {
  AlterAction action{
      .name = reader.text(node["name"]), .lenient = node["missing_ok"].flag(), .cascade = cascades(node)};
  switch (node["subtype"].text().front()) {
    case 'T':
      action.form = Form::set_default;
      action.expr = reader.expression(node["def"]);
      break;
    case 'N': action.form = Form::drop_not_null; break;
    case 'O': action.form = Form::set_not_null; break;
    case 'X': action.form = Form::drop_constraint; break;
    case 'V': action.form = Form::validate_constraint; break;
    default: action.form = Form::add_constraint; action.constraint = read_constraint(node["def"], reader);
  }
  return {AlterDomain{reader.qualified_name(node["typeName"]), action}, "ALTER DOMAIN"};
}

constexpr StatementReader alter_statements[] = {{"AlterTableStmt", read_alter_table},
                                                {"AlterDomainStmt", read_alter_domain}};

}  // namespace

List<StatementReader> alter_readers() { return alter_statements; }

}  // namespace pgwisp::syntax::ddl
