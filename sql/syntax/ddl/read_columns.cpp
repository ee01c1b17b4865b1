#include "sql/syntax/ddl/readers.h"

namespace pgwisp::syntax::ddl {
namespace {

Constraint::Form read_constraint_form(std::string_view type) {
  static constexpr std::pair<std::string_view, Constraint::Form> forms[] = {
      {"CONSTR_NULL", Constraint::null},
      {"CONSTR_NOTNULL", Constraint::not_null},
      {"CONSTR_DEFAULT", Constraint::default_value},
      {"CONSTR_IDENTITY", Constraint::identity},
      {"CONSTR_GENERATED", Constraint::generated},
      {"CONSTR_CHECK", Constraint::check},
      {"CONSTR_PRIMARY", Constraint::primary_key},
      {"CONSTR_UNIQUE", Constraint::unique},
      {"CONSTR_FOREIGN", Constraint::foreign_key}};
  for (const auto& [name, form] : forms) {
    if (name == type) return form;
  }
  throw not_supported("an exclusion constraint");
}

/// Applies DEFERRABLE, INITIALLY DEFERRED and their opposites to the constraint that they follow.
class Deferrability {
 public:
  void apply(Node attribute, Constraint* constraint) {
    const std::string_view type = attribute["contype"].text();
    const bool is_timing = type == "CONSTR_ATTR_DEFERRED" || type == "CONSTR_ATTR_IMMEDIATE";
    const auto fail = [&](std::string_view message) {
      return SqlError(SqlState::syntax_error, "{}", message).at(attribute.location());
    };
    if (constraint == nullptr || constraint->form < Constraint::primary_key)
      throw fail("only a key can be deferrable or not");
    if (std::exchange(is_timing ? has_timing_ : has_deferrability_, true))
      throw fail("conflicting constraint properties");
    if (is_timing) {
      constraint->initially_deferred = type == "CONSTR_ATTR_DEFERRED";
      if (!has_deferrability_) constraint->deferrable = constraint->initially_deferred;
    } else {
      constraint->deferrable = type == "CONSTR_ATTR_DEFERRABLE";
    }
    if (constraint->initially_deferred && !constraint->deferrable)
      throw fail("constraint declared INITIALLY DEFERRED must be DEFERRABLE");
  }

 private:
  bool has_timing_ = false;
  bool has_deferrability_ = false;
};

char letter_or(Node letter, char otherwise) { return letter.text().empty() ? otherwise : letter.text().front(); }

}  // namespace

Constraint read_constraint(Node constraint, Reader& reader) {
  const Constraint::Form form = read_constraint_form(constraint["contype"].text());
  require_default_tablespace(constraint["indexspace"].text());
  Constraint read{.form = form,
                  .name = reader.text(constraint["conname"]),
                  .location = constraint.location(),
                  .deferrable = constraint["deferrable"].flag(),
                  .initially_deferred = constraint["initdeferred"].flag(),
                  .not_valid = constraint["skip_validation"].flag(),
                  .no_inherit = constraint["is_no_inherit"].flag(),
                  .expr = reader.expression(constraint["raw_expr"]),
                  .identity_always = constraint["generated_when"].text() == "a",
                  .options = reader.options(constraint["options"]),
                  .columns = reader.names(constraint[form == Constraint::foreign_key ? "fk_attrs" : "keys"]),
                  .included_columns = reader.names(constraint["including"]),
                  .nulls_not_distinct = constraint["nulls_not_distinct"].flag(),
                  .existing_index = reader.text(constraint["indexname"])};
  if (!constraint["pktable"]) return read;
  read.referenced_table = reader.relation_name(constraint["pktable"]);
  read.referenced_columns = reader.names(constraint["pk_attrs"]);
  read.match_full = constraint["fk_matchtype"].text() == "f";
  read.on_update = letter_or(constraint["fk_upd_action"], 'a');
  read.on_delete = letter_or(constraint["fk_del_action"], 'a');
  read.delete_sets = reader.names(constraint["fk_del_set_cols"]);
  return read;
}

List<Constraint> read_column_constraints(Node constraints, std::string_view column, Reader& reader) {
  const std::span<Constraint> read = reader.arena().make_array<Constraint>(constraints.size());
  std::size_t count = 0;
  Deferrability deferrability;
  for (const Node node : constraints) {
    if (node["contype"].text().starts_with("CONSTR_ATTR_")) {
      deferrability.apply(node, count > 0 ? &read[count - 1] : nullptr);
      continue;
    }
    deferrability = {};
    Constraint& constraint = read[count++] = read_constraint(node, reader);
    if (constraint.form >= Constraint::primary_key)
      constraint.columns = {reader.arena().make<std::string_view>(column), 1};
  }
  return read.first(count);
}

ColumnDefinition read_column(Node definition, Reader& reader) {
  if (definition["fdwoptions"]) throw not_supported("a column with foreign table options");
  ColumnDefinition column{.name = reader.text(definition["colname"]),
                          .type = reader.type_name(definition["typeName"]),
                          .compression = reader.text(definition["compression"]),
                          .location = definition.location()};
  if (const Node collate = definition["collClause"])
    column.collation = reader.qualified_name(collate["collname"], collate.location());
  column.constraints = read_column_constraints(definition["constraints"], column.name, reader);
  return column;
}

void require_default_tablespace(std::string_view name) {
  if (name == "pg_global")
    throw SqlError(SqlState::invalid_parameter_value, "only shared relations can be placed in pg_global tablespace");
  if (!name.empty() && name != "pg_default")
    throw SqlError(SqlState::undefined_object, "tablespace \"{}\" does not exist", name);
}

void require_heap(std::string_view access_method) {
  if (!access_method.empty() && access_method != "heap")
    throw SqlError(SqlState::undefined_object, "access method \"{}\" does not exist", access_method);
}

}  // namespace pgwisp::syntax::ddl
