#include "base/memory_budget.h"
#include "base/sql_error.h"
#include "conversion/utf8.h"
#include "types/containers/array.h"
#include "types/define_comparisons.h"
#include "types/text/changes.h"
#include "types/text/collation.h"
#include "types/text/later_names.h"
#include "types/text/padded_char.h"
#include "types/text/regex/borrowed_regex.h"
#include "types/text/strings.h"

// The match operators and the regexp_ functions.
namespace pgwisp {
namespace {

using regex::Extent;
using regex::Regex;

struct Flags {
  regex::Options options;
  bool global = false;

  Flags(std::string_view letters) {
    for (; !letters.empty(); letters.remove_prefix(1)) {
      global |= letters.front() == 'g';
      // As a function's flag, though not inside a pattern, PostgreSQL's 'e' has the effect of 'b'.
      if (letters.front() == 'g' || options.apply(letters.front() == 'e' ? 'b' : letters.front())) continue;
      throw SqlError(SqlState::invalid_parameter_value, "invalid regular expression option: \"{}\"",
                     letters.substr(0, utf8::character_size(letters.front())));
    }
  }

  const Flags& not_global(std::string_view function) const {
    if (!global) return *this;
    throw SqlError(SqlState::invalid_parameter_value, "{}() does not support the \"global\" option", function);
  }
};

/// The call site's latest pattern, which is compiled again only when it changes.
Regex& compiled(CallFrame& frame, std::string_view pattern, const Flags& flags) {
  require_deterministic(frame.collation(), "regular expressions");
  regex::Options options = flags.options;
  options.alphabet = alphabet_of(frame.collation());
  return frame.cache<regex::BorrowedRegex>().get(pattern, options);
}

/// The text argument at `index`, or an empty one if this overload has none.
std::string_view text_at(CallFrame& frame, std::size_t index) {
  return index < frame.arity() ? frame[index].bytes() : std::string_view();
}

/// The integer argument at `index`, which is also its default if this overload has none.
std::int32_t at_least(std::int32_t lowest, CallFrame& frame, std::size_t index, std::string_view name) {
  const auto value = static_cast<std::int32_t>(index < frame.arity() ? frame[index].integer() : lowest);
  if (value >= lowest) return value;
  throw SqlError(SqlState::invalid_parameter_value, "invalid value for parameter \"{}\": {}", name, value);
}

/// The successive matches in a subject.
class Matches {
 public:
  Matches(Regex& regex, std::string_view subject, bool wants_groups, std::int32_t start = 1)
      : regex_(regex), subject_(subject), wants_groups_(wants_groups), from_(utf8::offset_of(subject, start - 1)) {
    regex.set_subject(subject);
    if (from_ == subject.size() && utf8::length(subject) + 1 < static_cast<std::size_t>(start)) stop();
  }

  bool advance() {
    if (from_ > subject_.size() || !regex_.find(from_, wants_groups_)) return false;
    from_ = whole().end;
    if (whole().size() == 0) from_ += from_ < subject_.size() ? utf8::character_size(subject_[from_]) : 1;
    return true;
  }
  bool advance(std::int32_t count) {
    while (count > 0 && advance()) --count;
    return count == 0;
  }
  void stop() { from_ = subject_.size() + 1; }

  Extent whole() const { return *regex_.group(0); }
  /// With no groups in the pattern, group 1 is the whole match.
  std::optional<Extent> part(std::size_t number) const {
    return regex_.group(number == 1 && regex_.group_count() == 0 ? 0 : number);
  }
  std::optional<Text> text(std::optional<Extent> extent) const {
    return extent ? std::optional<Text>(subject_.substr(extent->begin, extent->size())) : std::nullopt;
  }
  std::optional<Text> group(std::size_t number) const { return text(regex_.group(number)); }

  TextArray parts(Arena& arena) const {
    const std::span<Datum> texts = arena.make_array<Datum>(std::max<std::size_t>(regex_.group_count(), 1));
    for (std::size_t index = 0; index < texts.size(); ++index) {
      texts[index] = SqlValue<std::optional<Text>>::to_datum(text(part(index + 1)));
    }
    return make_array(arena, ElementType::builtin(oid::text), texts);
  }

