#pragma once

#include <string_view>

namespace pgwisp {

class StatementContext;

/// Raises 22P06 if a string in the text has a backslash before a quote, and `backslash_quote` forbids that.
void check_backslash_quotes(std::string_view text, StatementContext& session);

}  // namespace pgwisp
