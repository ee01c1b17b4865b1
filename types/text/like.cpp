#include "types/text/like.h"

#include <algorithm>
#include <bit>
#include <cstring>

#include "base/buffer.h"
#include "base/sql_error.h"
#include "conversion/utf8.h"
#include "runtime/interrupts.h"
#include "types/define_comparisons.h"
#include "types/text/collated_search.h"
#include "types/text/collation.h"
#include "types/text/padded_char.h"
#include "types/text/strings.h"

namespace pgwisp {
namespace {

constexpr std::size_t none = std::string_view::npos;

/// The size of what `_` matches: a character of text, or a byte.
template <class String>
std::size_t unit_size(char lead) {
  return std::is_same_v<String, Bytea> ? 1 : utf8::character_size(lead);
}

/// The byte that the pattern asks for at `offset`, which is moved past an escape.
char literal_at(std::string_view pattern, std::size_t& offset) {
  if (pattern[offset] == '\\' && ++offset == pattern.size()) {
    throw SqlError(SqlState::invalid_escape_sequence, "LIKE pattern must not end with escape character");
  }
  return pattern[offset];
}

/// Where `needle` is next in the text, from `start` on. It compares 16 places at a time by their first and last bytes.
std::size_t find_run(std::string_view text, std::string_view needle, std::size_t start) {
  using Bytes = char __attribute__((vector_size(16)));
  for (; start + needle.size() - 1 + sizeof(Bytes) <= text.size(); start += sizeof(Bytes)) {
    Bytes firsts;
    Bytes lasts;
    std::memcpy(&firsts, text.data() + start, sizeof(Bytes));
    std::memcpy(&lasts, text.data() + start + needle.size() - 1, sizeof(Bytes));
    const auto halves =
        std::bit_cast<std::array<std::uint64_t, 2>>((firsts == needle.front()) & (lasts == needle.back()));
    if ((halves[0] | halves[1]) == 0) continue;
    for (std::size_t place = start; place < start + sizeof(Bytes); ++place) {
      if (text[place] == needle.front() && text.compare(place, needle.size(), needle) == 0) return place;
    }
    check_interrupts();
  }
  return text.find(needle, start);
}

/// The first few plain bytes of the pattern from `offset` on.
std::string_view run_at(std::string_view pattern, std::size_t offset) {
  constexpr std::size_t longest = 16;
  const std::string_view rest = pattern.substr(offset, longest);
  const auto is_special = [](char byte) { return byte == '%' || byte == '_' || byte == '\\'; };
  return {rest.begin(), std::ranges::find_if(rest, is_special)};
}

/// Only the latest `%` ever needs to take more text, so there is no recursion and the time is O(text * pattern).
template <class String>
bool matches(std::string_view text, std::string_view pattern) {
  std::size_t read = 0;
  std::size_t next = 0;
  std::size_t after_percent = none;
  std::size_t retry_from = 0;
  while (read < text.size()) {
    if (next < pattern.size() && pattern[next] == '%') {
      after_percent = ++next;
      if (next == pattern.size()) return true;
      retry_from = read;
    } else if (next < pattern.size() && pattern[next] == '_') {
      read += unit_size<String>(text[read]);
      ++next;
    } else if (next < pattern.size() && literal_at(pattern, next) == text[read]) {
      ++read;
      ++next;
    } else {
      if (after_percent == none) return false;
      check_interrupts(1 + (read - retry_from) / 64);
      retry_from += unit_size<String>(text[retry_from]);
      next = after_percent;
      if (const std::string_view run = run_at(pattern, next); !run.empty()) {
        retry_from = find_run(text, run, retry_from);
      } else if (std::size_t first = next; pattern[first] != '_') {
        retry_from = text.find(literal_at(pattern, first), retry_from);
      }
      if (retry_from == none) return false;
      read = retry_from;
    }
  }
  return pattern.find_first_not_of('%', next) == none;
}

template <Oid Type, bool IgnoresCase, bool Wanted>
bool like_text(CallFrame& frame, DatumOf<Type> text, Text pattern) {
  const std::string_view padded = PaddedChar::from(text.datum).padded(frame.arena());
  return like(frame.arena(), padded, pattern, IgnoresCase, frame.collation()) == Wanted;
}

template <bool Wanted>
bool like_bytes(Bytea bytes, Bytea pattern) {
  return matches<Bytea>(bytes, pattern) == Wanted;
}

/// Rewrites a pattern with the given escape character, or none, to use a backslash.
template <class String>
String like_escape(Arena& arena, String pattern, String escape) {
  if (!escape.empty() && escape.size() != unit_size<String>(escape.front())) {
    throw SqlError(SqlState::invalid_escape_sequence, "invalid escape string")
        .hint("Give one character, or an empty string for no escape character.");
  }
  Buffer rewritten;
  bool escaped = false;
  while (!pattern.empty()) {
    const std::string_view unit = pattern.substr(0, unit_size<String>(pattern.front()));
    pattern.remove_prefix(unit.size());
    const bool escapes = !escaped && unit == escape;
    if (escapes || (unit == "\\" && !escaped)) rewritten.append('\\');
    if (!escapes) rewritten.append(unit);
    escaped = escapes;
  }
  return concatenate(arena, {rewritten.view()});
}

template <FixedName Prefix, Oid Type>
constexpr std::array<Builtin, 4> like_operators() {
  return {
      function<like_text<Type, false, true>>(joined_name<Prefix, "like">).as_operator("~~").known_as(Intrinsic::like),
      function<like_text<Type, false, false>>(joined_name<Prefix, "nlike">).as_operator("!~~"),
      function<like_text<Type, true, true>>(joined_name<Prefix, "iclike">).as_operator("~~*"),
      function<like_text<Type, true, false>>(joined_name<Prefix, "icnlike">).as_operator("!~~*")};
}

constexpr auto functions =
    builtins(like_operators<"text", oid::text>(), like_operators<"name", oid::name>(),
             like_operators<"bpchar", oid::bpchar>(), function<like_bytes<true>>("bytealike").as_operator("~~"),
             function<like_bytes<false>>("byteanlike").as_operator("!~~"),
             function<like_text<oid::text, false, true>>("like"), function<like_text<oid::name, false, true>>("like"),
             function<like_bytes<true>>("like"), function<like_text<oid::text, false, false>>("notlike"),
             function<like_text<oid::name, false, false>>("notlike"), function<like_bytes<false>>("notlike"),
             function<like_escape<Text>>("like_escape"), function<like_escape<Bytea>>("like_escape"));

}  // namespace

bool like(Arena& arena, std::string_view text, std::string_view pattern, bool ignores_case,
          const Collation* collation) {
  if (!is_deterministic(collation)) [[unlikely]] {
    ignores_case ? require_deterministic(collation, "ILIKE") : require_searchable(collation, "LIKE");
    return like_collated(text, pattern, *collation);
  }
  if (!ignores_case) return matches<Text>(text, pattern);
  return matches<Text>(map_case(arena, text, LetterCase::lower, collation),
                       map_case(arena, pattern, LetterCase::lower, collation));
}

extern constinit const Module like_module{.functions = functions};

}  // namespace pgwisp
