#pragma once

#include <optional>
#include <vector>

#include "base/sql_state.h"

namespace pgwisp::plpgsql {

/// The codes of the errors with this name, of which a few have two. Raises 42704 if there is none.
std::vector<SqlState> conditions_named(std::string_view name);
/// Nothing unless the text is five digits or capitals.
std::optional<SqlState> condition_with_code(std::string_view code);
/// Whether an entry of a handler's conditions takes the error.
bool is_caught_by(SqlState error, SqlState condition);

}  // namespace pgwisp::plpgsql
