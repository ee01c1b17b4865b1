#include "server/init/script_reader.h"

#include <algorithm>
#include <utility>

#include "base/ascii.h"

namespace pgwisp::server {
namespace {

constexpr std::size_t nowhere = std::string_view::npos;
constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";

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
    const std::string_view token = syntax::token_at(script_, at_, dialect).in(script_);
    at_ += token.size();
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
  const auto offset = static_cast<std::size_t>(byte - script_.data());
  if (offset < counted_start_) {
    counted_start_ = 0;
    counted_line_ = 1;
  }
  for (std::size_t end = line_end(counted_start_); end <= offset && end < script_.size(); end = line_end(end)) {
    counted_start_ = end;
    ++counted_line_;
  }
  return counted_line_;
}

std::size_t ScriptReader::line_end(std::size_t from) const {
  const auto* end = std::find_if(script_.begin() + from, script_.end(), [](char c) { return c == '\n' || c == '\r'; });
  const std::string_view rest(end, script_.end());
  return script_.size() - rest.size() + (rest.starts_with("\r\n") ? 2 : !rest.empty());
}

void ScriptReader::skip_blanks_and_comments() {
  while (at_ < script_.size()) {
    if (at_ >= taken_begin_) {
      at_ = std::max(at_, taken_end_);
      taken_begin_ = nowhere;
      continue;
    }
    // A comment without an end is no gap: it goes to the server, to be refused.
    const bool may_be_gap = ascii::is_space(script_[at_]) || looking_at("--") || looking_at("/*");
    const syntax::Token token = may_be_gap ? syntax::token_at(script_, at_) : syntax::Token();
    if (!token.is_gap()) return;
    at_ = token.end;
  }
}

}  // namespace pgwisp::server
