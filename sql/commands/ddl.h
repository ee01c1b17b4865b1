#pragma once

#include <span>
#include <string>

#include "types/type.h"

namespace pgwisp {

class RunContext;
class StatementContext;
class Variables;
namespace syntax {
struct DdlStatement;
}

/// Runs a statement that defines, changes or drops objects, and returns its command tag. It checks
/// `require_writable` itself. The parameters are for the query of CREATE TABLE AS.
std::string execute_ddl(const syntax::DdlStatement& statement, RunContext& context,
                        std::span<const Oid> parameter_types = {}, std::span<const Datum> parameters = {},
                        Variables* variables = nullptr);

/// Carries out ON COMMIT of temporary tables. Call it before a commit, after the deferred checks, if
/// `Connection::has_commit_actions` is set.
void run_commit_actions(StatementContext& context);

/// For DISCARD TEMP, and for a last transaction of a session whose `Connection::has_temporary_objects` is set.
void drop_temporary_objects(StatementContext& context);

/// Call it in a transaction, before the session's first statement.
void fire_login_triggers(StatementContext& context);
/// For VACUUM FULL: gives the table and its indexes another `relfilenode`.
void show_table_rewrite(StatementContext& context, Oid table);

}  // namespace pgwisp
