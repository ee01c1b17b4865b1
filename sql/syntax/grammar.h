#pragma once

#include <memory>
#include <string_view>

#include "sql/syntax/node.h"
#include "sql/syntax/parser.h"

namespace pgwisp::syntax {

/// Runs libpg_query on a text that is followed by a NUL, and gives its errors a SQLSTATE and a byte offset.
std::unique_ptr<NodeTree> run_grammar(std::string_view text, ParseOptions options);

}  // namespace pgwisp::syntax
