#pragma once

#include "base/sql_error.h"

namespace pgwisp {
class StatementContext;
}

/// The `plpgsql.*` settings.
namespace pgwisp::plpgsql {

/// Whether `plpgsql.extra_errors` or `plpgsql.extra_warnings` names the check.
bool is_checked(std::string_view check, StatementContext& context);
/// Raises the error, sends it as a warning or does nothing, as those two settings say.
void report_check(std::string_view check, SqlError finding, StatementContext& context);

}  // namespace pgwisp::plpgsql
