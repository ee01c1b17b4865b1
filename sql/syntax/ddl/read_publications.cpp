#include "sql/syntax/ddl/readers.h"

namespace pgwisp::syntax::ddl {
namespace {

PublicationMembers::Table read_published_table(pg::PublicationTable& node, Reader& reader) {
  return {reader.relation_name(take(node.relation)), reader.names(take(node.columns)),
          reader.expression(take(node.whereClause))};
}

PublicationMembers read_publication_members(Node nodes, Reader& reader) {
  std::vector<PublicationMembers::Table> tables;
  std::vector<std::string_view> schemas;
  reader.each(nodes, [&](pg::PublicationObjSpec& node) {
    if (take(node.pubobjtype) != pg::PUBLICATIONOBJ_TABLE) return schemas.push_back(reader.text(take(node.name)));
    tables.push_back(reader.read(take(node.pubtable), read_published_table));
  });
  return {keep(std::move(tables), reader), keep(std::move(schemas), reader)};
}

DdlStatement read_create_publication(pg::CreatePublicationStmt& node, Reader& reader) {
  return {CreatePublication{reader.text(take(node.pubname)), reader.options(take(node.options)),
                            read_publication_members(take(node.pubobjects), reader), take(node.for_all_tables)},
          "CREATE PUBLICATION"};
}

DdlStatement read_alter_publication(pg::AlterPublicationStmt& node, Reader& reader) {
  return {AlterPublication{reader.text(take(node.pubname)), reader.options(take(node.options)),
                           read_publication_members(take(node.pubobjects), reader),
                           enumerator<AlterPublication::Action>(
                               take(node.action), {pg::AP_AddObjects, pg::AP_DropObjects, pg::AP_SetObjects})},
          "ALTER PUBLICATION"};
}

constexpr StatementReader publication_statements[] = {reads<read_create_publication>(),
                                                      reads<read_alter_publication>()};

}  // namespace

List<StatementReader> publication_readers() { return publication_statements; }

}  // namespace pgwisp::syntax::ddl
