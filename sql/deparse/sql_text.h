#pragma once

#include <string>
#include <string_view>

namespace pgwisp::deparse {

/// SQL text that is being laid out in lines, indented as PostgreSQL does it.
class SqlText {
 public:
  /// The depth that each query adds, and the smaller one of joins and of CASE.
  static constexpr int step = 8;
  static constexpr int half_step = 4;

  /// Without `has_lines`, all stays on one line.
  explicit SqlText(bool has_lines) : has_lines_(has_lines) {}

  SqlText& operator<<(std::string_view text) {
    text_ += text;
    return *this;
  }

  /// Starts a line at `offset` from the present depth.
  SqlText& line(int offset = 0);
  /// Starts the line of a clause, whose keyword hangs `offset` inside the query's left edge.
  SqlText& clause(int offset) { return line(offset - step); }
  /// Starts a line, or writes a blank where there are none.
  SqlText& line_or_blank() { return has_lines_ ? line() : *this << " "; }

  /// Lays out the item of a list that has been written from `start` on, after one blank: it moves to a line of its own
  /// if it passes the column `wrap` or if that is `forced`. Returns whether it takes several lines.
  bool wrap_item(std::size_t start, bool may_move, bool forced, int wrap);

  bool has_lines() const { return has_lines_; }
  std::size_t size() const { return text_.size(); }
  std::string take() { return std::move(text_); }

  int depth = 0;

 private:
  void trim_blanks();

  std::string text_;
  bool has_lines_;
};

/// The text in single quotes, with no E prefix.
std::string string_literal(std::string_view text, bool doubles_backslashes = false);

}  // namespace pgwisp::deparse