 private:
  Regex& regex_;
  std::string_view subject_;
  bool wants_groups_;
  std::size_t from_;
};

template <Oid Type, bool IgnoresCase, bool Wanted>
bool matches_operator(CallFrame& frame, DatumOf<Type> subject, Text pattern) {
  Regex& regex = compiled(frame, pattern, std::string_view(IgnoresCase ? "i" : ""));
  return regex.occurs_in(PaddedChar::from(subject.datum).padded(frame.arena())) == Wanted;
}

bool regexp_like(CallFrame& frame, Text subject, Text pattern) {
  return compiled(frame, pattern, Flags(text_at(frame, 2)).not_global("regexp_like")).occurs_in(subject);
}

std::optional<Text> substring(CallFrame& frame, Text subject, Text pattern) {
  Matches matches(compiled(frame, pattern, std::string_view()), subject, true);
  return matches.advance() ? matches.text(matches.part(1)) : std::nullopt;
}

std::optional<TextArray> regexp_match(CallFrame& frame, Text subject, Text pattern) {
  Matches matches(compiled(frame, pattern, Flags(text_at(frame, 2)).not_global("regexp_match")), subject, true);
  return matches.advance() ? std::optional(matches.parts(frame.arena())) : std::nullopt;
}

struct MatchRows {
  Matches matches;
  bool global;

  std::optional<TextArray> next(Arena& arena) {
    if (!matches.advance()) return std::nullopt;
    if (!global) matches.stop();
    return matches.parts(arena);
  }
};

MatchRows regexp_matches(CallFrame& frame, Text subject, Text pattern) {
  const Flags flags(text_at(frame, 2));
  return {{compiled(frame, pattern, flags), subject, true}, flags.global};
}

std::int32_t regexp_count(CallFrame& frame, Text subject, Text pattern) {
  const std::int32_t start = at_least(1, frame, 2, "start");
  Matches matches(compiled(frame, pattern, Flags(text_at(frame, 3)).not_global("regexp_count")), subject, false, start);
  std::int32_t count = 0;
  while (matches.advance()) ++count;
  return count;
}

/// The part that `(subject, pattern, start, n, ..., flags, subexpr)` selects.
std::optional<Extent> select_part(CallFrame& frame, std::size_t flags_index, std::string_view function) {
  const std::int32_t start = at_least(1, frame, 2, "start");
  const std::int32_t count = at_least(1, frame, 3, "n");
  const std::int32_t part = at_least(0, frame, flags_index + 1, "subexpr");
  Regex& regex = compiled(frame, frame[1].bytes(), Flags(text_at(frame, flags_index)).not_global(function));
  Matches matches(regex, frame[0].bytes(), part > 0, start);
  return matches.advance(count) ? matches.part(part) : std::nullopt;
}

std::int32_t regexp_instr(CallFrame& frame, Text subject, Text) {
  const std::int32_t end_option = at_least(0, frame, 4, "endoption");
  if (end_option > 1) {
    throw SqlError(SqlState::invalid_parameter_value, "invalid value for parameter \"endoption\": {}", end_option);
  }
  const std::optional<Extent> part = select_part(frame, 5, "regexp_instr");
  return part ? utf8::length(subject.substr(0, end_option == 1 ? part->end : part->begin)) + 1 : 0;
}

std::optional<Text> regexp_substr(CallFrame& frame, Text subject, Text) {
  const std::optional<Extent> part = select_part(frame, 4, "regexp_substr");
  return part ? std::optional<Text>(subject.substr(part->begin, part->size())) : std::nullopt;
}

void append_replacement(Buffer& out, std::string_view replacement, const Matches& matches) {
  for (std::size_t index = 0; index < replacement.size(); ++index) {
    const char next = replacement[index] == '\\' && index + 1 < replacement.size() ? replacement[index + 1] : ' ';
    if (next == '&' || (next >= '1' && next <= '9')) {
      out.append(matches.group(next == '&' ? 0 : next - '0').value_or(Text()));
      ++index;
    } else {
      out.append(replacement[index]);
      if (next == '\\') ++index;
    }
  }
}

/// Replaces the `number`th match, or every one if that is 0.
Text replace_matches(CallFrame& frame, const Flags& flags, std::int32_t start, std::int32_t number) {
  const std::string_view subject = frame[0].bytes();
  const std::string_view replacement = frame[2].bytes();
  Matches matches(compiled(frame, frame[1].bytes(), flags), subject, replacement.find('\\') != std::string_view::npos,
                  start);
  Buffer out;
  std::size_t done = 0;
  while (matches.advance(std::max(number, 1))) {
    out.append(subject.substr(done, matches.whole().begin - done));
    append_replacement(out, replacement, matches);
    check_value_size(out.size());
    done = matches.whole().end;
    if (number > 0) break;
  }
  return concatenate(frame.arena(), {out.view(), subject.substr(done)});
}

Text regexp_replace(CallFrame& frame, Text, Text) {
  const Flags flags(text_at(frame, 3));
  return replace_matches(frame, flags, 1, flags.global ? 0 : 1);
}

Text regexp_replace_from(CallFrame& frame, Text, Text) {
  const std::int32_t start = at_least(1, frame, 3, "start");
  const std::int32_t number = frame.arity() > 4 ? at_least(0, frame, 4, "n") : 1;
  return replace_matches(frame, text_at(frame, 5), start, number);
}

/// The texts between matches. An empty match does not cut at either end, or right after another match.
struct Pieces {
  Matches matches;
  std::string_view subject;
  std::size_t done = 0;
  bool finished = false;

