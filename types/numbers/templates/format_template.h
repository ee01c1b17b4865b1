#pragma once

#include <string>
#include <vector>

#include "base/text_cursor.h"
#include "types/call_frame.h"

/// What the templates of to_char and its inverses have in common, for numbers and for times.
namespace pgwisp {

/// Takes a quoted run, or else one character, and returns its characters without their escapes.
std::vector<std::string_view> take_template_literal(TextCursor& text);
/// "st", "nd", "rd" or "th" for a number's digits; raises 22P02 if they end in something else.
std::string_view ordinal_suffix(std::string_view digits, bool upper_case);
/// Of a number from 1 to 3999.
std::string roman_numeral(int number);
/// Raises 54000 for a template so long that its parsed form would be a burden.
void check_template_size(std::string_view text);

/// The parsed form of a function's template argument. It takes the frame's cache, and may borrow from its text.
template <class Template>
const Template& template_argument(CallFrame& frame, std::string_view text) {
  auto& [source, parsed] = frame.cache<std::pair<std::string, std::optional<Template>>>();
  if (!parsed || source != text) {
    check_template_size(text);
    parsed.reset();
    source = text;
    parsed.emplace(source);
  }
  return *parsed;
}

}  // namespace pgwisp
