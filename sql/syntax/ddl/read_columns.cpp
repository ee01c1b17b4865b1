#include <array>

#include "sql/syntax/ddl/readers.h"

namespace pgwisp::syntax::ddl {
namespace {

Constraint::Form read_constraint_form(pg::ConstrType type) {
  static constexpr std::pair<pg::ConstrType, Constraint::Form> forms[] = {
      {pg::CONSTR_NULL, Constraint::null},
      {pg::CONSTR_NOTNULL, Constraint::not_null},
      {pg::CONSTR_DEFAULT, Constraint::default_value},
      {pg::CONSTR_IDENTITY, Constraint::identity},
      {pg::CONSTR_GENERATED, Constraint::generated},
      {pg::CONSTR_CHECK, Constraint::check},
      {pg::CONSTR_PRIMARY, Constraint::primary_key},
      {pg::CONSTR_UNIQUE, Constraint::unique},
      {pg::CONSTR_EXCLUSION, Constraint::exclusion},
      {pg::CONSTR_FOREIGN, Constraint::foreign_key}};
  for (const auto& [known, form] : forms) {
    if (known == type) return form;
  }
  throw not_supported("this kind of constraint");
}

/// Applies DEFERRABLE, INITIALLY DEFERRED, ENFORCED and their opposites to the constraint that they follow.
class ConstraintAttributes {
 public:
  static bool is_attribute(pg::ConstrType type) { return type >= pg::CONSTR_ATTR_DEFERRABLE; }

  static SqlError refusal_for_domain(const pg::Constraint& attribute) {
    const bool enforces = attribute.contype >= pg::CONSTR_ATTR_ENFORCED;
    return SqlError(enforces ? SqlState::invalid_object_definition : SqlState::feature_not_supported,
                    "specifying constraint {} not supported for domains", enforces ? "enforceability" : "deferrability")
        .at(attribute.location);
  }

  void apply(pg::Constraint& attribute, Constraint* constraint) {
    static constexpr std::string_view words[] = {"DEFERRABLE",          "NOT DEFERRABLE", "INITIALLY DEFERRED",
                                                 "INITIALLY IMMEDIATE", "ENFORCED",       "NOT ENFORCED"};
    static constexpr std::string_view pairs[] = {"DEFERRABLE/NOT DEFERRABLE", "INITIALLY IMMEDIATE/DEFERRED",
                                                 "ENFORCED/NOT ENFORCED"};
    const int word = take(attribute.contype) - pg::CONSTR_ATTR_DEFERRABLE;
    const int property = word / 2;
    const bool is_on = word % 2 == 0;
    const auto fail = [&](const std::string& message) {
      return SqlError(SqlState::syntax_error, "{}", message).at(attribute.location);
    };
    const Constraint::Form form = constraint != nullptr ? constraint->form : Constraint::null;
    if (property == enforcement ? form != Constraint::check && form != Constraint::foreign_key
                                : form < Constraint::primary_key)
      throw fail(fmt::format("misplaced {} clause", words[word]));
    if (std::exchange(is_given_[property], true))
      throw fail(fmt::format("multiple {} clauses not allowed", pairs[property]));
    if (property == enforcement) constraint->enforced = is_on;
    if (property == timing) constraint->initially_deferred = is_on;
    if (property == deferrability || (property == timing && !is_given_[deferrability])) constraint->deferrable = is_on;
    if (constraint->initially_deferred && !constraint->deferrable)
      throw fail("constraint declared INITIALLY DEFERRED must be DEFERRABLE");
  }