  std::optional<Text> next(Arena&) {
    if (finished) return std::nullopt;
    while (matches.advance()) {
      const Extent cut = matches.whole();
      if (cut.begin < subject.size() && cut.end > done)
        return matches.text({{std::exchange(done, cut.end), cut.begin}});
    }
    finished = true;
    return subject.substr(done);
  }
};

Pieces split(CallFrame& frame, std::string_view function) {
  Regex& regex = compiled(frame, frame[1].bytes(), Flags(text_at(frame, 2)).not_global(function));
  return {{regex, frame[0].bytes(), false}, frame[0].bytes()};
}

Pieces regexp_split_to_table(CallFrame& frame, Text, Text) { return split(frame, "regexp_split_to_table"); }

TextArray regexp_split_to_array(CallFrame& frame, Text, Text) {
  Pieces pieces = split(frame, "regexp_split_to_array");
  ArrayBuilder array;
  while (const std::optional<Text> piece = pieces.next(frame.arena())) array.add(piece->to_datum());
  return array.finish(frame.arena(), ElementType::builtin(oid::text));
}

/// `Function` with more parameters, which it reads from the frame.
template <auto Function, class... Rest>
auto with_rest(CallFrame& frame, Text subject, Text pattern, Rest...) {
  return Function(frame, subject, pattern);
}

template <auto Function, class... Rest>
constexpr Builtin overload(std::string_view name) {
  return function<with_rest<Function, Rest...>>(name);
}

template <FixedName Prefix, Oid Type>
constexpr std::array<Builtin, 4> match_operators() {
  return {function<matches_operator<Type, false, true>>(joined_name<Prefix, "regexeq">)
              .as_operator("~")
              .known_as(Intrinsic::regex_match),
          function<matches_operator<Type, false, false>>(joined_name<Prefix, "regexne">).as_operator("!~"),
          function<matches_operator<Type, true, true>>(joined_name<Prefix, "icregexeq">).as_operator("~*"),
          function<matches_operator<Type, true, false>>(joined_name<Prefix, "icregexne">).as_operator("!~*")};
}

using Int = std::int32_t;

template <class... Overloads>
constexpr auto named(std::string_view names, const Overloads&... overloads) {
  return named_since(changes::named_regexp_functions, names, overloads...);
}

constexpr auto functions = builtins(
    match_operators<"text", oid::text>(), match_operators<"name", oid::name>(),
    match_operators<"bpchar", oid::bpchar>(), function<substring>("substring"),
    named("string,pattern,flags", overload<regexp_like>("regexp_like"), overload<regexp_like, Text>("regexp_like"),
          overload<regexp_match>("regexp_match"), overload<regexp_match, Text>("regexp_match"),
          set_function<regexp_matches>("regexp_matches"),
          set_function<with_rest<regexp_matches, Text>>("regexp_matches"),
          set_function<regexp_split_to_table>("regexp_split_to_table"),
          set_function<with_rest<regexp_split_to_table, Text>>("regexp_split_to_table"),
          overload<regexp_split_to_array>("regexp_split_to_array"),
          overload<regexp_split_to_array, Text>("regexp_split_to_array")),
    named("string,pattern,start,flags", overload<regexp_count>("regexp_count"),
          overload<regexp_count, Int>("regexp_count"), overload<regexp_count, Int, Text>("regexp_count")),
    named("string,pattern,start,N,endoption,flags,subexpr", overload<regexp_instr>("regexp_instr"),
          overload<regexp_instr, Int>("regexp_instr"), overload<regexp_instr, Int, Int>("regexp_instr"),
          overload<regexp_instr, Int, Int, Int>("regexp_instr"),
          overload<regexp_instr, Int, Int, Int, Text>("regexp_instr"),
          overload<regexp_instr, Int, Int, Int, Text, Int>("regexp_instr")),
    named("string,pattern,start,N,flags,subexpr", overload<regexp_substr>("regexp_substr"),
          overload<regexp_substr, Int>("regexp_substr"), overload<regexp_substr, Int, Int>("regexp_substr"),
          overload<regexp_substr, Int, Int, Text>("regexp_substr"),
          overload<regexp_substr, Int, Int, Text, Int>("regexp_substr")),
    named("string,pattern,replacement,flags", overload<regexp_replace, Text>("regexp_replace"),
          overload<regexp_replace, Text, Text>("regexp_replace")),
    named("string,pattern,replacement,start,N,flags", overload<regexp_replace_from, Text, Int>("regexp_replace"),
          overload<regexp_replace_from, Text, Int, Int>("regexp_replace"),
          overload<regexp_replace_from, Text, Int, Int, Text>("regexp_replace")));

}  // namespace

extern constinit const Module regex_module{.functions = functions};

}  // namespace pgwisp
