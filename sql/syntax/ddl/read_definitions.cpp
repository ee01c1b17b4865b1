#include "sql/syntax/ddl/readers.h"
#include "sql/syntax/syntax_query.h"

namespace pgwisp::syntax::ddl {
namespace {

std::optional<std::string_view> optional_text(Node node, Reader& reader) {
  return node ? std::optional(reader.text(node)) : std::nullopt;
}

DdlStatement read_create_schema(Node node, Reader& reader) {
  const auto element = [&](Node one) {
    const DdlStatement* statement = read_ddl(one, reader);
    if (statement == nullptr) throw unsupported_node(one);
    return statement;
  };
  return {CreateSchema{reader.text(node["schemaname"]), read_role(node["authrole"], reader),
                       reader.list(node["schemaElts"], element), node["if_not_exists"].flag()},
          "CREATE SCHEMA"};
}

DdlStatement read_create_enum(Node node, Reader& reader) {
  return {CreateEnum{reader.qualified_name(node["typeName"]), reader.names(node["vals"])}, "CREATE TYPE"};
}

DdlStatement read_alter_enum(Node node, Reader& reader) {
  return {AlterEnum{reader.qualified_name(node["typeName"]), reader.text(node["newVal"]),
                    optional_text(node["oldVal"], reader), optional_text(node["newValNeighbor"], reader),
                    node["newValIsAfter"].flag(), node["skipIfNewValExists"].flag()},
          "ALTER TYPE"};
}

DdlStatement read_create_composite(Node node, Reader& reader) {
  return {CreateComposite{reader.relation_name(node["typevar"]),
                          reader.list(node["coldeflist"], [&](Node field) { return read_column(field, reader); })},
          "CREATE TYPE"};
}

DdlStatement read_create_range(Node node, Reader& reader) {
  return {CreateRange{reader.qualified_name(node["typeName"]), reader.options(node["params"])}, "CREATE TYPE"};
}

DdlStatement read_create_domain(Node node, Reader& reader) {
  return {CreateDomain{reader.qualified_name(node["domainname"]), read_column(node, reader)}, "CREATE DOMAIN"};
}

DdlStatement read_define(Node node, Reader& reader) {
  if (read_object_type(node["kind"]) != ObjectType::collation) throw not_supported("a user-defined base type");
  return {CreateCollation{reader.qualified_name(node["defnames"]), reader.options(node["definition"]),
                          node["if_not_exists"].flag()},
          "CREATE COLLATION"};
}

DdlStatement read_create_extension(Node node, Reader& reader) {
  return {CreateExtension{reader.text(node["extname"]), reader.options(node["options"]), node["if_not_exists"].flag()},
          "CREATE EXTENSION"};
}

RoutineParameter read_parameter(Node node, Reader& reader) {
  RoutineParameter parameter{reader.text(node["name"]), reader.type_name(node["argType"]), 'i',
                             reader.expression(node["defexpr"])};
  static constexpr std::pair<std::string_view, char> modes[] = {
      {"FUNC_PARAM_OUT", 'o'}, {"FUNC_PARAM_INOUT", 'b'}, {"FUNC_PARAM_VARIADIC", 'v'}, {"FUNC_PARAM_TABLE", 't'}};
  for (const auto& [name, letter] : modes) {
    if (node["mode"].text() == name) parameter.mode = letter;
  }
  return parameter;
}

RoutineOptions read_routine_options(Node nodes, Reader& reader) {
  std::vector<Option> options;
  std::vector<SetVariable> settings;
  for (const Node node : nodes) {
    if (node["defname"].text() == "transform") throw not_supported("TRANSFORM");
    if (node["defname"].text() == "set") {
      settings.push_back(read_set_variable(node["arg"], reader));
    } else {
      options.push_back(reader.option(node));
    }
  }
  return {keep(std::move(options), reader), keep(std::move(settings), reader)};
}

/// Among other statements, RETURN means what SELECT does.
Statement read_return(Node node, Reader& reader) {
  auto* select = reader.make<Select>(node.location());
  select->targets = {reader.arena().make<Target>(Target{.expr = reader.expression(node["returnval"])}), 1};
  return {select};
}

DdlStatement read_create_routine(Node node, Reader& reader) {
  CreateRoutine routine{read_routine_options(node["options"], reader),
                        reader.qualified_name(node["funcname"]),
                        node["is_procedure"].flag(),
                        node["replace"].flag(),
                        reader.list(node["parameters"], [&](Node one) { return read_parameter(one, reader); }),
                        reader.type_name(node["returnType"])};
  if (const Node body = node["sql_body"]; body.is("ReturnStmt")) {
    routine.return_value = reader.expression(body["returnval"]);
  } else if (body) {
    routine.atomic_body = reader.list(body.at(0), [&](Node statement) {
      return statement.is("ReturnStmt") ? read_return(statement, reader) : reader.statement(statement);
    });
  }
  return {routine, routine.is_procedure ? "CREATE PROCEDURE" : "CREATE FUNCTION"};
}

DdlStatement read_alter_routine(Node node, Reader& reader) {
  const ObjectType type = read_object_type(node["objtype"]);
  return {AlterRoutine{read_routine_options(node["actions"], reader), read_object_name(type, node["func"], reader)},
          tag_of("ALTER", type, reader)};
}

constexpr StatementReader definition_statements[] = {
    {"CreateSchemaStmt", read_create_schema},
    {"CreateEnumStmt", read_create_enum},
    {"AlterEnumStmt", read_alter_enum},
    {"CompositeTypeStmt", read_create_composite},
    {"CreateRangeStmt", read_create_range},
    {"CreateDomainStmt", read_create_domain},
    {"DefineStmt", read_define},
    {"CreateExtensionStmt", read_create_extension},
    {"CreateFunctionStmt", read_create_routine},
    {"AlterFunctionStmt", read_alter_routine},
};

}  // namespace

List<StatementReader> definition_readers() { return definition_statements; }

}  // namespace pgwisp::syntax::ddl
