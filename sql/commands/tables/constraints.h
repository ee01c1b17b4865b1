#pragma once

#include "sql/commands/command.h"

namespace pgwisp::ddl {

/// A new table has no rows to validate, and ONLY leaves out the descendants.
enum class Adding : std::uint8_t { to_new_table, to_table_only, to_family };

/// Adds checks, then keys, then foreign keys, and validates the table's rows.
void add_constraints(Command& command, Oid table, const std::vector<const ast::Constraint*>& constraints,
                     Adding adding);
/// The same without the checks. A key that repeats another is left out. `between` runs before the foreign keys.
void add_keys(Command& command, Oid table, const std::vector<const ast::Constraint*>& constraints, Adding adding,
              const std::function<void()>& between = {});
/// Raises 42710 if the table has a constraint of this name.
void require_free_constraint_name(const Relation& table, std::string_view name);
/// Raises 42P16 if it has one.
void require_no_primary_key(const Relation& table);
/// The constraint, or the 42704 error.
const Constraint& constraint_named(const Relation& table, std::string_view name);
/// With `only`, partitions must be NOT NULL already, and other descendants are left alone.
void set_not_null(Command& command, Oid table, int column, bool only);

void add_foreign_key(Command& command, Oid table, const ast::Constraint& written, Adding adding);
/// Works out how the two sides of a foreign key are compared, or raises 42804.
void match_key_types(Command& command, const Relation& table, Constraint& key);

/// Changes one constraint of a table or a domain.
template <class Holder = Relation, class Edit>
void change_constraint(Command& command, Oid holder, Oid constraint, Edit edit) {
  command.change<Holder>(holder, [&](Holder& changed) {
    const auto found = std::ranges::find(changed.constraints, constraint, &Constraint::oid);
    if (found != changed.constraints.end()) edit(*found);
  });
}

}  // namespace pgwisp::ddl
