#include "sql/commands/tables/inheritance.h"

#include "catalog/objects/changes.h"
#include "sql/commands/tables/changes.h"
#include "sql/commands/tables/generated_columns.h"
#include "sql/commands/triggers/cloned_triggers.h"
#include "sql/deparse/deparse.h"

namespace pgwisp::ddl {
namespace {

std::vector<Oid> oids_of(const std::vector<const Relation*>& relations) {
  std::vector<Oid> oids(relations.size());
  std::ranges::transform(relations, oids.begin(), &Relation::oid);
  return oids;
}

/// Matches the columns and checks of an existing table with those of its new parent.
class ChildMatch {
 public:
  ChildMatch(Command& command, const Relation& parent, Relation& child, bool as_partition)
      : command_(command), parent_(parent), child_(child), as_partition_(as_partition) {}

  void run() {
    if (as_partition_) {
      for (const Column& column : child_.columns) require_in_parent(column);
    }
    for (const Column& column : parent_.columns) {
      if (!column.dropped) match_column(column);
    }
    for (const Constraint& constraint : parent_.constraints) {
      if (is_inheritable(constraint)) match_constraint(constraint);
    }
  }

 private:
  /// As text, since the columns may have other numbers.
  bool are_equivalent(const bound::Expr& of_parent, const bound::Expr& of_child) const {
    return deparse::expression(command_.context, of_parent, &parent_) ==
           deparse::expression(command_.context, of_child, &child_);
  }

  template <class Part>
  void inherit(Part& part) const {
    ++part.inherited_count;
    if (as_partition_) part.is_local = false;
  }

  void require_in_parent(const Column& column) const {
    if (column.identity != catalog::Identity::none && changes::partitions_share_identity.apply()) {
      throw SqlError(SqlState::object_not_in_prerequisite_state,
                     R"(table "{}" being attached contains an identity column "{}")", child_.name, column.name)
          .detail("The new partition may not contain an identity column.");
    }
    if (column.dropped || parent_.find_column(column.name) != 0) return;
    throw SqlError(SqlState::datatype_mismatch, R"(table "{}" contains column "{}" not found in parent "{}")",
                   child_.name, column.name, parent_.name)
        .detail("The new partition may contain only the columns present in parent.");
  }

  void match_column(const Column& wanted) {
    const int number = child_.find_column(wanted.name);
    if (number == 0) throw SqlError(SqlState::datatype_mismatch, "child table is missing column \"{}\"", wanted.name);
    Column& column = child_.column(number);
    require_same_type(child_, column, wanted);
    const auto mismatch = [&](std::string_view what) {
      return SqlError(SqlState::datatype_mismatch, "column \"{}\" in child table {}", column.name, what);
    };
    if (!changes::named_not_null.apply()) {
      if (wanted.not_null && !column.not_null) throw mismatch("must be marked NOT NULL");
    } else if (const Constraint* given = parent_.not_null_constraint(parent_.find_column(wanted.name));
               given != nullptr && !given->no_inherit && !child_.refuses_null(number)) {
      throw mismatch(fmt::format("\"{}\" must be marked NOT NULL", child_.name));
    }
    if (wanted.generated && !column.generated) throw mismatch("must be a generated column");
    if (changes::own_generation_in_children.apply()) {
      if (column.generated && !wanted.generated) throw mismatch("must not be a generated column");
      require_same_generation_kind(SqlState::datatype_mismatch, wanted, column.is_virtual);
    } else if (wanted.generated && !are_equivalent(*wanted.default_value, *column.default_value)) {
      throw mismatch("has a conflicting generation expression");
    }
    inherit(column);
  }

  void match_constraint(const Constraint& wanted) {
    const Constraint* own = counterpart(child_, parent_, wanted);
    if (own == nullptr)
      throw SqlError(SqlState::datatype_mismatch, "child table is missing constraint \"{}\"", wanted.name);
    if (wanted.check && !are_equivalent(*wanted.check, *own->check)) {
      throw SqlError(SqlState::datatype_mismatch,
                     R"(child table "{}" has different definition for check constraint "{}")", child_.name,
                     wanted.name);
    }
    const auto conflict = [&](std::string_view kind) {
      return SqlError(SqlState::invalid_object_definition,
                      R"(constraint "{}" conflicts with {} constraint on child table "{}")", own->name, kind,
                      child_.name);
    };
    if (own->no_inherit) throw conflict("non-inherited");
    if (wanted.enforced && !own->enforced) throw conflict("NOT ENFORCED");
    if (wanted.validated && !own->validated) throw conflict("NOT VALID");
    inherit(*std::ranges::find(child_.constraints, own->oid, &Constraint::oid));
  }

