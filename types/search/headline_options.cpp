#include "types/search/headline_options.h"

#include <algorithm>
#include <limits>
#include <vector>

#include "base/arena.h"
#include "base/ascii.h"
#include "base/sql_error.h"
#include "runtime/interrupts.h"
#include "types/value_io.h"

namespace pgwisp::text_search {
namespace {

class OptionReader {
 public:
  explicit OptionReader(std::string_view text) : text_(text), rest_(text) {}

  std::vector<std::pair<std::string, std::string>> read_all() {
    std::vector<std::pair<std::string, std::string>> options;
    for (skip(" \t\n\v\f\r,"); !rest_.empty(); skip(" \t\n\v\f\r,")) {
      check_interrupts();
      std::string name = rest_.starts_with('"') ? read_quoted() : read_word('=');
      skip(spaces);
      if (!rest_.starts_with('=')) throw malformed();
      rest_.remove_prefix(1);
      skip(spaces);
      if (rest_.empty()) throw malformed();
      if (rest_.starts_with("E'")) rest_.remove_prefix(1);
      options.emplace_back(std::move(name), rest_[0] == '"' || rest_[0] == '\'' ? read_quoted() : read_word(','));
    }
    return options;
  }

 private:
  static constexpr std::string_view spaces = " \t\n\v\f\r";

  SqlError malformed() const { return {SqlState::syntax_error, "invalid parameter list format: \"{}\"", text_}; }
  void skip(std::string_view ignored) { rest_.remove_prefix(std::min(rest_.find_first_not_of(ignored), rest_.size())); }

  /// Its first character can be anything.
  std::string read_word(char ender) {
    std::size_t size = 1;
    while (size < rest_.size() && rest_[size] != ender && !ascii::is_space(rest_[size])) ++size;
    return std::string(std::exchange(rest_, rest_.substr(size)).substr(0, size));
  }

  std::string read_quoted() {
    const char quote = rest_[0];
    std::string value;
    for (rest_.remove_prefix(1); !rest_.empty(); rest_.remove_prefix(1)) {
      const char next = rest_[0];
      if (rest_.substr(1).starts_with(next) && (next == quote || (next == '\\' && quote == '\''))) {
        rest_.remove_prefix(1);
      } else if (next == quote) {
        rest_.remove_prefix(1);
        return value;
      }
      value += next;
    }
    throw malformed();
  }

  std::string_view text_;
  std::string_view rest_;
};

constexpr std::pair<std::string_view, std::int64_t HeadlineOptions::*> number_options[] = {
    {"MaxWords", &HeadlineOptions::max_words},
    {"MinWords", &HeadlineOptions::min_words},
    {"ShortWord", &HeadlineOptions::short_word},
    {"MaxFragments", &HeadlineOptions::max_fragments}};
constexpr std::pair<std::string_view, std::string HeadlineOptions::*> text_options[] = {
    {"StartSel", &HeadlineOptions::start_mark},
    {"StopSel", &HeadlineOptions::stop_mark},
    {"FragmentDelimiter", &HeadlineOptions::fragment_delimiter}};

void set_option(HeadlineOptions& options, std::string_view name, const std::string& value, CallContext& context) {
  for (const auto& [known, member] : number_options) {
    if (!ascii::equal_ignoring_case(name, known)) continue;
    Arena arena;
    options.*member = ValueIo(context, arena, oid::int4).input(value).integer();
    return;
  }
  for (const auto& [known, member] : text_options) {
    if (!ascii::equal_ignoring_case(name, known)) continue;
    if (value.size() > std::numeric_limits<std::int16_t>::max())
      throw SqlError(SqlState::invalid_parameter_value, "value for \"{}\" is too long", known);
    options.*member = value;
    return;
  }
  if (!ascii::equal_ignoring_case(name, "HighlightAll"))
    throw SqlError(SqlState::invalid_parameter_value, "unrecognized headline parameter: \"{}\"", name);
  constexpr std::string_view affirmatives[] = {"1", "on", "true", "t", "y", "yes"};
  options.highlights_all = std::ranges::count(affirmatives, ascii::to_lower(value)) != 0;
}

}  // namespace

HeadlineOptions HeadlineOptions::parse(std::string_view text, CallContext& context) {
  HeadlineOptions options;
  for (const auto& [name, value] : OptionReader(text).read_all()) set_option(options, name, value, context);
  const auto require = [&](bool holds, std::string_view rule) {
    if (!holds && !options.highlights_all) throw SqlError(SqlState::invalid_parameter_value, "{}", rule);
  };
  require(options.min_words < options.max_words, "MinWords should be less than MaxWords");
  require(options.min_words > 0, "MinWords should be positive");
  require(options.short_word >= 0, "ShortWord should be >= 0");
  require(options.max_fragments >= 0, "MaxFragments should be >= 0");
  return options;
}

}  // namespace pgwisp::text_search
