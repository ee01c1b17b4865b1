#include <algorithm>
#include <array>

#include "base/sql_error.h"
#include "conversion/utf8.h"
#include "extensions/fuzzystrmatch/phonetic_codes.h"
#include "runtime/interrupts.h"
#include "types/containers/array.h"
#include "types/define.h"
#include "types/extension.h"

// The fuzzystrmatch extension: how far apart two texts are in edits, and in sound.
namespace pgwisp {
namespace {

/// In characters for `levenshtein`, and in bytes for `metaphone`.
constexpr std::size_t longest_text = 255;

/// With a `limit` of 0 or more, any greater distance is given as one more than that.
std::int32_t bounded_distance(Text source, Text target, std::int32_t insertion, std::int32_t deletion,
                              std::int32_t substitution, std::int32_t limit) {
  const auto source_length = static_cast<std::int64_t>(utf8::length(source));
  const auto target_length = static_cast<std::int64_t>(utf8::length(target));
  if (source.empty() || target.empty())
    return static_cast<std::int32_t>(target_length * insertion + source_length * deletion);
  if (std::cmp_greater(std::max(source_length, target_length), longest_text)) {
    throw SqlError(SqlState::invalid_parameter_value, "levenshtein argument exceeds maximum length of {} characters",
                   longest_text);
  }
  check_interrupts(static_cast<int>(source_length * target_length / 64));
  const bool only_grows = limit >= 0 && std::min({insertion, deletion, substitution}) >= 0;

  std::array<char32_t, longest_text> letters;
  // The cost of turning each beginning of the source into as much of the target as has been read.
  std::array<std::int64_t, longest_text + 1> costs;
  costs[0] = 0;
  const char* cursor = source.data();
  for (std::int64_t place = 0; place < source_length; ++place) {
    letters[place] = utf8::next(cursor);
    costs[place + 1] = costs[place] + deletion;
  }
  for (cursor = target.data(); cursor != target.data() + target.size();) {
    const char32_t letter = utf8::next(cursor);
    std::int64_t diagonal = std::exchange(costs[0], costs[0] + insertion);
    std::int64_t least = costs[0];
    for (std::int64_t place = 0; place < source_length; ++place) {
      const std::int64_t replaced = diagonal + (letters[place] == letter ? 0 : substitution);
      diagonal = costs[place + 1];
      costs[place + 1] = std::min({replaced, diagonal + insertion, costs[place] + deletion});
      least = std::min(least, costs[place + 1]);
    }
    if (only_grows && least > limit) break;
  }
  return static_cast<std::int32_t>(limit >= 0 ? std::min(costs[source_length], std::int64_t{limit} + 1)
                                              : costs[source_length]);
}

std::int32_t weighted_distance(Text source, Text target, std::int32_t insertion, std::int32_t deletion,
                               std::int32_t substitution) {
  return bounded_distance(source, target, insertion, deletion, substitution, -1);
}

std::int32_t distance_up_to(Text source, Text target, std::int32_t limit) {
  return bounded_distance(source, target, 1, 1, 1, limit);
}
std::int32_t distance(Text source, Text target) { return distance_up_to(source, target, -1); }

Text soundex(Arena& arena, Text text) { return arena.copy(fuzzy::soundex(text)); }

/// The number of places in which the Soundex codes agree.
std::int32_t difference(Text left, Text right) {
  std::array codes{fuzzy::soundex(left), fuzzy::soundex(right)};
  for (std::string& code : codes) code.resize(4);
  std::int32_t same = 0;
  for (std::size_t place = 0; place < codes[0].size(); ++place)
    same += static_cast<int>(codes[0][place] == codes[1][place]);
  return same;
}

Text metaphone(Arena& arena, Text text, std::int32_t longest) {
  if (text.empty()) return text;
  if (text.size() > longest_text || std::cmp_greater(longest, longest_text)) {
    throw SqlError(SqlState::invalid_parameter_value, "{} exceeds the maximum length of {} bytes",
                   text.size() > longest_text ? "argument" : "output", longest_text);
  }
  if (longest <= 0) throw SqlError(SqlState::zero_length_character_string, "output cannot be empty string");
  return arena.copy(fuzzy::metaphone(text, longest));
}

Text primary_code(Arena& arena, Text text) { return arena.copy(fuzzy::double_metaphone(text).primary); }
Text alternate_code(Arena& arena, Text text) { return arena.copy(fuzzy::double_metaphone(text).alternate); }

std::optional<TextArray> name_codes(Arena& arena, Text text) {
  const std::vector<std::string> codes = fuzzy::daitch_mokotoff(text);
  if (codes.empty()) return std::nullopt;
  return make_text_array(arena, std::vector<std::string_view>(codes.begin(), codes.end()));
}

constexpr auto functions =
    builtins(function<name_codes>("daitch_mokotoff").in(since(16)), function<distance>("levenshtein"),
             function<weighted_distance>("levenshtein"), function<distance_up_to>("levenshtein_less_equal"),
             function<bounded_distance>("levenshtein_less_equal"), function<soundex>("soundex"),
             function<soundex>("text_soundex"), function<difference>("difference"), function<metaphone>("metaphone"),
             function<primary_code>("dmetaphone"), function<alternate_code>("dmetaphone_alt"));

constexpr Module members{.functions = functions};
constexpr const Module* modules[] = {&members};
constexpr std::string_view versions[] = {"1.1"};
constexpr LaterVersion later_versions[] = {{"1.2", since(16)}};

}  // namespace

extern constinit const ExtensionDescriptor fuzzystrmatch_extension{
    .name = "fuzzystrmatch",
    .comment = "determine similarities and distance between strings",
    .versions = versions,
    .modules = modules,
    .later_versions = later_versions};

}  // namespace pgwisp