  Command& command_;
  const Relation& parent_;
  Relation& child_;
  bool as_partition_;
};

void refuse_if_partition(const Relation& table) {
  if (table.is_partition) throw SqlError(SqlState::wrong_object_type, "cannot change inheritance of a partition");
}

}  // namespace

std::vector<Oid> descendants_of(Command& command, const Relation& table, LockMode mode) {
  return oids_of(catalog::descendants_of(table, [&](Oid child) { return open_child(command.catalog, child, mode); }));
}

const Relation* open_altered_child(Command& command, Oid child, LockMode mode) {
  const Relation* table = open_child(command.catalog, child, mode);
  if (table == nullptr && command.catalog.find(child) != nullptr)
    throw SqlError(SqlState::feature_not_supported, "cannot alter temporary tables of other sessions");
  if (table == nullptr) return nullptr;
  command.require_owner(*table);
  command.require_idle(*table, "ALTER TABLE");
  return table;
}

std::vector<Oid> altered_descendants(Command& command, const Relation& table, LockMode mode) {
  if (table.is_index()) return {};
  return oids_of(catalog::descendants_of(table, [&](Oid child) { return open_altered_child(command, child, mode); }));
}

void refuse_only_partitioned(const Relation& table, std::string_view action) {
  if (!table.is_partitioned() || table.children.empty()) return;
  throw SqlError(SqlState::invalid_table_definition, "cannot {} from only the partitioned table when partitions exist",
                 action)
      .hint("Do not specify the ONLY keyword.");
}

int parents_among(const Relation& table, const std::set<Oid>& family) {
  return static_cast<int>(
      std::ranges::count_if(table.parents, [&](const catalog::Parent& parent) { return family.contains(parent.oid); }));
}

void for_each_renamed(Command& command, const Relation& table, const std::function<void(const Relation&, int)>& visit) {
  std::vector<Oid> tables = altered_descendants(command, table);
  tables.push_back(table.oid);
  const std::set<Oid> family(tables.begin(), tables.end());
  for (const Oid oid : tables) {
    const Relation& member = command.catalog.relation(oid);
    visit(member, parents_among(member, family));
  }
}

void require_same_type(const Relation& child, const Column& column, const Column& wanted) {
  if (column.type == wanted.type) return;
  const bool is_collation = column.type.oid == wanted.type.oid && column.type.typmod == wanted.type.typmod;
  throw SqlError(is_collation ? SqlState::collation_mismatch : SqlState::datatype_mismatch,
                 R"(child table "{}" has different {} for column "{}")", child.name,
                 is_collation ? "collation" : "type", column.name);
}

const Constraint* counterpart(const Relation& relative, const Relation& table, const Constraint& constraint) {
  const Constraint* found =
      constraint.kind == ConstraintKind::not_null
          ? relative.not_null_constraint(relative.find_column(table.column(constraint.columns.front()).name))
          : relative.find_constraint(constraint.name);
  return found != nullptr && found->kind == constraint.kind ? found : nullptr;
}

void require_inheritable(Command& command, const Relation& parent, const Relation& child, bool as_partition) {
  const auto refusal = [&](std::string_view what) {
    return SqlError(SqlState::wrong_object_type, "cannot {} \"{}\"", what, parent.name);
  };
  if (!parent.is_table() && parent.kind != RelationKind::foreign_table)
    throw SqlError(SqlState::wrong_object_type, "inherited relation \"{}\" is not a table or foreign table",
                   parent.name);
  if (!as_partition && parent.is_partitioned()) throw refusal("inherit from partitioned table");
  if (!as_partition && parent.is_partition) throw refusal("inherit from partition");
  if (as_partition && child.is_temporary() && !parent.is_temporary())
    throw refusal("create a temporary relation as partition of permanent relation");
  if (parent.is_temporary() && !child.is_temporary()) {
    throw refusal(as_partition ? "create a permanent relation as partition of temporary relation"
                               : "inherit from temporary relation");
  }
  if (parent.is_temporary() && parent.schema != command.catalog.temporary_schema())
    throw SqlError(SqlState::wrong_object_type, "cannot inherit from temporary relation of another session");
  command.require_owner(parent);
}

void record_link(Command& command, Oid parent, Oid child, bool as_partition) {
  command.change<Relation>(parent, [&](Relation& changed) {
    changed.children.insert(std::ranges::upper_bound(changed.children, child), child);
    changed.has_had_children = true;
  });
  command.change<Relation>(child, [&](Relation& changed) {
    changed.parents.push_back({parent, changed.parents.empty() ? 1 : changed.parents.back().sequence_number + 1});
    changed.is_partition = as_partition;
  });
}

void erase_link(Command& command, Oid parent, Oid child) {
  command.change<Relation>(parent, [&](Relation& changed) { std::erase(changed.children, child); });
  command.change<Relation>(child, [&](Relation& changed) {
    std::erase_if(changed.parents, [&](const catalog::Parent& one) { return one.oid == parent; });
    changed.is_partition = false;
  });
}

void link_child(Command& command, Oid parent, Oid child, bool as_partition) {
  command.change<Relation>(child, [&](Relation& changed) {
    ChildMatch(command, command.catalog.relation(parent), changed, as_partition).run();
  });
  record_link(command, parent, child, as_partition);
}

void unlink_child(Command& command, Oid parent, Oid child) {
  const Relation& giver = command.catalog.relation(parent);
  command.change<Relation>(child, [&](Relation& changed) {
    for (Column& column : changed.columns) {
      if (!column.dropped && giver.find_column(column.name) != 0) disinherit(column);
    }
    for (Constraint& constraint : changed.constraints) {
      const Constraint* given = counterpart(giver, changed, constraint);
      if (given != nullptr && is_inheritable(*given)) disinherit(constraint);
    }
  });
  erase_link(command, parent, child);
}

void add_parent(Command& command, Oid child_oid, const syntax::RelationName& name) {
  const Relation& child = command.catalog.relation(child_oid);
  if (child.of_type != oid::none)
    throw SqlError(SqlState::wrong_object_type, "cannot change inheritance of typed table");
  refuse_if_partition(child);
  if (child.is_partitioned())
    throw SqlError(SqlState::wrong_object_type, "cannot change inheritance of partitioned table");
  const Relation& parent = *command.open_owned(name, LockMode::share_update_exclusive);
  if (parent.is_partition && !parent.is_partitioned() && parent.is_table())
    throw SqlError(SqlState::wrong_object_type, "cannot inherit from a partition");
  require_inheritable(command, parent, child, false);
  // The locks keep others from closing a circle meanwhile.
  const std::vector<Oid> below = descendants_of(command, child, LockMode::access_share);
  if (parent.oid == child_oid || std::ranges::count(below, parent.oid) != 0) {
    throw SqlError(SqlState::duplicate_table, "circular inheritance not allowed")
        .detail(R"("{}" is already a child of "{}".)", parent.name, child.name);
  }
  refuse_row_transitions(child, "an inheritance child");
  if (std::ranges::count(child.parents, parent.oid, &catalog::Parent::oid) != 0)
    throw SqlError(SqlState::duplicate_table, "relation \"{}\" would be inherited from more than once", parent.name);
  link_child(command, parent.oid, child_oid, false);
}

void drop_parent(Command& command, Oid child_oid, const syntax::RelationName& name) {
  const Relation& child = command.catalog.relation(child_oid);
  refuse_if_partition(child);
  const Relation& parent =
      command.catalog.open_relation({name.database, name.schema, name.name}, LockMode::access_share);
  if (std::ranges::count(child.parents, parent.oid, &catalog::Parent::oid) == 0)
    throw SqlError(SqlState::undefined_table, R"(relation "{}" is not a parent of relation "{}")", parent.name,
                   child.name);
  unlink_child(command, parent.oid, child_oid);
}

}  // namespace pgwisp::ddl
