#include "server/init/script.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <map>
#include <stdexcept>

#include "base/ascii.h"
#include "base/text_cursor.h"

namespace pgwisp::server {
namespace {

enum class Annotation : std::uint8_t { none, up, up_unwrapped, down, unwrapped, boundary, substitution, unknown };

/// The words of a line comment, in lower case and with one blank between them.
std::string comment_words(std::string_view comment) {
  std::string words;
  for (TextCursor cursor(ascii::trim(comment.substr(2))); !cursor.at_end();) {
    words += ascii::to_lower(cursor.take_while([](char c) { return !ascii::is_space(c); }));
    if (!cursor.take_while(ascii::is_space).empty()) words += ' ';
  }
  return words;
}

Annotation annotation_of(std::string_view comment) {
  using enum Annotation;
  constexpr std::pair<std::string_view, Annotation> known[] = {{"+goose up", up},
                                                               {"+goose down", down},
                                                               {"+goose no transaction", unwrapped},
                                                               {"+goose statementbegin", boundary},
                                                               {"+goose statementend", boundary},
                                                               {"+goose envsub on", substitution},
                                                               {"+goose envsub off", none},
                                                               {"no-transaction", unwrapped},
                                                               {"> statement-breakpoint", boundary}};
  const std::string words = comment_words(comment);
  for (const auto& [text, annotation] : known) {
    if (words == text) return annotation;
  }
  // Options may follow those of dbmate.
  const std::string_view first = std::string_view(words).substr(0, words.find(' '));
  if (first == "migrate:up") return words.find(" transaction:false") != words.npos ? up_unwrapped : up;
  if (first == "migrate:down") return down;
  return first == "+goose" ? unknown : none;
}

/// Most scripts have none, and need not be scanned.
bool may_have_annotations(std::string_view text) {
  return std::ranges::any_of(std::array{"+goose", "migrate:", "no-transaction", "statement-breakpoint"},
                             [&](const char* mark) { return text.find(mark) != text.npos; });
}

/// The ends of the backslash commands and of COPY's data, by their starts.
std::map<std::size_t, std::size_t> parts_without_sql(std::string_view text) {
  std::map<std::size_t, std::size_t> parts;
  ScriptReader reader(text);
  while (std::optional<std::string_view> piece = reader.next({})) {
    if (is_followed_by_data(*piece)) {
      piece = reader.take_copy_data();
    } else if (!piece->starts_with('\\')) {
      continue;
    }
    const auto start = static_cast<std::size_t>(piece->data() - text.data());
    if (!piece->empty()) parts.emplace(start, start + piece->size());
  }
  return parts;
}

bool starts_line(std::string_view text, std::size_t at) {
  const std::size_t before = text.substr(0, at).find_last_not_of(" \t");
  return before == text.npos || text[before] == '\n' || text[before] == '\r';
}

void blank_out(std::string& text, std::size_t start, std::size_t end) {
  std::replace_if(text.data() + start, text.data() + end, [](char c) { return c != '\n' && c != '\r'; }, ' ');
}

}  // namespace

Script::Script(std::string name, std::string text, Wrapping wrapping)
    : name_(std::move(name)), text_(std::move(text)), sections_{{0, wrapping}} {
  if (const std::size_t zero = text_.find('\0'); zero != text_.npos)
    throw std::runtime_error(fmt::format("{}: a script cannot hold a zero byte", place_of(&text_[zero])));
  if (may_have_annotations(text_)) apply_annotations();
}

std::string Script::place_of(const char* byte, std::size_t further) const {
  return fmt::format("{}:{}", name_, reader_.line_of(byte) + further);
}

void Script::apply_annotations() {
  if (text_.starts_with("\xEF\xBB\xBF")) blank_out(text_, 0, 3);
  const std::map<std::size_t, std::size_t> parts = parts_without_sql(text_);
  bool is_down = false;
  bool is_unwrapped = false;
  for (syntax::Token token; token.end < text_.size();) {
    const auto next_part = parts.lower_bound(token.end);
    const std::size_t end = next_part != parts.end() ? next_part->first : text_.size();
    token = end == token.end ? syntax::Token{.start = end, .end = next_part->second}
                             : syntax::token_at(std::string_view(text_).substr(0, end), token.end);
    Annotation annotation =
        token.kind == syntax::Token::line_comment ? annotation_of(token.in(text_)) : Annotation::none;
    if (annotation != Annotation::none && annotation != Annotation::boundary && !starts_line(text_, token.start))
      annotation = Annotation::none;
    const auto fail = [&](std::string_view message) {
      throw std::runtime_error(fmt::format("{}: {}", place_of(&text_[token.start]), message));
    };
    if (annotation == Annotation::unknown && sections_.size() > 1) fail("goose has no such annotation");
    if (annotation == Annotation::substitution && !is_down)
      fail("pgwisp does not support ENVSUB; run goose itself, from --init-program");
    if (annotation == Annotation::up || annotation == Annotation::up_unwrapped) {
      sections_.push_back({token.start, annotation == Annotation::up ? Wrapping::always : Wrapping::none});
      is_down = false;
    }
    is_unwrapped = is_unwrapped || annotation == Annotation::unwrapped;
    if (is_down || annotation != Annotation::none) blank_out(text_, token.start, token.end);
    if (!is_down && annotation != Annotation::none && annotation != Annotation::unwrapped) text_[token.start] = ';';
    is_down = is_down || annotation == Annotation::down;
  }
  for (Section& section : sections_) section.wrapping = is_unwrapped ? Wrapping::none : section.wrapping;
}

bool begins_with(std::string_view statement, std::string_view start) {
  syntax::Scanner own(statement);
  syntax::Scanner wanted(start);
  for (syntax::Token token = wanted.next_significant(); token.kind != syntax::Token::end_of_text;
       token = wanted.next_significant()) {
    if (!ascii::equal_ignoring_case(own.next_significant().in(statement), token.in(start))) return false;
  }
  return true;
}

bool is_followed_by_data(std::string_view statement) {
  if (!begins_with(statement, "COPY")) return false;
  syntax::Scanner scanner(statement);
  for (syntax::Token token = scanner.next(); token.kind != syntax::Token::end_of_text; token = scanner.next()) {
    if (token.kind == syntax::Token::word && begins_with(statement.substr(token.start), "FROM stdin")) return true;
  }
  return false;
}

}  // namespace pgwisp::server
