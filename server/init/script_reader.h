#pragma once

#include <optional>
#include <string_view>

namespace pgwisp {
class Encoding;
}

namespace pgwisp::server {

/// Cuts a script where psql would: into statements, backslash commands and the data of COPY FROM STDIN.
/// What it returns are views into the script.
class ScriptReader {
 public:
  /// What earlier statements have set, and that changes where a string ends.
  struct Dialect {
    const Encoding* encoding = nullptr;
    bool standard_strings = true;
  };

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
  void skip_character(const Dialect& dialect);
  void skip_blanks_and_comments();
  /// Returns whether the comment has an end.
  bool skip_block_comment();
  void skip_quoted(const Dialect& dialect, bool has_escapes);
  void skip_dollar_quoted();
  std::string_view take_word(const Dialect& dialect);
  /// Moves past one token, and gives it if it is a word or punctuation.
  std::string_view take_token(const Dialect& dialect);

  std::string_view script_;
  std::size_t at_ = 0;
  /// COPY data that has been taken from below a line with more statements on it.
  std::size_t taken_begin_ = std::string_view::npos;
  std::size_t taken_end_ = 0;
};

}  // namespace pgwisp::server
