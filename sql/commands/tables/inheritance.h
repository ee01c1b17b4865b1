#pragma once

#include <set>
#include "catalog/objects/inheritance.h"
#include "sql/commands/command.h"

/// Making a table the child of another, and reaching a table's children. Partitions are children too.
namespace pgwisp::ddl {

/// Locks the table's descendants, and lists them level by level.
std::vector<Oid> descendants_of(Command& command, const Relation& table, LockMode mode);
/// Locks a child that ALTER TABLE is about to change, which the user must own too. Null if it has just been dropped.
const Relation* open_altered_child(Command& command, Oid child, LockMode mode = LockMode::access_exclusive);
/// All the descendants, opened in that way.
std::vector<Oid> altered_descendants(Command& command, const Relation& table,
                                     LockMode mode = LockMode::access_exclusive);
/// For ALTER TABLE ONLY: raises 42P16 if the table has partitions. The action is, for instance, "drop column".
void refuse_only_partitioned(const Relation& table, std::string_view action);
/// How many of the table's parents are among these.
int parents_among(const Relation& table, const std::set<Oid>& family);
/// Visits the descendants and then the table itself, each with the number of its parents that are visited too.
void for_each_renamed(Command& command, const Relation& table, const std::function<void(const Relation&, int)>& visit);

/// Raises an error unless the child's column has the type and collation that its parent's has.
void require_same_type(const Relation& child, const Column& column, const Column& wanted);
/// Raises an error unless a table of this persistence may be a child of the parent.
void require_inheritable(Command& command, const Relation& parent, const Relation& child, bool as_partition);
/// Only notes the link, on both sides. It serves indexes too.
void record_link(Command& command, Oid parent, Oid child, bool as_partition);
void erase_link(Command& command, Oid parent, Oid child);
/// Links an existing table, whose columns and checks must match the parent's and from now on count as inherited.
void link_child(Command& command, Oid parent, Oid child, bool as_partition);
/// The reverse. The child keeps its columns and checks.
void unlink_child(Command& command, Oid parent, Oid child);

/// ALTER TABLE ... INHERIT and NO INHERIT.
void add_parent(Command& command, Oid child, const syntax::RelationName& parent);
void drop_parent(Command& command, Oid child, const syntax::RelationName& parent);

/// Whether a child takes the constraint from its parent, as it does a check or a NOT NULL.
inline bool is_inheritable(const Constraint& constraint) {
  return (constraint.kind == ConstraintKind::check || constraint.kind == ConstraintKind::not_null) &&
         !constraint.no_inherit;
}
/// What a relative has for such a constraint of the table: the check of its name, or the NOT NULL of its column.
const Constraint* counterpart(const Relation& relative, const Relation& table, const Constraint& constraint);
/// Takes one parent from a column or a check, which becomes the table's own if it was the last.
template <class Part>
void disinherit(Part& part) {
  if (part.inherited_count > 0 && --part.inherited_count == 0) part.is_local = true;
}

}  // namespace pgwisp::ddl
