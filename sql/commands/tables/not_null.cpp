#include "sql/commands/tables/not_null.h"

#include <algorithm>

#include "runtime/interrupts.h"
#include "sql/commands/naming.h"
#include "sql/commands/tables/checks.h"
#include "sql/commands/tables/columns.h"
#include "sql/commands/tables/constraints.h"
#include "sql/commands/tables/inheritance.h"
#include "sql/exec/write/table_rebuild.h"

namespace pgwisp::ddl {
namespace {

constexpr std::string_view inherit_hint =
    "You might need to make the existing constraint inheritable using ALTER TABLE ... ALTER CONSTRAINT ... INHERIT.";
constexpr std::string_view validate_hint = "You might need to validate it using ALTER TABLE ... VALIDATE CONSTRAINT.";

void refuse_no_inherit_if_partitioned(const Relation& table, const ast::Constraint& written) {
  if (written.no_inherit && table.is_partitioned())
    throw SqlError(SqlState::feature_not_supported, "not-null constraints on partitioned tables cannot be NO INHERIT");
}

int constrained_column(const Relation& table, std::string_view name) {
  if (is_system_column(table, name))
    throw SqlError(SqlState::feature_not_supported, "cannot add not-null constraint on system column \"{}\"", name);
  return column_number(table, name);
}

SqlError fixed_inheritability(SqlState state, const Relation& table, const Constraint& constraint) {
  return {state, R"(cannot change NO INHERIT status of NOT NULL constraint "{}" on relation "{}")", constraint.name,
          table.name};
}

/// Adds it to a copy of a description, without validating rows.
Constraint& append_not_null(Command& command, Relation& table, int column, const NotNull& wanted) {
  require_free_constraint_name(table, wanted.name);
  std::string name(wanted.name);
  if (name.empty())
    name = choose_name(command, Among::constraints, table.schema, table.name, wanted.column, "not_null", &table);
  table.column(column).not_null = !wanted.not_valid;
  return table.constraints.emplace_back(Constraint{.oid = command.catalog.new_oid(),
                                                   .name = std::move(name),
                                                   .kind = ConstraintKind::not_null,
                                                   .columns = {column},
                                                   .no_inherit = wanted.no_inherit,
                                                   .validated = !wanted.not_valid,
                                                   .comment = std::string(wanted.comment)});
}

/// Leaves one entry for each column.
void merge_listed(std::vector<NotNull>& list) {
  std::vector<NotNull> merged;
  for (const NotNull& wanted : list) {
    check_interrupts();
    const auto same = std::ranges::find(merged, wanted.column, &NotNull::column);
    if (same == merged.end()) {
      merged.push_back(wanted);
    } else if (same->no_inherit != wanted.no_inherit) {
      throw SqlError(SqlState::syntax_error,
                     "conflicting NO INHERIT declaration for not-null constraint on column \"{}\"", wanted.column);
    } else if (same->name.empty()) {
      same->name = wanted.name;
    } else if (!wanted.name.empty() && wanted.name != same->name) {
      throw SqlError(SqlState::syntax_error, R"(conflicting not-null constraint names "{}" and "{}")", same->name,
                     wanted.name);
    }
  }
  list = std::move(merged);
}

/// One entry for each parent that gives a column one.
std::vector<NotNull> inherited_not_nulls(const Command& command, const Relation& table) {
  std::vector<NotNull> given;
  for (const catalog::Parent& link : table.parents) {
    const Relation& parent = command.catalog.relation(link.oid);
    const std::ptrdiff_t first = std::ssize(given);
    for (const Constraint& constraint : parent.constraints) {
      if (constraint.kind == ConstraintKind::not_null && !constraint.no_inherit)
        given.push_back({parent.column(constraint.columns.front()).name, constraint.name});
    }
    std::ranges::sort(given.begin() + first, given.end(), {}, &NotNull::name);
  }
  return given;
}

void merge_not_null(Command& command, const Relation& table, const Constraint& own, const NotNull& wanted,
                    bool is_inherited) {
  if (own.no_inherit != wanted.no_inherit)
    throw fixed_inheritability(SqlState::object_not_in_prerequisite_state, table, own).hint("{}", inherit_hint);
  if (!wanted.not_valid) require_validated(table, own);
  if (!is_inherited && !wanted.name.empty() && wanted.name != own.name) {
    throw SqlError(SqlState::object_not_in_prerequisite_state,
                   R"(cannot create not-null constraint "{}" on column "{}" of table "{}")", wanted.name, wanted.column,
                   table.name)
        .detail("A not-null constraint named \"{}\" already exists for this column.", own.name);
  }
  change_constraint(command, table.oid, own.oid, [&](Constraint& changed) {
    changed.inherited_count += static_cast<int>(is_inherited);
    changed.is_local = changed.is_local || !is_inherited;
  });
}

/// Makes one for a column that has none, and gives the name that it got.
std::string_view make_not_null(Command& command, const Relation& before, int column, const NotNull& wanted,
                               bool is_inherited) {
  const Relation& table = command.change<Relation>(before.oid, [&](Relation& changed) {
    Constraint& made = append_not_null(command, changed, column, wanted);
    made.is_local = !is_inherited;
    made.inherited_count = static_cast<int>(is_inherited);
  });
  if (!wanted.not_valid && !before.column(column).not_null) validate_not_null(command.context, table, column);
  return table.constraints.back().name;
}

void add_not_null_to_family(Command& command, const Relation& table, NotNull wanted, bool only, bool is_inherited) {
  check_stack_depth();
  const int column = constrained_column(table, wanted.column);
  if (const Constraint* own = table.not_null_constraint(column))
    return merge_not_null(command, table, *own, wanted, is_inherited);
  if (only && !wanted.no_inherit && !table.children.empty())
    throw SqlError(SqlState::invalid_table_definition, "constraint must be added to child tables too");
  wanted.name = make_not_null(command, table, column, wanted, is_inherited);
  if (wanted.no_inherit) return;
  for (const Oid oid : table.children) {
    if (const Relation* child = open_altered_child(command, oid))
      add_not_null_to_family(command, *child, wanted, false, true);
  }
}

/// Has each child inherit the table's constraint, as SET NOT NULL does.
void pass_not_null_down(Command& command, const Relation& table, const NotNull& wanted) {
  check_stack_depth();
  for (const Oid oid : table.children) {
    const Relation* child = open_altered_child(command, oid);
    if (child == nullptr) continue;
    const int column = child->find_column(wanted.column);
    const Constraint* own = child->not_null_constraint(column);
    if (own == nullptr) {
      make_not_null(command, *child, column, wanted, true);
      pass_not_null_down(command, *child, wanted);
      continue;
    }
    if (own->no_inherit) throw fixed_inheritability(SqlState::feature_not_supported, *child, *own);
    change_constraint(command, oid, own->oid, [](Constraint& changed) { ++changed.inherited_count; });
    // The parent's constraint speaks for the rows of its descendants too.
    if (!own->validated && !wanted.not_valid) validate_in_family(command, oid, *own, false);
  }
}

void require_fit_for_key(const Relation& table, const Constraint& constraint) {
  if (constraint.validated && !constraint.no_inherit) return;
  const std::string& column = table.column(constraint.columns.front()).name;
  throw SqlError(SqlState::object_not_in_prerequisite_state, "cannot create primary key on column \"{}\"", column)
      .detail(R"(The constraint "{}" on column "{}" of table "{}", marked {}, is incompatible with a primary key.)",
              constraint.name, column, table.name, constraint.no_inherit ? "NO INHERIT" : "NOT VALID")
      .hint("{}", constraint.no_inherit ? inherit_hint : validate_hint);
}

}  // namespace

void list_not_null(const Relation& table, const ast::ColumnDefinition& column, std::vector<NotNull>& list) {
  const bool is_implied = is_serial(column) || std::ranges::any_of(column.constraints, [](const ast::Constraint& one) {
                            return one.form == ast::Constraint::identity || one.form == ast::Constraint::primary_key;
                          });
  std::optional<NotNull> wanted;
  if (is_implied) wanted = NotNull{column.name};
  for (const ast::Constraint& written : column.constraints) {
    if (written.form != ast::Constraint::not_null) continue;
    refuse_no_inherit_if_partitioned(table, written);
    if (!wanted) wanted = NotNull{column.name, {}, written.no_inherit};
    if (!wanted->name.empty() && !written.name.empty() && wanted->name != written.name)
      throw SqlError(SqlState::internal_error, R"(conflicting not-null constraint names "{}" and "{}")", wanted->name,
                     written.name);
    if (wanted->no_inherit != written.no_inherit)
      throw SqlError(SqlState::syntax_error,
                     "conflicting NO INHERIT declarations for not-null constraints on column \"{}\"", column.name);
    if (!written.name.empty()) wanted->name = written.name;
  }
  if (wanted) list.push_back(*wanted);
}

void list_not_null(const Relation& table, const ast::Constraint& written, std::vector<NotNull>& list) {
  if (written.form != ast::Constraint::not_null) return;
  refuse_no_inherit_if_partitioned(table, written);
  list.push_back({written.columns.front(), written.name, written.no_inherit, written.not_valid});
}

void create_not_nulls(Command& command, Oid oid, std::vector<NotNull> list,
                      const std::vector<const ast::Constraint*>& constraints) {
  const Relation& table = command.catalog.relation(oid);
  for (const ast::Constraint* key : constraints) {
    if (key->form != ast::Constraint::primary_key) continue;
    for (const std::string_view name : key->columns) {
      if (table.find_column(name) != 0) list.push_back({name});
    }
  }
  merge_listed(list);
  const std::vector<NotNull> inherited = inherited_not_nulls(command, table);
  if (list.empty() && inherited.empty()) return;
  const auto parents_of = [&](const NotNull& wanted) {
    return static_cast<int>(std::ranges::count(inherited, wanted.column, &NotNull::column));
  };
  command.change<Relation>(oid, [&](Relation& changed) {
    for (NotNull wanted : list) {
      const int column = constrained_column(changed, wanted.column);
      if (wanted.no_inherit && parents_of(wanted) > 0) {
        throw SqlError(SqlState::datatype_mismatch,
                       "cannot define not-null constraint with NO INHERIT on column \"{}\"", wanted.column)
            .detail("The column has an inherited not-null constraint.");
      }
      wanted.not_valid = false;
      append_not_null(command, changed, column, wanted).inherited_count = parents_of(wanted);
    }
    for (NotNull wanted : inherited) {
      const int column = changed.find_column(wanted.column);
      if (changed.not_null_constraint(column) != nullptr) continue;
      if (changed.find_constraint(wanted.name) != nullptr) wanted.name = {};
      Constraint& made = append_not_null(command, changed, column, wanted);
      made.is_local = false;
      made.inherited_count = parents_of(wanted);
    }
  });
}

void add_not_null(Command& command, Oid table, const NotNull& wanted, bool only) {
  add_not_null_to_family(command, command.catalog.relation(table), wanted, only, false);
}

void set_named_not_null(Command& command, Oid oid, int column, bool only) {
  const Relation& table = command.catalog.relation(oid);
  if (const Constraint* own = table.not_null_constraint(column)) {
    if (own->no_inherit && !only) throw fixed_inheritability(SqlState::feature_not_supported, table, *own);
    if (!own->is_local) {
      change_constraint(command, oid, own->oid, [](Constraint& changed) { changed.is_local = true; });
    } else if (!own->validated) {
      validate_in_family(command, oid, *own, only);
    }
    return;
  }
  NotNull wanted{.column = table.column(column).name, .no_inherit = only && !table.children.empty()};
  if (wanted.no_inherit && table.is_partitioned()) {
    throw SqlError(SqlState::invalid_table_definition, "constraint must be added to child tables too")
        .hint("Do not specify the ONLY keyword.");
  }
  wanted.name = make_not_null(command, table, column, wanted, false);
  if (!only) pass_not_null_down(command, table, wanted);
}

void require_not_null_for_key(Command& command, const Relation& table, int column, bool only) {
  if (const Constraint* own = table.not_null_constraint(column)) return require_fit_for_key(table, *own);
  if (!only) return;
  const std::string& name = table.column(column).name;
  for (const Oid oid : table.children) {
    const Relation* child = open_altered_child(command, oid);
    if (child == nullptr) continue;
    const Constraint* own = child->not_null_constraint(child->find_column(name));
    if (own == nullptr)
      throw SqlError(SqlState::internal_error, R"(column "{}" of table "{}" is not marked NOT NULL)", name,
                     child->name);
    require_fit_for_key(*child, *own);
  }
}

void require_validated(const Relation& table, const Constraint& constraint) {
  if (constraint.validated) return;
  throw SqlError(SqlState::object_not_in_prerequisite_state,
                 R"(incompatible NOT VALID constraint "{}" on relation "{}")", constraint.name, table.name)
      .hint("{}", validate_hint);
}

void change_inheritability(Command& command, const Relation& table, const Constraint& constraint, bool no_inherit) {
  if (no_inherit && table.is_partitioned()) {
    throw SqlError(SqlState::feature_not_supported,
                   R"(not-null constraint "{}" on partitioned table "{}" cannot be NO INHERIT)", constraint.name,
                   table.name);
  }
  if (no_inherit && constraint.inherited_count > 0) {
    throw SqlError(SqlState::object_not_in_prerequisite_state,
                   R"(cannot alter inherited constraint "{}" on relation "{}")", constraint.name, table.name);
  }
  if (no_inherit == constraint.no_inherit) return;
  change_constraint(command, table.oid, constraint.oid, [&](Constraint& changed) { changed.no_inherit = no_inherit; });
  if (!no_inherit)
    return pass_not_null_down(command, table, {table.column(constraint.columns.front()).name, constraint.name});
  for (const Oid oid : table.children) {
    const Relation* child = open_altered_child(command, oid);
    if (child == nullptr) continue;
    change_constraint(command, oid, counterpart(*child, table, constraint)->oid, [](Constraint& changed) {
      disinherit(changed);
      changed.is_local = true;
    });
  }
}

void require_nullable_in_keys(const Command& command, const Relation& table, int column) {
  for (const Oid oid : table.indexes) {
    const catalog::IndexDefinition& index = command.catalog.relation(oid).index;
    if ((index.primary || index.replica_identity) &&
        std::ranges::count(index.keys, column, &catalog::IndexKey::column) != 0) {
      throw SqlError(SqlState::invalid_table_definition, "column \"{}\" is in {}", table.column(column).name,
                     index.primary ? "a primary key" : "index used as replica identity");
    }
  }
}

}  // namespace pgwisp::ddl
