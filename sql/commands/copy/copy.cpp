#include "sql/commands/copy/copy.h"

#include "base/sql_error.h"
#include "catalog/transaction.h"
#include "sql/commands/copy/directions.h"
#include "sql/context/statement_context.h"
#include "storage/locks/lock_tag.h"

namespace pgwisp {

const catalog::Relation& open_copied_table(const syntax::CopyStatement& statement, StatementContext& context) {
  const syntax::RelationName& name = statement.table;
  return context.catalog().open_relation(
      {name.database, name.schema, name.name},
      statement.is_from ? storage::LockMode::row_exclusive : storage::LockMode::access_share);
}

std::uint64_t execute_copy(const syntax::CopyStatement& statement, StatementContext& context) {
  if (statement.endpoint != syntax::CopyStatement::client) {
    throw not_supported(fmt::format("COPY {} a {} on the server", statement.is_from ? "from" : "to",
                                    statement.endpoint == syntax::CopyStatement::file ? "file" : "program"))
        .hint(R"(Use psql's \copy, or COPY {} with your driver.)", statement.is_from ? "FROM STDIN" : "TO STDOUT");
  }
  return statement.is_from ? copy_from_client(statement, context) : copy_to_client(statement, context);
}

}  // namespace pgwisp
