#include "runtime/interrupts.h"
#include "types/search/words/word_parser.h"

// Hosts, URLs, email addresses and paths.
namespace pgwisp::text_search {

/// Runs of ASCII letters and digits, with one dot, hyphen or underscore between them.
struct WordParser::Labels {
  std::size_t end;
  /// Of the longest host among them, which ends in a dot and two or more letters, and perhaps a port; 0 if none does.
  std::size_t host_end = 0;
};

WordParser::Labels WordParser::read_labels(std::size_t start) const {
  Labels labels{text_.skip(start, Characters::ascii_alphanumeric)};
  while (text_.is_one_of(labels.end, ".-_") && text_.is(labels.end + 1, Characters::ascii_alphanumeric)) {
    check_interrupts();
    const std::size_t separator = labels.end;
    const std::size_t letters_end = text_.skip(separator + 1, Characters::ascii_letter);
    labels.end = text_.skip(letters_end, Characters::ascii_alphanumeric);
    if (text_[separator] == '.' && letters_end == labels.end && labels.end > separator + 2)
      labels.host_end = labels.end;
  }
  if (labels.host_end == labels.end && text_[labels.end] == ':' && text_.is(labels.end + 1, Characters::digit))
    labels.host_end = text_.skip(labels.end + 1, Characters::digit);
  return labels;
}

WordParser::Found WordParser::address() {
  if (start_ < no_address_before_) return {};
  const Labels labels = read_labels(start_);
  if (const Found found = email(labels.end)) return found;
  if (labels.host_end == 0) {
    no_address_before_ = labels.end;
    return {};
  }
  if (text_[labels.host_end] != '/' || !text_.is(labels.host_end + 1, Characters::in_url))
    return {TokenType::host, labels.host_end};
  end_of_url_host_ = labels.host_end;
  return {TokenType::url, text_.skip(labels.host_end, Characters::in_url)};
}

WordParser::Found WordParser::email(std::size_t at_sign) const {
  const std::size_t end = text_[at_sign] == '@' ? end_of_host(at_sign + 1) : 0;
  return end != 0 ? Found{TokenType::email, end} : Found{};
}

/// 0 unless the token that would begin there is a host, rather than a number or another email address.
std::size_t WordParser::end_of_host(std::size_t start) const {
  check_stack_depth();
  if (!text_.is(start, Characters::ascii_alphanumeric)) return 0;
  if (text_.is(start, Characters::digit) && exponent(text_.skip(start, Characters::digit))) return 0;
  const Labels labels = read_labels(start);
  return labels.host_end != 0 && !email(labels.end) ? labels.host_end : 0;
}

WordParser::PathState WordParser::step_in_path(PathState state, std::size_t at) const {
  using enum PathState;
  const auto in_name = [&](std::size_t where) {
    return text_.is(where, Characters::ascii_alphanumeric) || text_[where] == '_';
  };
  if (in_name(at)) return state == leading_dot || state == after_two_dots ? failed : name;
  switch (text_[at]) {
    case '/': return state == after_slash ? failed : after_slash;
    case '-': return state == name ? name : failed;
    case '~': return state == after_slash ? after_tilde : failed;
    case '.':
      if (state == name) return in_name(at + 1) ? name : failed;
      if (state == after_slash) return after_dot;
      return state == leading_dot || state == after_dot ? after_two_dots : failed;
    default: return failed;
  }
}

WordParser::Found WordParser::path(std::size_t at, PathState state) {
  if (state == PathState::after_slash && at < no_path_before_) return {};
  Found found;
  for (; state != PathState::failed; state = step_in_path(state, at++)) {
    check_interrupts();
    const bool ends_dots = at == text_.size() || text_[at] == '/' || text_.is(at, Characters::space);
    if (state == PathState::name || (state == PathState::after_two_dots && ends_dots)) found = {TokenType::file, at};
  }
  if (!found) no_path_before_ = at;
  return found;
}

WordParser::Found WordParser::path_after_word(std::size_t at) {
  if (text_[at] == '/') return path(at + 1, PathState::after_slash);
  return text_[at] == '.' && step_in_path(PathState::name, at) == PathState::name ? path(at + 1, PathState::name)
                                                                                  : Found{};
}

}  // namespace pgwisp::text_search
