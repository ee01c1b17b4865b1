#include "sql/deparse/sql_text.h"

#include <algorithm>

#include "base/memory_budget.h"

namespace pgwisp::deparse {

void SqlText::trim_blanks() { text_.erase(text_.find_last_not_of(' ') + 1); }

SqlText& SqlText::line(int offset) {
  if (!has_lines_) return *this;
  check_value_size(text_.size());
  trim_blanks();
  // Deep nesting is compressed and then wraps round, so that the text grows linearly.
  constexpr int limit = 40;
  const int outdent = offset < 0 ? step : 0;
  const int level = std::max(depth - outdent, 0);
  const int blanks = level < limit ? level : (limit + (level - limit) / half_step) % limit;
  text_ += '\n';
  text_.append(blanks + offset + outdent, ' ');
  return *this;
}

bool SqlText::wrap_item(std::size_t start, bool may_move, bool forced, int wrap) {
  if (!has_lines_) return false;
  // An item that begins with a line break has put it in place of the blank that ended the separator.
  if (text_[start - 1] == '\n') return text_.find('\n', start) != std::string::npos;
  const std::string item = text_.substr(start);
  const std::size_t line_start = text_.rfind('\n', start - 1) + 1;
  if (may_move && wrap >= 0 && (forced || text_.size() - line_start > static_cast<std::size_t>(wrap))) {
    text_.erase(start);
    clause(half_step) << item;
  }
  return item.find('\n') != std::string::npos;
}

std::string string_literal(std::string_view text, bool doubles_backslashes) {
  std::string literal = "'";
  for (const char character : text) {
    literal.append(character == '\'' || (character == '\\' && doubles_backslashes) ? 2 : 1, character);
  }
  return literal + "'";
}

}  // namespace pgwisp::deparse
