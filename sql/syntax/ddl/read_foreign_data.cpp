#include "sql/syntax/ddl/readers.h"

namespace pgwisp::syntax::ddl {
namespace {

std::optional<std::string_view> text_or_null(const char* text, Reader& reader) {
  return text != nullptr ? std::optional(reader.text(text)) : std::nullopt;
}

template <class Fields>
DdlStatement read_wrapper(Fields& node, Reader& reader) {
  constexpr bool creates = std::is_same_v<Fields, pg::CreateFdwStmt>;
  return {DefineWrapper{creates, reader.text(take(node.fdwname)), reader.options(take(node.func_options)),
                        read_foreign_options(take(node.options), reader)},
          creates ? "CREATE FOREIGN DATA WRAPPER" : "ALTER FOREIGN DATA WRAPPER"};
}

DdlStatement read_create_server(pg::CreateForeignServerStmt& node, Reader& reader) {
  return {DefineServer{.creates = true,
                       .name = reader.text(take(node.servername)),
                       .wrapper = reader.text(take(node.fdwname)),
                       .type = text_or_null(take(node.servertype), reader),
                       .sets_version = true,
                       .version = text_or_null(take(node.version), reader),
                       .options = read_foreign_options(take(node.options), reader),
                       .if_not_exists = take(node.if_not_exists)},
          "CREATE SERVER"};
}

DdlStatement read_alter_server(pg::AlterForeignServerStmt& node, Reader& reader) {
  return {DefineServer{.name = reader.text(take(node.servername)),
                       .sets_version = take(node.has_version),
                       .version = text_or_null(take(node.version), reader),
                       .options = read_foreign_options(take(node.options), reader)},
          "ALTER SERVER"};
}

DdlStatement read_create_mapping(pg::CreateUserMappingStmt& node, Reader& reader) {
  return {DefineUserMapping{true, read_role(take(node.user), reader), reader.text(take(node.servername)),
                            read_foreign_options(take(node.options), reader), take(node.if_not_exists)},
          "CREATE USER MAPPING"};
}

DdlStatement read_alter_mapping(pg::AlterUserMappingStmt& node, Reader& reader) {
  return {DefineUserMapping{false, read_role(take(node.user), reader), reader.text(take(node.servername)),
                            read_foreign_options(take(node.options), reader)},
          "ALTER USER MAPPING"};
}

DdlStatement read_drop_mapping(pg::DropUserMappingStmt& node, Reader& reader) {
  return {
      DropUserMapping{read_role(take(node.user), reader), reader.text(take(node.servername)), take(node.missing_ok)},
      "DROP USER MAPPING"};
}

DdlStatement read_import(pg::ImportForeignSchemaStmt& node, Reader& reader) {
  ignore(node.remote_schema, node.list_type, node.table_list, node.options);  // only a handler would read them
  return {ImportForeignSchema{reader.text(take(node.server_name)), reader.text(take(node.local_schema))},
          "IMPORT FOREIGN SCHEMA"};
}

constexpr StatementReader foreign_data_statements[] = {
    reads<read_wrapper<pg::CreateFdwStmt>>(),
    reads<read_wrapper<pg::AlterFdwStmt>>(),
    reads<read_create_server>(),
    reads<read_alter_server>(),
    reads<read_create_mapping>(),
    reads<read_alter_mapping>(),
    reads<read_drop_mapping>(),
    reads<read_import>(),
};

}  // namespace

List<ForeignOption> read_foreign_options(Node options, Reader& reader) {
  return reader.list(options, [&](pg::DefElem& node) {
    const pg::DefElemAction action = take(node.defaction);
    return ForeignOption{action == pg::DEFELEM_SET    ? ForeignOption::set
                         : action == pg::DEFELEM_DROP ? ForeignOption::drop
                                                      : ForeignOption::add,
                         reader.text(take(node.defname)), reader.text(take(node.arg))};
  });
}

List<StatementReader> foreign_data_readers() { return foreign_data_statements; }

}  // namespace pgwisp::syntax::ddl
