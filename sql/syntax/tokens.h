#pragma once

#include <string_view>

/// A rough split of SQL text, for what must be known before or beside the grammar.
namespace pgwisp::tokens {

bool starts_word(char c);
bool starts_escape_string(std::string_view text);
/// The length of the word, number, quoted text or comment that a text begins with; otherwise 1.
std::size_t first_length(std::string_view text);

}  // namespace pgwisp::tokens
