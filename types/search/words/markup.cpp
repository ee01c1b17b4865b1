#include "runtime/interrupts.h"
#include "types/search/words/word_parser.h"

// XML's tags, comments and entities.
namespace pgwisp::text_search {
namespace {

bool begins_name(const Characters& text, std::size_t at) {
  return text.is(at, Characters::ascii_letter) || text.is_one_of(at, ":_");
}

std::size_t end_of_name(const Characters& text, std::size_t at) {
  return text.skip(at, Characters::alphanumeric, ":_.-");
}

}  // namespace

WordParser::Found WordParser::entity() const {
  std::size_t begin = start_ + 1;
  std::size_t end = begin;
  if (begins_name(text_, begin)) {
    end = end_of_name(text_, begin);
  } else if (text_[begin] == '#') {
    const bool is_hexadecimal = text_.is_one_of(begin + 1, "xX");
    begin += is_hexadecimal ? 2 : 1;
    end = text_.skip(begin, Characters::digit, is_hexadecimal ? "abcdefABCDEF" : "");
  }
  return end > begin && text_[end] == ';' ? Found{TokenType::entity, end + 1} : Found{};
}

WordParser::Found WordParser::tag() {
  const std::string_view rest = text_.text().substr(start_);
  if (rest.starts_with("<!--")) return comment(start_ + 4);
  if (rest.starts_with("<!D") || rest.starts_with("<!d") || rest.starts_with("<?x")) return attributes(start_ + 3);
  const bool closes = rest.starts_with("</");
  const std::size_t begin = start_ + (closes ? 2 : 1);
  if (closes ? !text_.is(begin, Characters::ascii_letter) : !begins_name(text_, begin)) return {};
  const std::size_t end = end_of_name(text_, begin);
  if (text_[end] == '/') return text_[end + 1] == '>' ? Found{TokenType::tag, end + 2} : Found{};
  if (text_[end] != '>' && !text_.is(end, Characters::space)) return {};
  const std::string_view name = text_.text().substr(begin, end - begin);
  if (ascii::equal_ignoring_case(name, "script") || ascii::equal_ignoring_case(name, "style")) ignores_text_ = !closes;
  return attributes(end);
}

WordParser::Found WordParser::attributes(std::size_t at) {
  for (;; ++at) {
    at = text_.skip(at, Characters::ascii_alphanumeric | Characters::space, "=-_#/:.&?%~");
    if (text_[at] == '>') return {TokenType::tag, at + 1};
    if (!text_.is_one_of(at, "'\"")) return {};
    const char quote = text_[at++];
    for (; text_[at] != quote; at += text_[at] == '\\' ? 2 : 1) {
      check_interrupts();
      if (at >= text_.size()) return {};
    }
  }
}

WordParser::Found WordParser::comment(std::size_t at) {
  constexpr std::string_view closing = "-->";
  const std::size_t end = has_comment_end_ ? text_.text().find(closing, at) : std::string_view::npos;
  has_comment_end_ = end != std::string_view::npos;
  return has_comment_end_ ? Found{TokenType::tag, end + closing.size()} : Found{};
}

}  // namespace pgwisp::text_search
