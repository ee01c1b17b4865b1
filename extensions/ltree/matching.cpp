#include <algorithm>
#include <vector>

#include "extensions/ltree/queries.h"
#include "runtime/interrupts.h"
#include "types/boolean_query.h"
#include "types/containers/array.h"
#include "types/define.h"

// The operators that test a path, or each of an array of paths, against another path or a pattern.
namespace pgwisp::ltree {
namespace {

using Paths = ArrayOf<path_array_oid>;
using Lqueries = ArrayOf<lquery_array_oid>;

/// Follows all ways to share out the labels among the levels at once, so that nothing is tried twice.
struct Matcher {
  explicit Matcher(CallFrame& frame) : alphabet(label_alphabet(frame.context())) {}

  bool matches(std::string_view path, std::string_view query) {
    labels.clear();
    while (!path.empty()) labels.push_back(take_until(path));
    starts.assign(1, 0);
    while (!query.empty() && !starts.empty()) pass(Level::take(query));
    return !starts.empty() && starts.back() == labels.size();
  }

  void pass(const Level& level) {
    ends.clear();
    const std::size_t last = std::min(labels.size(), starts.back() + level.header.most);
    check_interrupts(static_cast<int>(1 + (last - starts.front()) / 16));
    // The labels from `fitting` to `end` all fit the level, and `usable` of the starts lie far enough back.
    std::size_t fitting = 0;
    std::size_t usable = 0;
    for (std::size_t end = starts.front(); end <= last; ++end) {
      while (usable < starts.size() && starts[usable] + level.header.least <= end) ++usable;
      if (usable > 0 && starts[usable - 1] >= fitting && end - starts[usable - 1] <= level.header.most)
        ends.push_back(end);
      if (end < last && !level.matches(labels[end], alphabet)) fitting = end + 1;
    }
    starts.swap(ends);
  }

  const Alphabet alphabet;
  std::vector<std::string_view> labels;
  /// In order, the places among the labels where the next level may begin.
  std::vector<std::size_t> starts;
  std::vector<std::size_t> ends;
};

bool is_above(CallFrame&, Path path, Path other) { return is_ancestor(path, other); }
bool is_below(CallFrame&, Path path, Path other) { return is_ancestor(other, path); }
bool fits(CallFrame& frame, Path path, Lquery query) { return frame.cache<Matcher>(frame).matches(path, query); }

bool fits_any(CallFrame& frame, Path path, Lqueries queries) {
  require_list(queries.to_datum());
  for (const Datum query : queries) {
    if (fits(frame, path, query.bytes())) return true;
  }
  return false;
}

bool has_words(CallFrame& frame, Path path, Ltxtquery query) {
  const Alphabet alphabet = frame.cache<Matcher>(frame).alphabet;
  const auto has_word = [&](std::string_view word) {
    for (std::string_view rest = path; !rest.empty();) {
      if (LabelPattern(word).matches(take_until(rest), alphabet)) return true;
    }
    return false;
  };
  return BooleanQuery(query.to_datum()).holds(has_word);
}

template <auto Test, class Operand>
std::optional<Path> first_that(CallFrame& frame, Paths paths, Operand operand) {
  require_list(paths.to_datum());
  for (const Datum path : paths) {
    check_interrupts();
    if (Test(frame, path.bytes(), operand)) return Path::from(path);
  }
  return std::nullopt;
}

template <auto Test, class Operand>
bool any_that(CallFrame& frame, Paths paths, Operand operand) {
  return first_that<Test>(frame, paths, operand).has_value();
}

template <auto Test, class Subject, class Operand>
bool swapped(CallFrame& frame, Operand operand, Subject subject) {
  return Test(frame, subject, operand);
}

/// An operator's symbol, alone and with the one that does the same with no index.
struct Symbols {
  std::string_view usual;
  std::string_view both;
};
constexpr Symbols above{"@>", "@> ^@>"};
constexpr Symbols below{"<@", "<@ ^<@"};
constexpr Symbols tilde{"~", "~ ^~"};
constexpr Symbols question{"?", "? ^?"};
constexpr Symbols at{"@", "@ ^@"};

template <auto Test, class Subject, class Operand>
constexpr std::array<Builtin, 2> both_ways(std::string_view name, Symbols symbols, std::string_view swapped_name,
                                           Symbols swapped_symbols) {
  const auto infix = [](const Builtin& builtin, Symbols own, Symbols other) {
    return builtin.as_operator(own.both).commuted_by(other.usual);
  };
  return {infix(function<Test>(name), symbols, swapped_symbols),
          infix(function<swapped<Test, Subject, Operand>>(swapped_name), swapped_symbols, symbols)};
}

constexpr auto functions = builtins(
    both_ways<is_above, Path, Path>("ltree_isparent", above, "ltree_risparent", below),
    both_ways<fits, Path, Lquery>("ltq_regex", tilde, "ltq_rregex", tilde),
    both_ways<fits_any, Path, Lqueries>("lt_q_regex", question, "lt_q_rregex", question),
    both_ways<has_words, Path, Ltxtquery>("ltxtq_exec", at, "ltxtq_rexec", at),
    both_ways<any_that<is_above, Path>, Paths, Path>("_ltree_isparent", above, "_ltree_r_isparent", below),
    both_ways<any_that<is_below, Path>, Paths, Path>("_ltree_risparent", below, "_ltree_r_risparent", above),
    both_ways<any_that<fits, Lquery>, Paths, Lquery>("_ltq_regex", tilde, "_ltq_rregex", tilde),
    both_ways<any_that<fits_any, Lqueries>, Paths, Lqueries>("_lt_q_regex", question, "_lt_q_rregex", question),
    both_ways<any_that<has_words, Ltxtquery>, Paths, Ltxtquery>("_ltxtq_exec", at, "_ltxtq_rexec", at),
    function<first_that<is_above, Path>>("_ltree_extract_isparent").as_operator("?@>"),
    function<first_that<is_below, Path>>("_ltree_extract_risparent").as_operator("?<@"),
    function<first_that<fits, Lquery>>("_ltq_extract_regex").as_operator("?~"),
    function<first_that<has_words, Ltxtquery>>("_ltxtq_extract_exec").as_operator("?@"));

constexpr Type types[] = {
    {.oid = Lquery::type_oid, .name = "lquery", .array = lquery_array_oid, .ops = &lquery_ops, .io_prefix = "lquery_"},
    {.oid = Ltxtquery::type_oid,
     .name = "ltxtquery",
     .array = Ltxtquery::type_oid + 1,
     .ops = &ltxtquery_ops,
     .io_prefix = "ltxtq_"},
};

}  // namespace

constinit const Module match_module{.types = types, .functions = functions};

}  // namespace pgwisp::ltree
