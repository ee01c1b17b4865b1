#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "base/sql_error.h"
#include "sql/syntax/parser.h"

namespace pgwisp::syntax {

/// What one pass over a text finds before libpg_query sees it.
struct Screening {
  /// Not counting commas.
  std::size_t token_count = 0;
  /// Unless it has no comments, the text with blanks in their place. The library takes a comment for a token when it
  /// looks ahead, as in `NOT /**/ IN`, and between the pieces of a string.
  std::string without_comments;
  /// For the first token that the version refuses, and the library might take.
  std::optional<SqlError> refusal;
};

/// Gives up once it has counted more than `max_tokens`.
Screening screen(std::string_view text, ParseOptions options, std::size_t max_tokens);

}  // namespace pgwisp::syntax
