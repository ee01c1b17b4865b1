#include "sql/syntax/copy/copy_statement.h"

#include "sql/syntax/reader.h"

namespace pgwisp::syntax {

const CopyStatement* read_copy(Node node, Reader& reader) {
  if (!node.is("CopyStmt")) return nullptr;
  auto* copy = reader.make<CopyStatement>();
  copy->is_from = node["is_from"].flag();
  if (node["filename"]) copy->endpoint = node["is_program"].flag() ? CopyStatement::program : CopyStatement::file;
  if (const Node query = node["query"]) {
    if (into_clause(query)) throw SqlError(SqlState::feature_not_supported, "COPY (SELECT INTO) is not supported");
    copy->query = reader.query(query);
  } else {
    copy->table = reader.relation_name(node["relation"]);
  }
  copy->columns = reader.names(node["attlist"]);
  copy->options = reader.options(node["options"]);
  copy->where = reader.expression(node["whereClause"]);
  return copy;
}

}  // namespace pgwisp::syntax
