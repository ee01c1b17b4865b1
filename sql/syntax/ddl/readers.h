#pragma once

#include <vector>

#include "sql/syntax/ddl/syntax.h"
#include "sql/syntax/reader.h"

/// What the readers of DDL statements share.
namespace pgwisp::syntax::ddl {

using StatementReader = KindReader<DdlStatement>;

List<StatementReader> relation_readers();
List<StatementReader> alter_readers();
List<StatementReader> rewriting_readers();
List<StatementReader> definition_readers();
List<StatementReader> extensibility_readers();
List<StatementReader> object_readers();
List<StatementReader> foreign_data_readers();
List<StatementReader> publication_readers();
List<StatementReader> access_readers();
List<StatementReader> text_search_readers();

/// Raises 0A000 for a kind of object whose name cannot be read. Commands refuse the others that pgwisp lacks.
ObjectType read_object_type(pg::ObjectType type);
ObjectName read_object_name(ObjectType type, Node name, Reader& reader);
RoleName read_role(Node role, Reader& reader);
List<RoleName> read_roles(Node roles, Reader& reader);
RoutineParameter read_parameter(pg::FunctionParameter& node, Reader& reader);
/// CREATE AGGREGATE, OPERATOR or TYPE, of a node whose kind has been taken.
DdlStatement read_extensible_definition(ObjectType type, pg::DefineStmt& node, Reader& reader);

List<ForeignOption> read_foreign_options(Node options, Reader& reader);
ColumnDefinition read_column(pg::ColumnDef& node, Reader& reader);
IndexElement read_index_element(pg::IndexElem& node, Reader& reader);
Constraint read_constraint(pg::Constraint& node, Reader& reader);
const PartitionBy* read_partition_by(pg::PartitionSpec& node, Reader& reader);
const PartitionBound* read_partition_bound(pg::PartitionBoundSpec& node, Reader& reader);
/// The constraints of a column or a domain, with DEFERRABLE and its relatives folded into them.
List<Constraint> read_column_constraints(Node constraints, std::string_view column, Reader& reader);

/// Only the default tablespace and table access method exist.
void require_default_tablespace(std::string_view name);
void require_heap(std::string_view access_method);

template <class Fields>
bool take_cascade(Fields& node) {
  return take(node.behavior) == pg::DROP_CASCADE;
}

/// Such as "DROP TABLE", in the arena.
std::string_view tag_of(std::string_view verb, ObjectType type, Reader& reader);

/// The vector's elements, in the arena.
template <class T>
List<T> keep(std::vector<T> items, Reader& reader) {
  return *reader.arena().make<std::vector<T>>(std::move(items));
}

}  // namespace pgwisp::syntax::ddl
