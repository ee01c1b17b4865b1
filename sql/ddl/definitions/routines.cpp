#include "sql/ddl/statements.h"

namespace pgwisp::ddl {

void run(const ast::CreateRoutine&, Command&) { throw not_supported("CREATE FUNCTION"); }

void run(const ast::AlterRoutine&, Command&) { throw not_supported("ALTER FUNCTION"); }

}  // namespace pgwisp::ddl
