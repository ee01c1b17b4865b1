#pragma once

#include "sql/commands/command.h"

/// What VACUUM, ANALYZE, CLUSTER, REINDEX and REFRESH share.
namespace pgwisp::ddl {

/// Whether the user has MAINTAIN on the table, or on the table of the index; or owns it, in a version without that.
bool may_maintain(const catalog::Transaction& catalog, const Relation& relation);
/// Raises 42501.
void require_right_to_maintain(const catalog::Transaction& catalog, const Relation& relation);
/// The same for all that a schema or a database holds.
void require_right_to_maintain_all(const catalog::Transaction& catalog, const Object& holder);
/// As `Command::open_owned`.
const Relation& open_maintained(Command& command, const syntax::QualifiedName& name, LockMode mode);
/// Does work that may run the functions of a table's owner. From PostgreSQL 17 on, they find only the system's names.
void with_safe_search_path(StatementContext& context, const std::function<void()>& work);

}  // namespace pgwisp::ddl
