#pragma once

#include <string_view>

#include "types/extension.h"
#include "types/sql_value.h"
#include "types/text/collation.h"

namespace pgwisp {
class TextCursor;
}

namespace pgwisp::ltree {

/// An ltree is held as its text. Its bytes give the labels' order, once a dot is taken to sort before a hyphen.
using Path = BytesOf<extension_type_oid(36)>;
using Lquery = BytesOf<extension_type_oid(38)>;
using Ltxtquery = BytesOf<extension_type_oid(40)>;
inline constexpr Oid path_array_oid = Path::type_oid + 1;
inline constexpr Oid lquery_array_oid = Lquery::type_oid + 1;

inline constexpr std::size_t max_levels = 65535;
/// Of a word of an ltxtquery, in bytes.
inline constexpr std::size_t max_word_size = 255;

/// What says which characters make a label, and what their other case is.
Alphabet label_alphabet(CallContext& context);
/// The characters of a label that the text starts with, if any.
std::string_view take_label_characters(TextCursor& text, Alphabet alphabet);
/// The same for a label that must be there, in the `whole` text of a type. Raises 42601 or 42622.
std::string_view take_label(TextCursor& text, std::string_view whole, std::string_view type, Alphabet alphabet);
[[noreturn]] void raise_syntax_error(const TextCursor& text, std::string_view whole, std::string_view type);

Path parse_path(std::string_view text, Alphabet alphabet);
std::size_t level_count(std::string_view path);
/// Every path is its own ancestor.
bool is_ancestor(std::string_view ancestor, std::string_view path);

/// Takes what is before the next separator, and that too, off the front.
inline std::string_view take_until(std::string_view& rest, char separator = '.') {
  const std::string_view taken = rest.substr(0, rest.find(separator));
  rest.remove_prefix(std::min(rest.size(), taken.size() + 1));
  return taken;
}

/// Raises an error unless the array is a list with no NULLs.
void require_list(Datum array);

extern const Module path_module;
extern const Module match_module;
extern const Module index_module;

}  // namespace pgwisp::ltree
