#pragma once

#include <optional>
#include <string_view>

#include "sql/syntax/scanner.h"

namespace pgwisp::server {

/// Cuts a script where psql would: into statements, backslash commands and the data of COPY FROM STDIN.
/// What it returns are views into the script.
class ScriptReader {
 public:
  /// What earlier statements have set, and that changes where a string ends.
  using Dialect = syntax::Dialect;

  explicit ScriptReader(std::string_view script) : script_(script) {}

  /// A statement with its semicolon, or a backslash command to the end of its line; none at the end.
  std::optional<std::string_view> next(const Dialect& dialect);
  /// The lines that follow the last statement's, up to the line `\.`, which is skipped.
  std::string_view take_copy_data();
  /// The line, from 1, on which a byte of the script lies.
  std::size_t line_of(const char* byte) const;

 private:
  bool looking_at(std::string_view text) const { return script_.substr(at_).starts_with(text); }
  std::size_t line_end(std::size_t from) const;
  void skip_blanks_and_comments();

  std::string_view script_;
  std::size_t at_ = 0;
  /// COPY data that has been taken from below a line with more statements on it.
  std::size_t taken_begin_ = std::string_view::npos;
  std::size_t taken_end_ = 0;
  /// The start and the number of the line that was last asked for, from which a later one is counted.
  mutable std::size_t counted_start_ = 0;
  mutable std::size_t counted_line_ = 1;
};

}  // namespace pgwisp::server
