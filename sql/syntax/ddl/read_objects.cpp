#include <algorithm>

#include "sql/syntax/ddl/readers.h"

namespace pgwisp::syntax::ddl {
namespace {

struct TypeSpelling {
  pg::ObjectType node;
  ObjectType type;
  std::string_view keyword;
};

constexpr TypeSpelling spellings[] = {
    {pg::OBJECT_TABLE, ObjectType::table, "TABLE"},
    {pg::OBJECT_INDEX, ObjectType::index, "INDEX"},
    {pg::OBJECT_SEQUENCE, ObjectType::sequence, "SEQUENCE"},
    {pg::OBJECT_VIEW, ObjectType::view, "VIEW"},
    {pg::OBJECT_MATVIEW, ObjectType::materialized_view, "MATERIALIZED VIEW"},
    {pg::OBJECT_COLUMN, ObjectType::column, "COLUMN"},
    {pg::OBJECT_ATTRIBUTE, ObjectType::column, "ATTRIBUTE"},
    {pg::OBJECT_TABCONSTRAINT, ObjectType::table_constraint, "TABLE"},
    {pg::OBJECT_TRIGGER, ObjectType::trigger, "TRIGGER"},
    {pg::OBJECT_TYPE, ObjectType::type, "TYPE"},
    {pg::OBJECT_DOMAIN, ObjectType::domain, "DOMAIN"},
    {pg::OBJECT_DOMCONSTRAINT, ObjectType::domain_constraint, "DOMAIN"},
    {pg::OBJECT_FUNCTION, ObjectType::function, "FUNCTION"},
    {pg::OBJECT_PROCEDURE, ObjectType::procedure, "PROCEDURE"},
    {pg::OBJECT_ROUTINE, ObjectType::routine, "ROUTINE"},
    {pg::OBJECT_SCHEMA, ObjectType::schema, "SCHEMA"},
    {pg::OBJECT_COLLATION, ObjectType::collation, "COLLATION"},
    {pg::OBJECT_EXTENSION, ObjectType::extension, "EXTENSION"},
    {pg::OBJECT_ROLE, ObjectType::role, "ROLE"},
    {pg::OBJECT_DATABASE, ObjectType::database, "DATABASE"},
    {pg::OBJECT_FOREIGN_TABLE, ObjectType::foreign_table, "FOREIGN TABLE"},
    {pg::OBJECT_AGGREGATE, ObjectType::aggregate, "AGGREGATE"},
    {pg::OBJECT_CAST, ObjectType::cast, "CAST"},
    {pg::OBJECT_OPERATOR, ObjectType::operator_, "OPERATOR"},
    {pg::OBJECT_OPCLASS, ObjectType::operator_class, "OPERATOR CLASS"},
    {pg::OBJECT_OPFAMILY, ObjectType::operator_family, "OPERATOR FAMILY"},
    {pg::OBJECT_TRANSFORM, ObjectType::transform, "TRANSFORM"},
    {pg::OBJECT_PARAMETER_ACL, ObjectType::parameter, "PARAMETER"},
    {pg::OBJECT_ACCESS_METHOD, ObjectType::access_method, "ACCESS METHOD"},
    {pg::OBJECT_CONVERSION, ObjectType::conversion, "CONVERSION"},
    {pg::OBJECT_EVENT_TRIGGER, ObjectType::event_trigger, "EVENT TRIGGER"},
    {pg::OBJECT_FDW, ObjectType::foreign_data_wrapper, "FOREIGN DATA WRAPPER"},
    {pg::OBJECT_FOREIGN_SERVER, ObjectType::foreign_server, "SERVER"},
    {pg::OBJECT_LANGUAGE, ObjectType::language, "LANGUAGE"},
    {pg::OBJECT_LARGEOBJECT, ObjectType::large_object, "LARGE OBJECT"},
    {pg::OBJECT_POLICY, ObjectType::policy, "POLICY"},
    {pg::OBJECT_PUBLICATION, ObjectType::publication, "PUBLICATION"},
    {pg::OBJECT_RULE, ObjectType::rule, "RULE"},
    {pg::OBJECT_STATISTIC_EXT, ObjectType::statistics, "STATISTICS"},
    {pg::OBJECT_SUBSCRIPTION, ObjectType::subscription, "SUBSCRIPTION"},
    {pg::OBJECT_TABLESPACE, ObjectType::tablespace, "TABLESPACE"},
    {pg::OBJECT_TSCONFIGURATION, ObjectType::text_search_configuration, "TEXT SEARCH CONFIGURATION"},
    {pg::OBJECT_TSDICTIONARY, ObjectType::text_search_dictionary, "TEXT SEARCH DICTIONARY"},
    {pg::OBJECT_TSPARSER, ObjectType::text_search_parser, "TEXT SEARCH PARSER"},
    {pg::OBJECT_TSTEMPLATE, ObjectType::text_search_template, "TEXT SEARCH TEMPLATE"},
};

/// A dotted name whose last word is a column's, a constraint's or a trigger's.
ObjectName read_part_name(ObjectType type, Node name, Reader& reader) {
  if (name.at(0).is<pg::TypeName>()) return {type, {}, reader.text(name.at(1)), reader.type_name(name.at(0))};
  const Names words = reader.names(name);
  const std::size_t count = words.size();
  if (count < 2) throw SqlError(SqlState::syntax_error, "column name must be qualified");
  if (count > 4) throw SqlError(SqlState::syntax_error, "improper relation name (too many dotted names)");
  return {type, {count > 3 ? words[0] : "", count > 2 ? words[count - 3] : "", words[count - 2]}, words.back()};
}

ObjectName read_routine_name(ObjectType type, pg::ObjectWithArgs& node, Reader& reader) {
  ObjectName routine{type, reader.qualified_name(take(node.objname))};
  if (!take(node.args_unspecified))
    routine.arguments = reader.list(take(node.objargs), [&](Node argument) { return reader.type_name(argument); });
  // These are the arguments again, with modes, and names that mean nothing here.
  routine.lacks_modes = true;
  for (const Node parameter : take(node.objfuncargs)) {
    if (parameter.peek<pg::FunctionParameter>()->mode != pg::FUNC_PARAM_DEFAULT) routine.lacks_modes = false;
  }
  return routine;
}

/// The index method comes first.
ObjectName read_class_name(ObjectType type, Node name, Reader& reader) {
  const Names words = reader.names(name);
  const std::size_t count = words.size();
  if (count > 4) throw SqlError(SqlState::syntax_error, "improper qualified name (too many dotted names)");
  return {type, {count > 3 ? words[1] : "", count > 2 ? words[count - 2] : "", words.back()}, words.front()};
}

/// RENAME, SET SCHEMA and OWNER TO name a relation in one field, and anything else in another.
template <class Fields>
ObjectName read_altered_name(ObjectType type, Fields& node, std::string_view part, Reader& reader) {
  if (const Node relation = take(node.relation)) {
    const RelationName name = reader.relation_name(relation);
    return {.type = type, .name = name, .part = part, .only = name.only};
  }
  const Node object = take(node.object);
  if (type == ObjectType::domain_constraint) return {type, reader.qualified_name(object), part};
  return object ? read_object_name(type, object, reader) : ObjectName{type, {.name = part}};
}

DdlStatement read_drop(pg::DropStmt& node, Reader& reader) {
  const ObjectType type = read_object_type(take(node.removeType));
  return {Drop{reader.list(take(node.objects), [&](Node name) { return read_object_name(type, name, reader); }),
               take(node.missing_ok), take_cascade(node), take(node.concurrent)},
          tag_of("DROP", type, reader)};
}

DdlStatement read_drop_tablespace(pg::DropTableSpaceStmt& node, Reader& reader) {
  const ObjectName name{ObjectType::tablespace, {.name = reader.text(take(node.tablespacename))}};
  return {Drop{keep(std::vector{name}, reader), take(node.missing_ok)}, "DROP TABLESPACE"};
}

DdlStatement read_drop_subscription(pg::DropSubscriptionStmt& node, Reader& reader) {
  const ObjectName name{ObjectType::subscription, {.name = reader.text(take(node.subname))}};
  return {Drop{keep(std::vector{name}, reader), take(node.missing_ok), take_cascade(node)}, "DROP SUBSCRIPTION"};
}

DdlStatement read_rename(pg::RenameStmt& node, Reader& reader) {
  const ObjectType type = read_object_type(take(node.renameType));
  const pg::ObjectType relation_type = take(node.relationType);
  const ObjectType statement_type = type == ObjectType::column ? read_object_type(relation_type) : type;
  return {Rename{read_altered_name(type, node, reader.text(take(node.subname)), reader), statement_type,
                 reader.text(take(node.newname)), take(node.missing_ok), take_cascade(node)},
          tag_of("ALTER", statement_type, reader)};
}

DdlStatement read_set_schema(pg::AlterObjectSchemaStmt& node, Reader& reader) {
  const ObjectType type = read_object_type(take(node.objectType));
  return {
      SetSchema{read_altered_name(type, node, "", reader), reader.text(take(node.newschema)), take(node.missing_ok)},
      tag_of("ALTER", type, reader)};
}

DdlStatement read_set_owner(pg::AlterOwnerStmt& node, Reader& reader) {
  const ObjectType type = read_object_type(take(node.objectType));
  return {SetOwner{read_altered_name(type, node, "", reader), read_role(take(node.newowner), reader)},
          tag_of("ALTER", type, reader)};
}

DdlStatement read_comment(pg::CommentStmt& node, Reader& reader) {
  const ObjectType type = read_object_type(take(node.objtype));
  return {Comment{read_object_name(type, take(node.object), reader), reader.text(take(node.comment))}, "COMMENT"};
}

constexpr StatementReader object_statements[] = {
    reads<read_drop>(),       reads<read_drop_tablespace>(), reads<read_drop_subscription>(), reads<read_rename>(),
    reads<read_set_schema>(), reads<read_set_owner>(),       reads<read_comment>(),
};

}  // namespace

ObjectType read_object_type(pg::ObjectType type) {
  const auto* found = std::ranges::find(spellings, type, &TypeSpelling::node);
  if (found != std::end(spellings)) return found->type;
  throw not_supported("an object of this kind");
}

std::string_view keyword_of(ObjectType type) {
  return std::ranges::find(spellings, type, &TypeSpelling::type)->keyword;
}

std::string_view tag_of(std::string_view verb, ObjectType type, Reader& reader) {
  return reader.arena().copy(fmt::format("{} {}", verb, keyword_of(type)));
}

ObjectName read_object_name(ObjectType type, Node name, Reader& reader) {
  if (name.is<pg::String>()) return {type, {.name = reader.text(name)}};
  if (name.is<pg::Float>()) return {type, {.name = reader.arena().copy(name.peek<pg::Float>()->fval)}};
  if (name.is<pg::Integer>())
    return {type, {.name = reader.arena().copy(std::to_string(name.peek<pg::Integer>()->ival))}};
  if (name.is<pg::RangeVar>()) return {type, reader.relation_name(name)};
  if (name.is<pg::TypeName>()) return {.type = type, .type_name = reader.type_name(name)};
  if (!name.is<pg::List>())
    return reader.read(name, [&](pg::ObjectWithArgs& node) { return read_routine_name(type, node, reader); });
  if (type == ObjectType::cast)
    return {.type = type, .arguments = reader.list(name, [&](Node side) { return reader.type_name(side); })};
  if (type == ObjectType::operator_class || type == ObjectType::operator_family)
    return read_class_name(type, name, reader);
  if (type == ObjectType::transform) return read_part_name(type, name, reader);
  const bool is_part = type == ObjectType::column || type == ObjectType::table_constraint ||
                       type == ObjectType::trigger || type == ObjectType::domain_constraint ||
                       type == ObjectType::policy || type == ObjectType::rule;
  return is_part ? read_part_name(type, name, reader) : ObjectName{type, reader.qualified_name(name)};
}

List<StatementReader> object_readers() { return object_statements; }

}  // namespace pgwisp::syntax::ddl
