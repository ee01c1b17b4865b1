#include <algorithm>

#include "base/buffer.h"
#include "base/gradual_copy.h"
#include "base/memory_budget.h"
#include "base/sql_error.h"
#include "conversion/utf8.h"
#include "runtime/interrupts.h"
#include "types/define.h"
#include "types/text/changes.h"
#include "types/text/collated_search.h"
#include "types/text/collation.h"
#include "types/text/padded_char.h"
#include "types/text/strings.h"

// Measuring, cutting, searching and rewriting text.
namespace pgwisp {
namespace {

constexpr std::size_t not_found = std::string_view::npos;

std::int32_t length(Text text) { return utf8::length(text); }
std::int32_t octet_length(Text text) { return text.size(); }

std::int32_t bit_length(Text text) {
  if (text.size() >= 1U << 28) throw SqlError(SqlState::numeric_value_out_of_range, "integer out of range");
  return text.size() * 8;
}

Text join(Arena& arena, Text left, Text right) { return concatenate(arena, {left, right}); }

std::string_view take(std::string_view text, std::size_t count) {
  return count >= text.size() ? text : text.substr(0, utf8::offset_of(text, count));
}
std::string_view drop(std::string_view text, std::size_t count) { return text.substr(take(text, count).size()); }
std::string_view first_character(std::string_view text) { return text.substr(0, utf8::character_size(text.front())); }

std::string_view last_character(std::string_view text) {
  return text.substr(utf8::truncate(text, text.size() - 1).size());
}

Text substring(Text text, std::int32_t start, std::int32_t count) {
  const Window window = Window::of(start, count);
  return take(drop(text, window.offset), window.count);
}
Text substring_from(Text text, std::int32_t start) { return drop(text, Window::from(start).offset); }

std::size_t all_but(std::string_view text, std::int64_t count) {
  return std::max<std::int64_t>(static_cast<std::int64_t>(utf8::length(text)) - count, 0);
}
Text left(Text text, std::int32_t count) {
  return take(text, count >= 0 ? count : all_but(text, -std::int64_t{count}));
}
Text right(Text text, std::int32_t count) {
  return drop(text, count >= 0 ? all_but(text, count) : -std::int64_t{count});
}

Text overlay(Arena& arena, Text text, Text inserted, std::int32_t start, std::int32_t count) {
  const Window window = Window::replaced(start, count);
  return concatenate(arena, {take(text, window.offset), inserted, drop(text, window.end())});
}
Text overlay_whole(Arena& arena, Text text, Text inserted, std::int32_t start) {
  return overlay(arena, text, inserted, start, length(inserted));
}

std::int32_t position(CallFrame& frame, Text text, Text needle) {
  if (needle.empty()) return 1;
  if (text.size() < needle.size() && !changes::nondeterministic_searches.apply()) return 0;
  require_searchable(frame.collation(), "substring searches");
  const std::size_t found = find_text(text, needle, 0, frame.collation()).offset;
  return found == not_found ? 0 : utf8::length(text.substr(0, found)) + 1;
}

bool starts_with(CallFrame& frame, Text text, Text prefix) {
  require_deterministic(frame.collation(), "substring searches");
  return text.starts_with(prefix);
}

/// The offset of a character in a set of them, which may be long.
std::size_t find_character(std::string_view set, std::string_view character) {
  check_interrupts(1 + set.size() / 256);
  return character.size() == 1 ? set.find(character.front()) : find_bytes(set, character);
}

template <bool Leading, bool Trailing>
Text trim(Text text, Text unwanted) {
  while (Leading && !text.empty() && find_character(unwanted, first_character(text)) != not_found) {
    text.remove_prefix(first_character(text).size());
  }
  while (Trailing && !text.empty() && find_character(unwanted, last_character(text)) != not_found) {
    text.remove_suffix(last_character(text).size());
  }
  return text;
}

template <bool Leading, bool Trailing>
Text trim_blanks(Text text) {
  if (Leading) text.remove_prefix(std::min(text.find_first_not_of(' '), text.size()));
  return Trailing ? PaddedChar::of(text).trimmed : text.view();
}

Text repeat(Arena& arena, Text text, std::int32_t count) {
  if (count <= 0 || text.empty()) return {};
  const std::size_t size = text.size() * count;
  check_value_size(size);
  char* const bytes = arena.allocate(size);
  for (std::size_t done = text.copy(bytes, text.size()); done < size; done *= 2) {
    copy_gradually({bytes, std::min(done, size - done)}, bytes + done);
  }
  return {bytes, size};
}

template <bool OnLeft>
Text pad(Arena& arena, Text text, std::int32_t width, Text filler) {
  const std::int64_t missing = std::int64_t{width} - length(text);
  if (missing <= 0 || filler.empty()) return take(text, std::max(width, 0));
  check_value_size(std::size_t{utf8::max_character_size} * width);
  const std::int32_t filler_length = length(filler);
  const Text whole = repeat(arena, filler, missing / filler_length);
  const std::string_view rest = take(filler, missing % filler_length);
  return OnLeft ? concatenate(arena, {whole, rest, text}) : concatenate(arena, {text, whole, rest});
}

template <bool OnLeft>
Text pad_with_blanks(Arena& arena, Text text, std::int32_t width) {
  return pad<OnLeft>(arena, text, width, {" ", 1});
}

Text reverse(Arena& arena, Text text) {
  const std::size_t size = text.size();
  char* const bytes = arena.allocate(size);
  while (!text.empty()) {
    const std::string_view character = first_character(text);
    text.remove_prefix(character.size());
    character.copy(bytes + text.size(), character.size());
  }
  return {bytes, size};
}

Text replace(CallFrame& frame, Text text, Text from, Text to) {
  if (text.empty() || from.empty()) return text;
  require_searchable(frame.collation(), "substring searches");
  Buffer replaced;
  std::size_t done = 0;
  for (;;) {
    const auto [found, size] = find_text(text, from, done, frame.collation());
    if (found == not_found) break;
    check_interrupts();
    check_value_size(replaced.size() + (found - done) + to.size());
    replaced.append(text.substr(done, found - done));
    replaced.append(to);
    done = found + size;
  }
  return done == 0 ? text.view() : concatenate(frame.arena(), {replaced.view(), text.substr(done)});
}

Text translate(Arena& arena, Text text, Text from, Text to) {
  Buffer translated;
  while (!text.empty()) {
    const std::string_view character = first_character(text);
    const std::size_t found = find_character(from, character);
    translated.append(found == not_found ? character : take(drop(to, utf8::length(from.substr(0, found))), 1));
    text.remove_prefix(character.size());
  }
  return concatenate(arena, {translated.view()});
}

template <LetterCase Target>
Text change_case(CallFrame& frame, Text text) {
  return map_case(frame.arena(), text, Target, frame.collation());
}

constexpr auto functions = builtins(
    function<length>("length"), function<length>("char_length"), function<length>("character_length"),
    function<length>("textlen"), function<octet_length>("octet_length"), function<bit_length>("bit_length"),
    function<join>("textcat").as_operator("||"), function<substring>("substring"), function<substring>("substr"),
    function<substring_from>("substring"), function<substring_from>("substr"), function<left>("left"),
    function<right>("right"), function<overlay>("overlay"), function<overlay_whole>("overlay"),
    function<position>("position"), function<position>("strpos"),
    function<starts_with>("starts_with").as_operator("^@").known_as(Intrinsic::starts_with),
    function<trim<true, true>>("btrim"), function<trim<true, false>>("ltrim"), function<trim<false, true>>("rtrim"),
    function<trim_blanks<true, true>>("btrim"), function<trim_blanks<true, false>>("ltrim"),
    function<trim_blanks<false, true>>("rtrim"), function<repeat>("repeat"), function<pad<true>>("lpad"),
    function<pad<false>>("rpad"), function<pad_with_blanks<true>>("lpad"), function<pad_with_blanks<false>>("rpad"),
    function<reverse>("reverse"), function<replace>("replace"), function<translate>("translate"),
    function<change_case<LetterCase::lower>>("lower"), function<change_case<LetterCase::upper>>("upper"),
    function<change_case<LetterCase::title>>("initcap"), function<change_case<LetterCase::folded>>("casefold"));

}  // namespace

extern constinit const Module string_function_module{.functions = functions};

}  // namespace pgwisp
