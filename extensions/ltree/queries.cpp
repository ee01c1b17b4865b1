#include "extensions/ltree/queries.h"

#include "base/arena.h"
#include "base/buffer.h"
#include "base/memory_budget.h"
#include "base/sql_error.h"
#include "base/text_cursor.h"
#include "conversion/utf8.h"
#include "runtime/interrupts.h"
#include "types/boolean_query.h"
#include "types/json/versioned_text.h"
#include "types/text/regex/character_set.h"

namespace pgwisp::ltree {
namespace {

/// Reads the signs after a label, and appends the pattern.
void finish_pattern(TextCursor& text, std::string_view label, Buffer& out) {
  unsigned flags = 0;
  for (const char sign : text.take_while([](char c) { return LabelPattern::signs.find(c) != std::string_view::npos; }))
    flags |= 1U << LabelPattern::signs.find(sign);
  out.append(static_cast<char>(flags));
  out.append(label);
}

void write_pattern(Buffer& out, std::string_view bytes) {
  const LabelPattern pattern(bytes);
  out.append(pattern.text);
  for (std::size_t place = 0; place < LabelPattern::signs.size(); ++place) {
    if ((pattern.flags >> place & 1) != 0) out.append(LabelPattern::signs[place]);
  }
}

class LqueryParser {
 public:
  LqueryParser(std::string_view text, Alphabet alphabet, Buffer& out)
      : whole_(text), text_(text), alphabet_(alphabet), out_(out) {}

  void parse() {
    if (const std::size_t count = level_count(whole_); count > max_levels) {
      throw SqlError(SqlState::program_limit_exceeded, "number of lquery items ({}) exceeds the maximum allowed ({})",
                     count, max_levels);
    }
    do parse_level();
    while (text_.take('.'));
    if (!text_.at_end()) fail();
  }

 private:
  [[noreturn]] void fail() const { raise_syntax_error(text_, whole_, "lquery"); }

  void parse_level() {
    Level::Header header{.patterns_size = 0, .least = 0, .most = max_levels, .is_negated = 0, .is_counted = 0};
    const std::size_t start = out_.size();
    out_.append(sizeof header, 0);
    if (!text_.take('*')) {
      header.least = header.most = 1;
      header.is_negated = static_cast<std::uint16_t>(text_.take('!'));
      parse_pattern();
      while (text_.take('|')) {
        out_.append('|');
        parse_pattern();
      }
    }
    if (text_.take('{')) parse_counts(header);
    header.patterns_size = out_.size() - start - sizeof header;
    store(out_.data() + start, header);
  }

  void parse_pattern() {
    finish_pattern(text_, take_label(text_, whole_, "lquery", alphabet_), out_);
    check_value_size(out_.size());
  }

  void parse_counts(Level::Header& header) {
    const std::optional<std::uint32_t> least = take_count();
    const bool is_range = text_.take(',');
    if (!least && !is_range) fail();
    header.is_counted = 1;
    header.least = least.value_or(0);
    header.most = is_range ? take_count().value_or(max_levels) : header.least;
    if (header.least > header.most)
      throw SqlError(SqlState::syntax_error, "lquery syntax error")
          .detail("The count {} is above {}.", header.least, header.most);
    if (!text_.take('}')) fail();
  }

  std::optional<std::uint32_t> take_count() {
    if (!ascii::is_digit(text_.peek())) return std::nullopt;
    const auto count = static_cast<std::uint32_t>(text_.take_integer<std::int32_t>().value_or(0));
    if (count > max_levels)
      throw SqlError(SqlState::program_limit_exceeded, "lquery syntax error")
          .detail("A count may be {} at most.", max_levels);
    return count;
  }

