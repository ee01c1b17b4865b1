#include "sql/syntax/ddl/readers.h"

namespace pgwisp::syntax {

const DdlStatement* read_ddl(Node node, Reader& reader) {
  for (const auto family : {ddl::relation_readers, ddl::alter_readers, ddl::rewriting_readers, ddl::definition_readers,
                            ddl::extensibility_readers, ddl::object_readers, ddl::access_readers,
                            ddl::foreign_data_readers, ddl::publication_readers, ddl::text_search_readers}) {
    for (const ddl::StatementReader& entry : family()) {
      if (entry.tag != node.tag()) continue;
      if (node.is<pg::SelectStmt>() && !into_clause(node)) return nullptr;
      return reader.arena().make<DdlStatement>(entry.read(node, reader));
    }
  }
  return nullptr;
}

}  // namespace pgwisp::syntax
