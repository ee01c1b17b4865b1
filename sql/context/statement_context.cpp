#include "sql/context/statement_context.h"

#include "base/sql_error.h"

namespace pgwisp {

void StatementContext::warn(SqlState state, std::string message) {
  notice({.severity = Severity::warning, .state = state, .message = std::move(message)});
}

void StatementContext::require_unrestricted(std::string_view action) const {
  if (restrictions_ > 0)
    throw SqlError(SqlState::insufficient_privilege, "cannot {} within security-restricted operation", action);
}

}  // namespace pgwisp
