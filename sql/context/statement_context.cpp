#include "sql/context/statement_context.h"

#include "base/sql_error.h"

namespace pgwisp {

void StatementContext::warn(SqlState state, std::string message) {
  notice({.severity = Severity::warning, .state = state, .message = std::move(message)});
}

}  // namespace pgwisp
