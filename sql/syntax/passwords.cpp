#include "sql/syntax/passwords.h"

#include <algorithm>

#include "sql/syntax/scanner.h"

namespace pgwisp::syntax {
namespace {

constexpr std::string_view hidden_mark = "[hidden]";
constexpr std::string_view password_word = "password";
/// Bodies inside bodies. Past this depth, one that has the word is hidden whole.
constexpr int deepest_body = 4;

bool is_one_of(std::string_view word, std::initializer_list<std::string_view> words) {
  return std::ranges::any_of(words, [&](std::string_view each) { return ascii::equal_ignoring_case(word, each); });
}

/// Where the password of a connection string begins, in either form.
std::size_t connection_password(std::string_view lower) {
  if (const std::size_t scheme = std::min(lower.find("postgres://"), lower.find("postgresql://"));
      scheme != std::string_view::npos) {
    const std::size_t colon = lower.find(':', lower.find("//", scheme));
    if (const std::size_t at = lower.rfind('@'); at != std::string_view::npos && colon < at) return colon + 1;
  }
  const std::size_t word = lower.find(password_word);
  if (word == std::string_view::npos) return word;
  const std::size_t sign = lower.find_first_not_of(' ', word + password_word.size());
  const auto has = [&](std::string_view key) { return lower.find(key) != std::string_view::npos; };
  const bool is_set = byte_at(lower, sign) == '=' && (has("host") || has("dbname") || has("user=") || has("postgres"));
  return is_set ? sign + 1 : std::string_view::npos;
}

/// Adds a string to `shown`. False if it is a piece of a command, whose password may be anywhere after it.
bool add_string(std::string_view written, std::string& shown) {
  const std::string lower = ascii::to_lower(written);
  if (const std::size_t secret = connection_password(lower); secret != std::string_view::npos) {
    shown.append(written.substr(0, secret)).append(hidden_mark).push_back('\'');
    return true;
  }
  const std::size_t word = lower.find(password_word);
  const std::size_t next =
      word == std::string::npos ? word : lower.find_first_not_of(" \t\r\n", word + password_word.size());
  const bool is_command = next != std::string::npos &&
                          std::string_view("'%\\$").find(lower[next]) != std::string::npos &&
                          may_set_password(written.substr(1));
  shown.append(is_command ? written.substr(0, next) : written);
  return !is_command;
}

/// False if the rest of the whole text must be hidden.
bool add_without_passwords(std::string_view text, int depth, std::string& shown) {
  bool follows_word = false;
  bool is_command_begun = false;
  Scanner scanner(text);
  for (Token token = scanner.next(); token.kind != Token::end_of_text; token = scanner.next()) {
    const std::string_view written = token.in(text);
    const bool has_word = token.is_string() && ascii::to_lower(written).find(password_word) != std::string::npos;
    if (token.is_string() && (follows_word || (has_word && depth == deepest_body))) {
      if (token.kind != Token::continuation) shown += hidden_mark;
      continue;
    }
    if (token.kind == Token::dollar_string) {
      const std::string_view tag = written.substr(0, written.find('$', 1) + 1);
      const std::string_view closing = token.is_unterminated ? "" : tag;
      const std::string_view body = written.substr(tag.size(), written.size() - tag.size() - closing.size());
      shown += tag;
      if (depth < deepest_body && !add_without_passwords(body, depth + 1, shown)) return false;
      shown.append(depth < deepest_body ? "" : body).append(closing);
    } else if (token.is_string()) {
      if (!add_string(written, shown) || (has_word && is_command_begun)) return false;
      is_command_begun = is_command_begun || may_set_password(written.substr(1));
    } else {
      shown += written;
    }
    if (written == ";") is_command_begun = false;
    // The prefixes of a string, and the placeholder of a format, leave the word in force.
    const bool is_between = token.is_gap() || (follows_word && is_one_of(written, {"u", "&", "n"}));
    if (follows_word && depth > 0 && written == "%") return false;
    if (!is_between) follows_word = is_one_of(written, {password_word, "\"password\"", "sslpassword"});
  }
  return !(follows_word && depth > 0 && may_set_password(text));
}

}  // namespace

std::string without_passwords(std::string_view text) {
  std::string shown;
  if (!add_without_passwords(text, 0, shown)) shown += hidden_mark;
  return shown;
}

bool may_set_password(std::string_view text) {
  const std::string lower = ascii::to_lower(text);
  std::string_view previous;
  for (std::size_t at = 0; at < lower.size();) {
    const std::size_t end = word_end(lower, at);
    const std::string_view word = std::string_view(lower).substr(at, end - at);
    at = end + (word.empty() ? 1 : 0);
    if (word.empty()) continue;
    if (is_one_of(previous, {"create", "alter"}) && is_one_of(word, {"role", "user", "group"})) return true;
    previous = word;
  }
  return false;
}

}  // namespace pgwisp::syntax
