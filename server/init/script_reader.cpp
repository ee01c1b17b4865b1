#include "server/init/script_reader.h"

#include <algorithm>
#include <utility>

#include "base/ascii.h"
#include "conversion/encoding.h"

namespace pgwisp::server {
namespace {

constexpr std::size_t nowhere = std::string_view::npos;
constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";

bool starts_word(char c) { return ascii::is_letter(c) || c == '_' || (c & 0x80) != 0; }

/// Tracks the brackets inside which a semicolon ends no statement: parentheses, and a routine's BEGIN ATOMIC.
class Nesting {
 public:
  bool is_open() const { return parentheses_ > 0 || blocks_ > 0; }

  void see(std::string_view token) {
    const auto is = [&](std::string_view word) { return ascii::equal_ignoring_case(token, word); };
    if (token == "(") ++parentheses_;
    if (token == ")" && parentheses_ > 0) --parentheses_;
    if (parentheses_ == 0 && (blocks_ > 0 ? is("case") : follows_begin_ && is("atomic"))) ++blocks_;
    if (parentheses_ == 0 && blocks_ > 0 && is("end")) --blocks_;
    follows_begin_ = is("begin");
  }

 private:
  int parentheses_ = 0;
  int blocks_ = 0;
  bool follows_begin_ = false;
};

}  // namespace

std::optional<std::string_view> ScriptReader::next(const Dialect& dialect) {
  skip_blanks_and_comments();
  while (looking_at(byte_order_mark)) {  // files that were joined have one each
    at_ += byte_order_mark.size();
    skip_blanks_and_comments();
  }
  if (at_ == script_.size()) return std::nullopt;
  const std::size_t start = at_;
  if (looking_at("\\")) {
    at_ = line_end(at_);
    return ascii::trim(script_.substr(start, at_ - start));
  }
  for (Nesting nesting; at_ < script_.size(); skip_blanks_and_comments()) {
    const std::string_view token = take_token(dialect);
    if (token == ";" && !nesting.is_open()) break;
    nesting.see(token);
  }
  return script_.substr(start, at_ - start);
}

std::string_view ScriptReader::take_copy_data() {
  if (taken_begin_ == nowhere) taken_begin_ = taken_end_ = line_end(at_);
  const std::size_t start = taken_end_;
  while (taken_end_ < script_.size()) {
    const std::size_t line_start = std::exchange(taken_end_, line_end(taken_end_));
    const std::string_view line = script_.substr(line_start, taken_end_ - line_start);
    if (line.starts_with("\\.") && ascii::trim(line).size() == 2) return script_.substr(start, line_start - start);
  }
  return script_.substr(start);
}

std::size_t ScriptReader::line_of(const char* byte) const {
  std::size_t line = 1;
  const auto offset = static_cast<std::size_t>(byte - script_.data());
  for (std::size_t end = line_end(0); end <= offset && end < script_.size(); end = line_end(end)) ++line;
  return line;
}

std::size_t ScriptReader::line_end(std::size_t from) const {
  const auto* end = std::find_if(script_.begin() + from, script_.end(), [](char c) { return c == '\n' || c == '\r'; });
  const std::string_view rest(end, script_.end());
  return script_.size() - rest.size() + (rest.starts_with("\r\n") ? 2 : !rest.empty());
}

void ScriptReader::skip_character(const Dialect& dialect) {
  // In SJIS and its like, the second byte of a character can be a backslash.
  const bool has_ascii_trail = dialect.encoding != nullptr && !dialect.encoding->is_server_encoding();
  const bool is_lead = has_ascii_trail && dialect.encoding->complete_size(script_.substr(at_, 1)) == 0;
  at_ = std::min(at_ + 1 + is_lead, script_.size());
}

void ScriptReader::skip_blanks_and_comments() {
  while (at_ < script_.size()) {
    if (at_ >= taken_begin_) {
      at_ = std::max(at_, taken_end_);
      taken_begin_ = nowhere;
    } else if (ascii::is_space(script_[at_])) {
      ++at_;
    } else if (looking_at("--")) {
      at_ = line_end(at_);
    } else if (const std::size_t start = at_; !looking_at("/*") || !skip_block_comment()) {
      at_ = start;  // a comment without an end goes to the server, to be refused
      return;
    }
  }
}

bool ScriptReader::skip_block_comment() {
  for (int depth = 0; at_ < script_.size();) {
    const int change = looking_at("/*") - looking_at("*/");
    at_ += change == 0 ? 1 : 2;
    depth += change;
    if (depth == 0) return true;
  }
  return false;
}

void ScriptReader::skip_quoted(const Dialect& dialect, bool has_escapes) {
  const char quote = script_[at_++];
  while (at_ < script_.size()) {
    const char c = script_[at_];
    skip_character(dialect);
    const bool is_doubled = c == quote && looking_at({&quote, 1});
    if (c == quote && !is_doubled) return;
    if (is_doubled || (c == '\\' && has_escapes)) skip_character(dialect);
  }
}

void ScriptReader::skip_dollar_quoted() {
  const std::size_t start = at_++;
  if (at_ < script_.size() && ascii::is_digit(script_[at_])) return;
  while (at_ < script_.size() && (starts_word(script_[at_]) || ascii::is_digit(script_[at_]))) ++at_;
  if (!looking_at("$")) return;
  const std::string_view tag = script_.substr(start, ++at_ - start);
  const std::size_t end = script_.find(tag, at_);
  at_ = end == nowhere ? script_.size() : end + tag.size();
}

std::string_view ScriptReader::take_word(const Dialect& dialect) {
  const std::size_t start = at_;
  while (at_ < script_.size() && (starts_word(script_[at_]) || ascii::is_digit(script_[at_]) || script_[at_] == '$')) {
    skip_character(dialect);
  }
  return script_.substr(start, at_ - start);
}

std::string_view ScriptReader::take_token(const Dialect& dialect) {
  if (looking_at("E'") || looking_at("e'")) {
    ++at_;
    skip_quoted(dialect, true);
  } else if (looking_at("'") || looking_at("\"")) {
    skip_quoted(dialect, looking_at("'") && !dialect.standard_strings);
  } else if (looking_at("$")) {
    skip_dollar_quoted();
  } else if (looking_at("/*")) {
    skip_block_comment();
  } else {
    return starts_word(script_[at_]) ? take_word(dialect) : script_.substr(at_++, 1);
  }
  return {};
}

}  // namespace pgwisp::server
