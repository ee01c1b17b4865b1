#include "sql/commands/tables/action_words.h"

namespace pgwisp::ddl {

std::string words_of(const ast::AlterAction& action) {
  using Form = ast::AlterAction::Form;
  const auto switched = [&](std::string_view what) {
    const std::string_view when = action.firing == 'A' ? " ALWAYS" : action.firing == 'R' ? " REPLICA" : "";
    return fmt::format("{}{} {}", action.firing == 'D' ? "DISABLE" : "ENABLE", when, what);
  };
  switch (action.form) {
    case Form::add_column: return "ADD COLUMN";
    case Form::drop_column: return "DROP COLUMN";
    case Form::set_default: return "ALTER COLUMN ... SET DEFAULT";
    case Form::set_not_null: return "ALTER COLUMN ... SET NOT NULL";
    case Form::drop_not_null: return "ALTER COLUMN ... DROP NOT NULL";
    case Form::set_type: return "ALTER COLUMN ... SET DATA TYPE";
    case Form::set_expression: return "ALTER COLUMN ... SET EXPRESSION";
    case Form::drop_expression: return "ALTER COLUMN ... DROP EXPRESSION";
    case Form::add_identity: return "ALTER COLUMN ... ADD IDENTITY";
    case Form::set_identity: return "ALTER COLUMN ... SET";
    case Form::drop_identity: return "ALTER COLUMN ... DROP IDENTITY";
    case Form::set_statistics: return "ALTER COLUMN ... SET STATISTICS";
    case Form::set_storage: return "ALTER COLUMN ... SET STORAGE";
    case Form::set_compression: return "ALTER COLUMN ... SET COMPRESSION";
    case Form::set_column_options: return "ALTER COLUMN ... SET";
    case Form::reset_column_options: return "ALTER COLUMN ... RESET";
    case Form::foreign_table_options: return "OPTIONS";
    case Form::foreign_column_options: return "ALTER COLUMN ... OPTIONS";
    case Form::add_constraint: return "ADD CONSTRAINT";
    case Form::alter_constraint: return "ALTER CONSTRAINT";
    case Form::validate_constraint: return "VALIDATE CONSTRAINT";
    case Form::drop_constraint: return "DROP CONSTRAINT";
    case Form::change_owner: return "OWNER TO";
    case Form::set_options: return "SET";
    case Form::reset_options: return "RESET";
    case Form::set_logged: return "SET LOGGED";
    case Form::set_unlogged: return "SET UNLOGGED";
    case Form::set_access_method: return "SET ACCESS METHOD";
    case Form::replica_identity: return "REPLICA IDENTITY";
    case Form::add_parent: return "INHERIT";
    case Form::drop_parent: return "NO INHERIT";
    case Form::attach_partition: return "ATTACH PARTITION";
    case Form::detach_partition: return "DETACH PARTITION";
    case Form::finalize_detach: return "DETACH PARTITION ... FINALIZE";
    case Form::enable_row_security: return "ENABLE ROW SECURITY";
    case Form::disable_row_security: return "DISABLE ROW SECURITY";
    case Form::force_row_security: return "FORCE ROW SECURITY";
    case Form::no_force_row_security: return "NO FORCE ROW SECURITY";
    case Form::switch_trigger: return switched("TRIGGER");
    case Form::switch_all_triggers: return switched("TRIGGER ALL");
    case Form::switch_user_triggers: return switched("TRIGGER USER");
    case Form::switch_rule: return switched("RULE");
    case Form::cluster_on: return action.name.empty() ? "SET WITHOUT CLUSTER" : "CLUSTER ON";
    case Form::set_of_type: return action.column.type == nullptr ? "NOT OF" : "OF";
    case Form::nothing: break;
  }
  return action.name.empty() ? "SET WITHOUT OIDS" : "SET TABLESPACE";
}

}  // namespace pgwisp::ddl