  const std::string_view whole_;
  TextCursor text_;
  const Alphabet alphabet_;
  Buffer& out_;
};

Datum input_lquery(std::string_view text, const Io& io) {
  Buffer levels;
  LqueryParser(text, label_alphabet(io.context), levels).parse();
  return Datum::of_bytes(io.arena.copy(levels.view()));
}

std::string counts_text(const Level::Header& header) {
  if (header.least == header.most) return fmt::format("{{{}}}", header.least);
  return fmt::format("{{{},{}}}", header.least == 0 ? "" : std::to_string(header.least),
                     header.most == max_levels ? "" : std::to_string(header.most));
}

void output_lquery(Buffer& out, Datum query, const Io&) {
  for (std::string_view rest = query.bytes(); !rest.empty();) {
    const auto [header, patterns] = Level::take(rest);
    if (header.is_negated != 0) out.append('!');
    if (patterns.empty()) out.append('*');
    for (std::string_view left = patterns; !left.empty();) {
      check_interrupts();
      write_pattern(out, take_until(left, '|'));
      if (!left.empty()) out.append('|');
    }
    if (patterns.empty() ? header.least != 0 || header.most != max_levels : header.is_counted != 0)
      out.append(counts_text(header));
    if (!rest.empty()) out.append('.');
  }
}

Datum input_ltxtquery(std::string_view text, const Io& io) {
  const auto read_word = [alphabet = label_alphabet(io.context)](TextCursor& cursor, Buffer& out) {
    const std::string_view word = take_label_characters(cursor, alphabet);
    if (word.empty()) throw SqlError(SqlState::syntax_error, "operand syntax error");
    finish_pattern(cursor, word, out);
    if (!take_label_characters(cursor, alphabet).empty())
      throw SqlError(SqlState::syntax_error, "modifiers syntax error");
    if (word.size() > max_word_size) throw SqlError(SqlState::invalid_parameter_value, "operand is too long");
  };
  return BooleanQuery::parse(io.arena, text,
                             {.read_operand = read_word,
                              .skips_white_space = true,
                              .most_waiting = 32,
                              .too_many_waiting = SqlState::internal_error});
}

void output_ltxtquery(Buffer& out, Datum query, const Io&) { BooleanQuery(query).write(out, write_pattern); }

bool is_same_word(std::string_view wanted, std::string_view word, std::uint8_t flags, Alphabet alphabet) {
  if ((flags & LabelPattern::any_case) == 0)
    return (flags & LabelPattern::prefix) != 0 ? word.starts_with(wanted) : word == wanted;
  const char* cursor = word.data();
  const char* const end = cursor + word.size();
  for (const char* other = wanted.data(); other != wanted.data() + wanted.size();) {
    if (cursor == end || regex::to_lower(utf8::next(cursor), alphabet) != regex::to_lower(utf8::next(other), alphabet))
      return false;
  }
  return cursor == end || (flags & LabelPattern::prefix) != 0;
}

}  // namespace

bool LabelPattern::matches(std::string_view label, Alphabet alphabet) const {
  check_interrupts();
  if ((flags & by_words) == 0) return is_same_word(text, label, flags, alphabet);
  for (std::string_view all_wanted = text; !all_wanted.empty();) {
    const std::string_view wanted = take_until(all_wanted, '_');
    bool is_found = wanted.empty();
    for (std::string_view words = label; !is_found && !words.empty();)
      is_found = is_same_word(wanted, take_until(words, '_'), flags, alphabet);
    if (!is_found) return false;
  }
  return true;
}

Level Level::take(std::string_view& rest) {
  const auto header = load<Header>(rest.data());
  const Level level{header, rest.substr(sizeof header, header.patterns_size)};
  rest.remove_prefix(sizeof header + header.patterns_size);
  return level;
}

bool Level::matches(std::string_view label, Alphabet alphabet) const {
  bool is_found = patterns.empty();
  for (std::string_view rest = patterns; !is_found && !rest.empty();)
    is_found = take_pattern(rest).matches(label, alphabet);
  return is_found != (header.is_negated != 0);
}

constinit const TypeOps lquery_ops{.representation = Lquery::type_oid,
                                   .input = input_lquery,
                                   .output = output_lquery,
                                   .receive = receive_versioned_text,
                                   .send = send_versioned_text};
constinit const TypeOps ltxtquery_ops{.representation = Ltxtquery::type_oid,
                                      .input = input_ltxtquery,
                                      .output = output_ltxtquery,
                                      .receive = receive_versioned_text,
                                      .send = send_versioned_text};

}  // namespace pgwisp::ltree
