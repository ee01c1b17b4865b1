#include "sql/syntax/ddl/readers.h"
#include "sql/syntax/syntax_query.h"

namespace pgwisp::syntax::ddl {
namespace {

std::optional<std::string_view> optional_text(const char* text, Reader& reader) {
  return text != nullptr ? std::optional(reader.text(text)) : std::nullopt;
}

DdlStatement read_create_schema(pg::CreateSchemaStmt& node, Reader& reader) {
  const auto element = [&](Node one) {
    const DdlStatement* statement = read_ddl(one, reader);
    if (statement == nullptr) throw unsupported_node(one);
    return statement;
  };
  return {CreateSchema{reader.text(take(node.schemaname)), read_role(take(node.authrole), reader),
                       reader.list(take(node.schemaElts), element), take(node.if_not_exists)},
          "CREATE SCHEMA"};
}

DdlStatement read_create_enum(pg::CreateEnumStmt& node, Reader& reader) {
  return {CreateEnum{reader.qualified_name(take(node.typeName)), reader.names(take(node.vals))}, "CREATE TYPE"};
}

DdlStatement read_alter_enum(pg::AlterEnumStmt& node, Reader& reader) {
  return {AlterEnum{reader.qualified_name(take(node.typeName)), reader.text(take(node.newVal)),
                    optional_text(take(node.oldVal), reader), optional_text(take(node.newValNeighbor), reader),
                    take(node.newValIsAfter), take(node.skipIfNewValExists)},
          "ALTER TYPE"};
}

DdlStatement read_create_composite(pg::CompositeTypeStmt& node, Reader& reader) {
  return {CreateComposite{reader.relation_name(take(node.typevar)), reader.list(take(node.coldeflist), read_column)},
          "CREATE TYPE"};
}

DdlStatement read_create_range(pg::CreateRangeStmt& node, Reader& reader) {
  return {CreateRange{reader.qualified_name(take(node.typeName)), reader.options(take(node.params))}, "CREATE TYPE"};
}

DdlStatement read_create_domain(pg::CreateDomainStmt& node, Reader& reader) {
  return {CreateDomain{reader.qualified_name(take(node.domainname)),
                       {.type = reader.type_name(take(node.typeName)),
                        .collation = reader.collation(take(node.collClause)),
                        .constraints = read_column_constraints(take(node.constraints), "", reader)}},
          "CREATE DOMAIN"};
}

DdlStatement read_define(pg::DefineStmt& node, Reader& reader) {
  const ObjectType type = read_object_type(take(node.kind));
  if (type == ObjectType::type || type == ObjectType::aggregate || type == ObjectType::operator_)
    return read_extensible_definition(type, node, reader);
  if (type >= ObjectType::text_search_configuration && type <= ObjectType::text_search_template) {
    return {CreateTextSearch{type, reader.qualified_name(take(node.defnames)), reader.options(take(node.definition))},
            tag_of("CREATE", type, reader)};
  }
  if (type != ObjectType::collation) throw not_supported(tag_of("CREATE", type, reader));
  return {CreateCollation{reader.qualified_name(take(node.defnames)), reader.options(take(node.definition)),
                          take(node.if_not_exists)},
          "CREATE COLLATION"};
}

DdlStatement read_create_extension(pg::CreateExtensionStmt& node, Reader& reader) {
  return {
      CreateExtension{reader.text(take(node.extname)), reader.options(take(node.options)), take(node.if_not_exists)},
      "CREATE EXTENSION"};
}

RoutineOptions read_routine_options(Node nodes, Reader& reader) {
  std::vector<Option> options;
  std::vector<SetVariable> settings;
  reader.each(nodes, [&](pg::DefElem& node) {
    const std::string_view name = node.defname;
    if (name == "transform") throw not_supported("TRANSFORM");
    if (name != "set") return options.push_back(read_option(node, reader));
    settings.push_back(reader.read(take(node.arg), read_set_variable));
    ignore(node.defname);
  });
  return {keep(std::move(options), reader), keep(std::move(settings), reader)};
}

const Expr* read_return_value(pg::ReturnStmt& node, Reader& reader) { return reader.expression(take(node.returnval)); }

/// Among other statements, RETURN means what SELECT does.
Statement read_body_statement(Node node, Reader& reader) {
  if (!node.is<pg::ReturnStmt>()) return reader.statement(node);
  auto* select = reader.make<Select>();
  select->targets = {reader.arena().make<Target>(Target{.expr = reader.read(node, read_return_value)}), 1};
  return {select};
}

DdlStatement read_create_routine(pg::CreateFunctionStmt& node, Reader& reader) {
  CreateRoutine routine{read_routine_options(take(node.options), reader),
                        reader.qualified_name(take(node.funcname)),
                        take(node.is_procedure),
                        take(node.replace),
                        reader.list(take(node.parameters), read_parameter),
                        reader.type_name(take(node.returnType))};
  if (const Node body = take(node.sql_body); body.is<pg::List>()) {
    routine.atomic_body = reader.list(body.at(0), [&](Node one) { return read_body_statement(one, reader); });
  } else {
    routine.return_value = reader.read(body, read_return_value);
  }
  return {routine, routine.is_procedure ? "CREATE PROCEDURE" : "CREATE FUNCTION"};
}

DdlStatement read_alter_routine(pg::AlterFunctionStmt& node, Reader& reader) {
  const ObjectType type = read_object_type(take(node.objtype));
  return {
      AlterRoutine{read_routine_options(take(node.actions), reader), read_object_name(type, take(node.func), reader)},
      tag_of("ALTER", type, reader)};
}

DdlStatement read_create_event_trigger(pg::CreateEventTrigStmt& node, Reader& reader) {
  return {CreateEventTrigger{reader.text(take(node.trigname)), reader.text(take(node.eventname)),
                             reader.options(take(node.whenclause)), reader.qualified_name(take(node.funcname))},
          "CREATE EVENT TRIGGER"};
}

DdlStatement read_alter_event_trigger(pg::AlterEventTrigStmt& node, Reader& reader) {
  return {AlterEventTrigger{reader.text(take(node.trigname)), take(node.tgenabled)}, "ALTER EVENT TRIGGER"};
}

constexpr StatementReader definition_statements[] = {
    reads<read_create_schema>(),    reads<read_create_enum>(),          reads<read_alter_enum>(),
    reads<read_create_composite>(), reads<read_create_range>(),         reads<read_create_domain>(),
    reads<read_define>(),           reads<read_create_extension>(),     reads<read_create_routine>(),
    reads<read_alter_routine>(),    reads<read_create_event_trigger>(), reads<read_alter_event_trigger>(),
};

}  // namespace

RoutineParameter read_parameter(pg::FunctionParameter& node, Reader& reader) {
  const pg::FunctionParameterMode mode = take(node.mode);
  return {reader.text(take(node.name)), reader.type_name(take(node.argType)),
          static_cast<char>(mode == pg::FUNC_PARAM_DEFAULT ? pg::FUNC_PARAM_IN : mode),
          reader.expression(take(node.defexpr))};
}

List<StatementReader> definition_readers() { return definition_statements; }

}  // namespace pgwisp::syntax::ddl