 private:
  enum Property : std::uint8_t { deferrability, timing, enforcement };
  std::array<bool, 3> is_given_{};
};

void require_version_of(const pg::Constraint& node, const Reader& reader) {
  if (node.without_overlaps) reader.require(Addition::without_overlaps, node.location);
  if (node.generated_kind == 'v') reader.require(Addition::virtual_column, node.location);
  if (node.contype != pg::CONSTR_NOTNULL) return;
  if (node.keys != nullptr) reader.require(Addition::table_not_null, node.location);
  if (node.is_no_inherit) reader.require(Addition::not_null_no_inherit, node.location);
}

void read_key(pg::Constraint& node, Constraint& key, Reader& reader) {
  require_default_tablespace(reader.text(take(node.indexspace)));
  key.columns = reader.names(take(node.keys));
  key.has_period = take(node.without_overlaps);
  key.included_columns = reader.names(take(node.including));
  key.nulls_not_distinct = take(node.nulls_not_distinct);
  key.existing_index = reader.text(take(node.indexname));
}

void read_exclusion(pg::Constraint& node, Constraint& constraint, Reader& reader) {
  read_key(node, constraint, reader);
  constraint.method = reader.text(take(node.access_method));
  constraint.expr = reader.expression(take(node.where_clause));
  constraint.excluded = reader.list(take(node.exclusions), [&](Node pair) {
    IndexElement element = reader.read(pair.at(0), read_index_element);
    element.exclusion_operator = reader.qualified_name(pair.at(1));
    return element;
  });
}

void read_foreign_key(pg::Constraint& node, Constraint& key, Reader& reader) {
  key.columns = reader.names(take(node.fk_attrs));
  key.referenced_table = reader.relation_name(take(node.pktable));
  key.referenced_columns = reader.names(take(node.pk_attrs));
  key.has_period = take(node.fk_with_period);
  key.references_period = take(node.pk_with_period);
  key.match_full = take(node.fk_matchtype) == FKCONSTR_MATCH_FULL;
  key.on_update = take(node.fk_upd_action);
  key.on_delete = take(node.fk_del_action);
  key.delete_sets = reader.names(take(node.fk_del_set_cols));
}

}  // namespace

IndexElement read_index_element(pg::IndexElem& node, Reader& reader) {
  IndexElement element{.column = reader.text(take(node.name)),
                       .expr = reader.expression(take(node.expr)),
                       .collation = reader.qualified_name(take(node.collation)),
                       .operator_class = reader.qualified_name(take(node.opclass)),
                       .class_options = reader.options(take(node.opclassopts))};
  if (node.ordering != pg::SORTBY_DEFAULT) element.descending = take(node.ordering) == pg::SORTBY_DESC;
  if (node.nulls_ordering != pg::SORTBY_NULLS_DEFAULT)
    element.nulls_first = take(node.nulls_ordering) == pg::SORTBY_NULLS_FIRST;
  return element;
}

Constraint read_constraint(pg::Constraint& node, Reader& reader) {
  require_version_of(node, reader);
  const Constraint::Form form = read_constraint_form(take(node.contype));
  Constraint read{.form = form,
                  .name = reader.text(take(node.conname)),
                  .location = node.location,
                  .deferrable = take(node.deferrable),
                  .initially_deferred = take(node.initdeferred),
                  .not_valid = take(node.skip_validation),
                  .no_inherit = take(node.is_no_inherit),
                  .expr = reader.expression(take(node.raw_expr)),
                  .identity_always = take(node.generated_when) == 'a',
                  .is_virtual = take(node.generated_kind) == 'v',
                  .options = reader.options(take(node.options))};
  if (form == Constraint::primary_key || form == Constraint::unique) read_key(node, read, reader);
  if (form == Constraint::exclusion) read_exclusion(node, read, reader);
  if (form == Constraint::foreign_key) read_foreign_key(node, read, reader);
  if (form == Constraint::not_null) read.columns = reader.names(take(node.keys));
  read.enforced = take(node.is_enforced) || (form != Constraint::check && form != Constraint::foreign_key);
  ignore(node.initially_valid);  // the opposite of NOT VALID
  return read;
}

List<Constraint> read_column_constraints(Node constraints, std::string_view column, Reader& reader) {
  const std::span<Constraint> read = reader.arena().make_array<Constraint>(constraints.size());
  std::size_t count = 0;
  ConstraintAttributes attributes;
  reader.each(constraints, [&](pg::Constraint& node) {
    if (ConstraintAttributes::is_attribute(node.contype)) {
      if (column.empty()) throw ConstraintAttributes::refusal_for_domain(node);
      return attributes.apply(node, count > 0 ? &read[count - 1] : nullptr);
    }
    attributes = {};
    Constraint& constraint = read[count++] = read_constraint(node, reader);
    if (constraint.form >= Constraint::primary_key)
      constraint.columns = {reader.arena().make<std::string_view>(column), 1};
  });
  return read.first(count);
}

ColumnDefinition read_column(pg::ColumnDef& node, Reader& reader) {
  if (node.storage_name != nullptr) reader.require(Addition::column_storage, node.location);
  ColumnDefinition column{.name = reader.text(take(node.colname)),
                          .type = reader.type_name(take(node.typeName)),
                          .collation = reader.collation(take(node.collClause)),
                          .compression = reader.text(take(node.compression)),
                          .storage = reader.text(take(node.storage_name)),
                          .location = node.location,
                          .foreign_options = read_foreign_options(take(node.fdwoptions), reader)};
  column.constraints = read_column_constraints(take(node.constraints), column.name, reader);
  ignore(node.is_local);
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
