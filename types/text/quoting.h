#pragma once

#include <string>
#include <string_view>

namespace pgwisp {

/// The longest name, in bytes.
inline constexpr std::size_t max_name_size = 63;

/// As `catcode` of `pg_get_keywords`.
enum class KeywordCategory : char {
  unreserved = 'U',
  column_name = 'C',
  type_or_function_name = 'T',
  reserved = 'R',
};

/// Of a word in lower case; one that is no keyword counts as unreserved.
KeywordCategory keyword_category(std::string_view word);

/// The name as it must be written in SQL: in double quotes unless it is plain lower case and not reserved.
std::string quote_identifier(std::string_view name);
/// `schema.name`, each quoted as needed.
std::string quote_qualified(std::string_view schema, std::string_view name);
/// The text in single quotes, as an E string if it has a backslash.
std::string quote_literal(std::string_view text);

}  // namespace pgwisp
