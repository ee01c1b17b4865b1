#include "sql/syntax/ddl/readers.h"

namespace pgwisp::syntax::ddl {
namespace {

using Form = AlterAction::Form;

constexpr std::pair<pg::AlterTableType, Form> forms[] = {
    {pg::AT_AddColumn, Form::add_column},
    {pg::AT_DropColumn, Form::drop_column},
    {pg::AT_ColumnDefault, Form::set_default},
    {pg::AT_SetNotNull, Form::set_not_null},
    {pg::AT_DropNotNull, Form::drop_not_null},
    {pg::AT_AlterColumnType, Form::set_type},
    {pg::AT_SetExpression, Form::set_expression},
    {pg::AT_DropExpression, Form::drop_expression},
    {pg::AT_AddIdentity, Form::add_identity},
    {pg::AT_SetIdentity, Form::set_identity},
    {pg::AT_DropIdentity, Form::drop_identity},
    {pg::AT_SetStatistics, Form::set_statistics},
    {pg::AT_SetStorage, Form::set_storage},
    {pg::AT_SetCompression, Form::set_compression},
    {pg::AT_SetOptions, Form::set_column_options},
    {pg::AT_ResetOptions, Form::reset_column_options},
    {pg::AT_GenericOptions, Form::foreign_table_options},
    {pg::AT_AlterColumnGenericOptions, Form::foreign_column_options},
    {pg::AT_AddConstraint, Form::add_constraint},
    {pg::AT_AlterConstraint, Form::alter_constraint},
    {pg::AT_ValidateConstraint, Form::validate_constraint},
    {pg::AT_DropConstraint, Form::drop_constraint},
    {pg::AT_ChangeOwner, Form::change_owner},
    {pg::AT_SetRelOptions, Form::set_options},
    {pg::AT_ResetRelOptions, Form::reset_options},
    {pg::AT_SetLogged, Form::set_logged},
    {pg::AT_SetUnLogged, Form::set_unlogged},
    {pg::AT_ClusterOn, Form::cluster_on},
    {pg::AT_DropCluster, Form::cluster_on},
    {pg::AT_AddOf, Form::set_of_type},
    {pg::AT_DropOf, Form::set_of_type},
    {pg::AT_AttachPartition, Form::attach_partition},
    {pg::AT_DetachPartition, Form::detach_partition},
    {pg::AT_DetachPartitionFinalize, Form::finalize_detach},
    {pg::AT_AddInherit, Form::add_parent},
    {pg::AT_DropInherit, Form::drop_parent},
    {pg::AT_ReplicaIdentity, Form::replica_identity},
    {pg::AT_EnableTrigAll, Form::switch_all_triggers},
    {pg::AT_DisableTrigAll, Form::switch_all_triggers},
    {pg::AT_EnableTrig, Form::switch_trigger},
    {pg::AT_EnableAlwaysTrig, Form::switch_trigger},
    {pg::AT_EnableReplicaTrig, Form::switch_trigger},
    {pg::AT_DisableTrig, Form::switch_trigger},
    {pg::AT_EnableTrigUser, Form::switch_user_triggers},
    {pg::AT_DisableTrigUser, Form::switch_user_triggers},
    {pg::AT_DropOids, Form::nothing},
    {pg::AT_SetTableSpace, Form::nothing},
    {pg::AT_SetAccessMethod, Form::set_access_method},
    {pg::AT_EnableRule, Form::switch_rule},
    {pg::AT_EnableAlwaysRule, Form::switch_rule},
    {pg::AT_EnableReplicaRule, Form::switch_rule},
    {pg::AT_DisableRule, Form::switch_rule},
    {pg::AT_EnableRowSecurity, Form::enable_row_security},
    {pg::AT_DisableRowSecurity, Form::disable_row_security},
    {pg::AT_ForceRowSecurity, Form::force_row_security},
    {pg::AT_NoForceRowSecurity, Form::no_force_row_security},
};

Form read_form(pg::AlterTableType subtype) {
  for (const auto& [known, form] : forms) {
    if (known == subtype) return form;
  }
  throw not_supported("this form of ALTER TABLE");
}

char firing_of(pg::AlterTableType subtype) {
  switch (subtype) {
    case pg::AT_DisableTrig:
    case pg::AT_DisableTrigAll:
    case pg::AT_DisableTrigUser:
    case pg::AT_DisableRule: return 'D';
    case pg::AT_EnableAlwaysTrig:
    case pg::AT_EnableAlwaysRule: return 'A';
    case pg::AT_EnableReplicaTrig:
    case pg::AT_EnableReplicaRule: return 'R';
    default: return 'O';
  }
}

void require_version_of(const pg::AlterTableCmd& command, const Reader& reader) {
  if (command.subtype == pg::AT_SetExpression) reader.require(Addition::set_expression);
  if (command.subtype == pg::AT_SetStatistics && command.def == nullptr) reader.require(Addition::default_statistics);
  if (command.subtype == pg::AT_SetAccessMethod && command.name == nullptr)
    reader.require(Addition::default_access_method);
  // The tree is the same for a quoted "default".
  if (command.subtype == pg::AT_SetStorage && std::string_view(Node(command.def).peek<pg::String>()->sval) == "default")
    reader.check_words(Addition::default_storage);
}

Constraint read_altered_constraint(pg::ATAlterConstraint& node, Reader& reader) {
  if (node.alterInheritability && !node.noinherit) reader.require(Addition::inherit_constraint);
  return {.form = Constraint::foreign_key,
          .name = reader.text(take(node.conname)),
          .deferrable = take(node.deferrable),
          .initially_deferred = take(node.initdeferred),
          .no_inherit = take(node.noinherit),
          .enforced = take(node.is_enforced),
          .sets_deferrability = take(node.alterDeferrability),
          .sets_enforcement = take(node.alterEnforceability),
          .sets_inheritance = take(node.alterInheritability)};
}

void read_operand(Node operand, AlterAction& action, Reader& reader) {
  if (action.form == Form::set_default || action.form == Form::set_expression) {
    action.expr = reader.expression(operand);
  } else if (action.form == Form::foreign_table_options || action.form == Form::foreign_column_options) {
    action.column.foreign_options = read_foreign_options(operand, reader);
  } else if (action.form == Form::set_statistics) {
    action.number = operand ? reader.read(operand, [](pg::Integer& target) { return take(target.ival); }) : -1;
  } else if (action.form == Form::set_of_type) {
    action.column.type = reader.type_name(operand);
  } else if (action.form == Form::add_parent || action.form == Form::drop_parent) {
    action.parent = reader.relation_name(operand);
  } else if (operand.is<pg::PartitionCmd>()) {
    reader.read(operand, [&](pg::PartitionCmd& partition) {
      action.partition = reader.relation_name(take(partition.name));
      action.partition_bound = reader.read(take(partition.bound), read_partition_bound);
      action.concurrently = take(partition.concurrent);
    });
  } else if (operand.is<pg::ColumnDef>()) {
    reader.read(operand, [&](pg::ColumnDef& column) {
      action.column = read_column(column, reader);
      action.expr = reader.expression(take(column.raw_default));
    });
  } else if (operand.is<pg::Constraint>()) {
    action.constraint = reader.read(operand, read_constraint);
  } else if (operand.is<pg::ATAlterConstraint>()) {
    action.constraint = reader.read(operand, read_altered_constraint);
  } else if (operand.is<pg::ReplicaIdentityStmt>()) {
    reader.read(operand, [&](pg::ReplicaIdentityStmt& identity) {
      action.word = reader.arena().copy(std::string(1, take(identity.identity_type)));
      action.name = reader.text(take(identity.name));
    });
  } else if (operand.is<pg::List>()) {
    action.options = reader.options(operand);
  } else {
    action.word = reader.text(operand);
  }
}

AlterAction read_action(pg::AlterTableCmd& command, Reader& reader) {
  require_version_of(command, reader);
  const pg::AlterTableType subtype = take(command.subtype);
  AlterAction action{.form = read_form(subtype),
                     .name = reader.text(take(command.name)),
                     .column_number = take(command.num),
                     .firing = firing_of(subtype),
                     .owner = read_role(take(command.newowner), reader),
                     .lenient = take(command.missing_ok),
                     .cascade = take_cascade(command)};
  if (subtype == pg::AT_SetTableSpace) require_default_tablespace(action.name);
  if (subtype == pg::AT_SetAccessMethod) require_heap(action.name);
  read_operand(take(command.def), action, reader);
  return action;
}

DdlStatement read_alter_table(pg::AlterTableStmt& node, Reader& reader) {
  const RelationName name = reader.relation_name(take(node.relation));
  const ObjectName target{.type = read_object_type(take(node.objtype)), .name = name, .only = name.only};
  return {AlterRelation{target, reader.list(take(node.cmds), read_action), take(node.missing_ok)},
          tag_of("ALTER", target.type, reader)};
}

Constraint read_domain_constraint(pg::Constraint& node, Reader& reader) {
  if (node.contype != pg::CONSTR_NOTNULL) {
    node.is_enforced = true;  // a domain's check always is, whatever the grammar leaves here
    return read_constraint(node, reader);
  }
  reader.require(Addition::domain_not_null, node.location);
  ignore(node.contype);
  ignore(node.initially_valid);
  ignore(node.keys);  // just the word VALUE
  return {.form = Constraint::not_null, .name = reader.text(take(node.conname)), .location = node.location};
}

DdlStatement read_alter_domain(pg::AlterDomainStmt& node, Reader& reader) {
  AlterAction action{
      .name = reader.text(take(node.name)), .lenient = take(node.missing_ok), .cascade = take_cascade(node)};
  switch (take(node.subtype)) {
    case 'T':
      action.form = Form::set_default;
      action.expr = reader.expression(take(node.def));
      break;
    case 'C':
      action.form = Form::add_constraint;
      action.constraint = reader.read(take(node.def), read_domain_constraint);
      break;
    case 'N': action.form = Form::drop_not_null; break;
    case 'O': action.form = Form::set_not_null; break;
    case 'X': action.form = Form::drop_constraint; break;
    case 'V': action.form = Form::validate_constraint; break;
    default: throw not_supported("this form of ALTER DOMAIN");
  }
  return {AlterDomain{reader.qualified_name(take(node.typeName)), action}, "ALTER DOMAIN"};
}

constexpr StatementReader alter_statements[] = {reads<read_alter_table>(), reads<read_alter_domain>()};

}  // namespace

List<StatementReader> alter_readers() { return alter_statements; }

}  // namespace pgwisp::syntax::ddl
