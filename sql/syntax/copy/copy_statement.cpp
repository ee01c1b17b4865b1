#include "sql/syntax/copy/copy_statement.h"

#include "sql/syntax/reader.h"

namespace pgwisp::syntax {
namespace {

const CopyStatement* read_copy_fields(pg::CopyStmt& node, Reader& reader) {
  auto* copy = reader.make<CopyStatement>();
  copy->is_from = take(node.is_from);
  // No file is ever opened, so its name does not matter.
  if (take(node.filename) != nullptr)
    copy->endpoint = take(node.is_program) ? CopyStatement::program : CopyStatement::file;
  const Node query = take(node.query);
  if (into_clause(query)) throw SqlError(SqlState::feature_not_supported, "COPY (SELECT INTO) is not supported");
  copy->query = reader.query(query);
  copy->table = reader.relation_name(take(node.relation));
  copy->columns = reader.names(take(node.attlist));
  copy->options = reader.options(take(node.options));
  for (const Option& option : copy->options) {
    if (option.kind == Option::star || option.text == "default") {
      reader.check_words(Addition::in_copy_options, option.location);
      break;
    }
  }
  copy->where = reader.expression(take(node.whereClause));
  return copy;
}

}  // namespace

const CopyStatement* read_copy(Node node, Reader& reader) {
  return node.is<pg::CopyStmt>() ? reader.read(node, read_copy_fields) : nullptr;
}

}  // namespace pgwisp::syntax
