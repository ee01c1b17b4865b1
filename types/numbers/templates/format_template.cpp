#include "types/numbers/templates/format_template.h"

#include "base/sql_error.h"

namespace pgwisp {

std::vector<std::string_view> take_template_literal(TextCursor& text) {
  if (text.take("\\\"")) return {"\""};
  if (!text.take('"')) return {text.take_character()};
  std::vector<std::string_view> characters;
  while (!text.at_end() && !text.take('"')) {
    if (text.rest().size() > 1) text.take('\\');
    characters.push_back(text.take_character());
  }
  return characters;
}

std::string_view ordinal_suffix(std::string_view digits, bool upper_case) {
  if (digits.empty() || !ascii::is_digit(digits.back()))
    throw SqlError(SqlState::invalid_text_representation, "\"{}\" is not a number", digits);
  const bool is_teen = digits.size() > 1 && digits[digits.size() - 2] == '1';
  const std::size_t last = is_teen || digits.back() > '3' ? 0 : digits.back() - '0';
  return std::string_view(upper_case ? "THSTNDRD" : "thstndrd").substr(last * 2, 2);
}

std::string roman_numeral(int number) {
  constexpr std::pair<int, std::string_view> symbols[] = {{1000, "M"}, {900, "CM"}, {500, "D"}, {400, "CD"}, {100, "C"},
                                                          {90, "XC"},  {50, "L"},   {40, "XL"}, {10, "X"},   {9, "IX"},
                                                          {5, "V"},    {4, "IV"},   {1, "I"}};
  std::string numeral;
  for (const auto& [value, symbol] : symbols) {
    for (; number >= value; number -= value) numeral += symbol;
  }
  return numeral;
}

void check_template_size(std::string_view text) {
  constexpr std::size_t limit = 100'000;
  if (text.size() > limit)
    throw SqlError(SqlState::program_limit_exceeded, "format template is longer than {} bytes", limit);
}

}  // namespace pgwisp
