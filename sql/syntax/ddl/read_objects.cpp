#include <algorithm>

#include "base/ascii.h"
#include "sql/syntax/ddl/readers.h"

namespace pgwisp::syntax::ddl {
namespace {

struct TypeSpelling {
  std::string_view node;
  ObjectType type;
  std::string_view keyword;
};

constexpr TypeSpelling spellings[] = {
    {"OBJECT_TABLE", ObjectType::table, "TABLE"},
    {"OBJECT_INDEX", ObjectType::index, "INDEX"},
    {"OBJECT_SEQUENCE", ObjectType::sequence, "SEQUENCE"},
    {"OBJECT_VIEW", ObjectType::view, "VIEW"},
    {"OBJECT_MATVIEW", ObjectType::materialized_view, "MATERIALIZED VIEW"},
    {"OBJECT_COLUMN", ObjectType::column, "COLUMN"},
    {"OBJECT_ATTRIBUTE", ObjectType::column, "ATTRIBUTE"},
    {"OBJECT_TABCONSTRAINT", ObjectType::table_constraint, "TABLE"},
    {"OBJECT_TRIGGER", ObjectType::trigger, "TRIGGER"},
    {"OBJECT_TYPE", ObjectType::type, "TYPE"},
    {"OBJECT_DOMAIN", ObjectType::domain, "DOMAIN"},
    {"OBJECT_DOMCONSTRAINT", ObjectType::domain_constraint, "DOMAIN"},
    {"OBJECT_FUNCTION", ObjectType::function, "FUNCTION"},
    {"OBJECT_PROCEDURE", ObjectType::procedure, "PROCEDURE"},
    {"OBJECT_ROUTINE", ObjectType::routine, "ROUTINE"},
    {"OBJECT_SCHEMA", ObjectType::schema, "SCHEMA"},
    {"OBJECT_COLLATION", ObjectType::collation, "COLLATION"},
    {"OBJECT_EXTENSION", ObjectType::extension, "EXTENSION"},
    {"OBJECT_ROLE", ObjectType::role, "ROLE"},
    {"OBJECT_DATABASE", ObjectType::database, "DATABASE"},
};

/// A dotted name whose last word is a column's, a constraint's or a trigger's.
ObjectName read_part_name(ObjectType type, Node name, Reader& reader) {
  if (name.at(0).is("TypeName")) return {type, {}, reader.text(name.at(1)), reader.type_name(name.at(0))};
  const Names words = reader.names(name);
  const std::size_t count = words.size();
  if (count < 2) throw SqlError(SqlState::syntax_error, "column name must be qualified");
  if (count > 4) throw SqlError(SqlState::syntax_error, "improper relation name (too many dotted names)");
  return {type, {count > 3 ? words[0] : "", count > 2 ? words[count - 3] : "", words[count - 2]}, words.back()};
}

/// RENAME, SET SCHEMA and OWNER TO name a relation in one field, and anything else in another.
ObjectName read_altered_name(ObjectType type, Node node, Reader& reader) {
  const std::string_view part = reader.text(node["subname"]);
  if (node["relation"]) return {type, reader.relation_name(node["relation"]), part};
  if (type == ObjectType::domain_constraint) return {type, reader.qualified_name(node["object"]), part};
  return node["object"] ? read_object_name(type, node["object"], reader) : ObjectName{type, {.name = part}};
}

DdlStatement read_drop(Node node, Reader& reader) {
  const ObjectType type = read_object_type(node["removeType"]);
  return {Drop{reader.list(node["objects"], [&](Node name) { return read_object_name(type, name, reader); }),
               node["missing_ok"].flag(), cascades(node), node["concurrent"].flag()},
          tag_of("DROP", type, reader)};
}

DdlStatement read_rename(Node node, Reader& reader) {
  const ObjectType type = read_object_type(node["renameType"]);
  const ObjectType statement_type = type == ObjectType::column ? read_object_type(node["relationType"]) : type;
  return {Rename{read_altered_name(type, node, reader), statement_type, reader.text(node["newname"]),
                 node["missing_ok"].flag(), cascades(node)},
          tag_of("ALTER", statement_type, reader)};
}

DdlStatement read_set_schema(Node node, Reader& reader) {
  const ObjectType type = read_object_type(node["objectType"]);
  return {SetSchema{read_altered_name(type, node, reader), reader.text(node["newschema"]), node["missing_ok"].flag()},
          tag_of("ALTER", type, reader)};
}

DdlStatement read_set_owner(Node node, Reader& reader) {
  const ObjectType type = read_object_type(node["objectType"]);
  return {SetOwner{read_altered_name(type, node, reader), read_role(node["newowner"], reader)},
          tag_of("ALTER", type, reader)};
}

DdlStatement read_comment(Node node, Reader& reader) {
  return {Comment{read_object_name(read_object_type(node["objtype"]), node["object"], reader),
                  reader.text(node["comment"])},
          "COMMENT"};
}

constexpr StatementReader object_statements[] = {
    {"DropStmt", read_drop},
    {"RenameStmt", read_rename},
    {"AlterObjectSchemaStmt", read_set_schema},
    {"AlterOwnerStmt", read_set_owner},
    {"CommentStmt", read_comment},
};

}  // namespace

ObjectType read_object_type(Node type) {
  const auto* found = std::ranges::find(spellings, type.text(), &TypeSpelling::node);
  if (found != std::end(spellings)) return found->type;
  std::string words = ascii::to_lower(type.text().substr(type.text().find('_') + 1));
  std::ranges::replace(words, '_', ' ');
  throw not_supported(fmt::format("an object of the kind \"{}\"", words));
}

std::string_view keyword_of(ObjectType type) {
  return std::ranges::find(spellings, type, &TypeSpelling::type)->keyword;
}

std::string_view tag_of(std::string_view verb, ObjectType type, Reader& reader) {
  return reader.arena().copy(fmt::format("{} {}", verb, keyword_of(type)));
}

ObjectName read_object_name(ObjectType type, Node name, Reader& reader) {
  if (name.is("String")) return {type, {.name = reader.text(name)}};
  if (name.is("RangeVar")) return {type, reader.relation_name(name)};
  if (name.is("TypeName")) return {.type = type, .type_name = reader.type_name(name)};
  if (name["objname"]) {
    ObjectName routine{type, reader.qualified_name(name["objname"])};
    if (!name["args_unspecified"].flag())
      routine.arguments = reader.list(name["objargs"], [&](Node argument) { return reader.type_name(argument); });
    routine.lacks_modes = true;
    for (const Node parameter : name["objfuncargs"])
      routine.lacks_modes = routine.lacks_modes && parameter["mode"].text() == "FUNC_PARAM_DEFAULT";
    return routine;
  }
  const bool is_part = type == ObjectType::column || type == ObjectType::table_constraint ||
                       type == ObjectType::trigger || type == ObjectType::domain_constraint;
  return is_part ? read_part_name(type, name, reader) : ObjectName{type, reader.qualified_name(name)};
}

List<StatementReader> object_readers() { return object_statements; }

}  // namespace pgwisp::syntax::ddl
