#pragma once

#include <vector>

#include "sql/syntax/ddl/syntax.h"
#include "sql/syntax/reader.h"

/// What the readers of DDL statements share.
namespace pgwisp::syntax::ddl {

struct StatementReader {
  std::string_view node_kind;
  DdlStatement (*read)(Node node, Reader& reader);
};

List<StatementReader> relation_readers();
List<StatementReader> alter_readers();
List<StatementReader> definition_readers();
List<StatementReader> object_readers();
List<StatementReader> access_readers();

/// Raises 0A000 for a kind of object that pgwisp lacks.
ObjectType read_object_type(Node type);
ObjectName read_object_name(ObjectType type, Node name, Reader& reader);
RoleName read_role(Node role, Reader& reader);
List<RoleName> read_roles(Node roles, Reader& reader);

ColumnDefinition read_column(Node definition, Reader& reader);
Constraint read_constraint(Node constraint, Reader& reader);
/// The constraints of a column or a domain, with DEFERRABLE and its relatives folded into them.
List<Constraint> read_column_constraints(Node constraints, std::string_view column, Reader& reader);

/// Only the default tablespace and table access method exist.
void require_default_tablespace(std::string_view name);
void require_heap(std::string_view access_method);

inline bool cascades(Node statement) { return statement["behavior"].text() == "DROP_CASCADE"; }
/// Such as "DROP TABLE", in the arena.
std::string_view tag_of(std::string_view verb, ObjectType type, Reader& reader);

/// The vector's elements, in the arena.
template <class T>
List<T> keep(std::vector<T> items, Reader& reader) {
  return *reader.arena().make<std::vector<T>>(std::move(items));
}

}  // namespace pgwisp::syntax::ddl
