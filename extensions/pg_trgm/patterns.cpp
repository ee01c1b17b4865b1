#include "extensions/pg_trgm/patterns.h"

#include <algorithm>
#include <string>
#include <utility>

#include "conversion/utf8.h"
#include "extensions/pg_trgm/trigrams.h"
#include "runtime/interrupts.h"
#include "types/text/regex/syntax.h"

namespace pgwisp::trgm {
namespace {

// Past these limits a part of a pattern narrows the search no further, and is left to the test of each row.
constexpr std::size_t most_clauses = 64;
constexpr std::size_t most_clauses_across_branches = 8;
constexpr std::size_t most_trigrams_at_a_place = 256;
constexpr std::size_t most_characters_at_a_place = 32;
constexpr int most_visited_nodes = 5000;

using Clause = std::vector<IndexToken>;
/// The symbols that may be at one place of a matching text; none if any may.
using Choices = std::u32string;

template <class List>
void remove_repeats(List& list) {
  std::ranges::sort(list);
  list.erase(std::ranges::unique(list).begin(), list.end());
}

Choices either(const Choices& one, const Choices& other) {
  Choices both = one.empty() || other.empty() ? Choices() : one + other;
  remove_repeats(both);
  return both.size() <= most_characters_at_a_place ? both : Choices();
}

/// Follows a matching text from left to right, knowing something of its last two symbols.
struct Requirements {
  void add(const Choices& next) {
    require_before(next);
    before_last = std::exchange(last, next);
  }
  void skip_unknown() { before_last = last = {}; }
  void start_word() { last = {blank}; }

  void require_before(const Choices& next) {
    if (Clause clause = trigrams_ending_with(next); !clause.empty()) require(std::move(clause));
  }
  void require(Clause clause) {
    remove_repeats(clause);
    if (clauses.size() < most_clauses && std::ranges::count(clauses, clause) == 0) clauses.push_back(std::move(clause));
  }

  /// None unless the text has one of them whichever the choices are.
  Clause trigrams_ending_with(const Choices& next) const {
    if (before_last.size() * last.size() * next.size() > most_trigrams_at_a_place) return {};
    Clause clause;
    for (const char32_t second : last) {
      for (const char32_t third : next) {
        if (second == blank ? third == blank : before_last.empty()) return {};
        for (const char32_t first : second == blank ? U" " : std::u32string_view(before_last))
          clause.push_back(make_trigram(first, second, third));
      }
    }
    return clause;
  }

  Choices before_last;
  Choices last;
  std::vector<Clause> clauses;
};

/// Many words begin with any one letter, so that trigram is only worth its search if there is little else.
TokenQuery query_of(Requirements required) {
  const auto is_weak = [](const Clause& clause) { return clause.front() >> 8 == (blank << 8 | blank); };
  if (!std::ranges::all_of(required.clauses, is_weak)) std::erase_if(required.clauses, is_weak);
  return {.clauses = std::move(required.clauses)};
}

class RegexWalk {
 public:
  explicit RegexWalk(Alphabet alphabet) : alphabet_(alphabet) {}

  void visit(const regex::Node& node, Requirements& required) {
    check_stack_depth();
    check_interrupts();
    if (++visited_ > most_visited_nodes) return required.skip_unknown();
    switch (node.kind) {
      case regex::Node::character: return required.add(choices_of(node.characters));
      case regex::Node::constraint: return visit_constraint(node.boundaries, required);
      case regex::Node::lookahead:
      case regex::Node::lookbehind: return;
      case regex::Node::back_reference: return required.skip_unknown();
      case regex::Node::alternatives: return visit_alternatives(node, required);
      case regex::Node::repetition: return visit_repetition(node, required);
      case regex::Node::capture:
      case regex::Node::run:
      case regex::Node::pair: break;
    }
    for (const regex::Node* child : node.children) visit(*child, required);
  }

 private:
  Choices choices_of(const regex::CharacterSet& characters) const {
    Choices choices;
    for (const char32_t member : characters.members(most_characters_at_a_place))
      choices.push_back(symbol_of(member, alphabet_));
    remove_repeats(choices);
    return choices;
  }

  static void visit_constraint(regex::Boundaries places, Requirements& required) {
    using regex::Side;
    if ((places & (after(Side::word) | after(Side::other))) == 0) required.start_word();
    if ((places & (before(Side::word) | before(Side::other))) == 0) required.require_before({blank});
  }

  /// A clause from each branch makes one that holds whichever is taken.
  void visit_alternatives(const regex::Node& node, Requirements& required) {
    const Requirements start{required.before_last, required.last, {}};
    std::vector<Clause> across(most_clauses_across_branches);
    for (std::size_t place = 0; place < node.children.size(); ++place) {
      Requirements branch = start;
      visit(*node.children[place], branch);
      required.before_last = place == 0 ? branch.before_last : either(required.before_last, branch.before_last);
      required.last = place == 0 ? branch.last : either(required.last, branch.last);
      if (branch.clauses.empty()) across.clear();
      for (std::size_t index = 0; index < across.size(); ++index) {
        const Clause& clause = branch.clauses[index % branch.clauses.size()];
        across[index].insert(across[index].end(), clause.begin(), clause.end());
      }
    }
    for (Clause& clause : across) {
      if (clause.size() <= most_trigrams_at_a_place) required.require(std::move(clause));
    }
  }

  /// The first few rounds follow what came before, and the last one leads to what comes after.
  void visit_repetition(const regex::Node& node, Requirements& required) {
    const std::uint32_t rounds = std::min(node.count.min, 3U);
    for (std::uint32_t round = 0; round < rounds; ++round) visit(*node.children.front(), required);
    if (rounds == node.count.max) return;
    required.skip_unknown();
    if (rounds > 0) visit(*node.children.front(), required);
  }

  const Alphabet alphabet_;
  int visited_ = 0;
};

/// Whether ILIKE may take the character for one that has another symbol.
bool has_uncertain_case(char32_t character, KeyType type) {
  const Alphabet matching = alphabet_of(type.collation);
  if (matching == Alphabet::ascii || (matching == Alphabet::libc && alphabet_of(type.locale) != Alphabet::ascii))
    return false;
  return std::u32string_view(U"iIkKİıΣσς\u0307\u212a").find(character) != std::u32string_view::npos;
}

enum class Matching : std::uint8_t { literal, like, ilike };

TokenQuery required_by_text(std::string_view pattern, Matching matching, KeyType type) {
  Requirements required;
  required.start_word();
  for (const char *cursor = pattern.data(), *end = cursor + pattern.size(); cursor != end;) {
    check_interrupts();
    if (required.clauses.size() == most_clauses) break;
    char32_t character = utf8::next(cursor);
    const bool is_wild = matching != Matching::literal && (character == '%' || character == '_');
    if (matching != Matching::literal && character == '\\' && cursor != end) character = utf8::next(cursor);
    if (is_wild || (matching == Matching::ilike && has_uncertain_case(character, type))) {
      required.skip_unknown();
    } else {
      required.add({symbol_of(character, alphabet_of(type.locale))});
    }
  }
  required.require_before({blank});
  return query_of(std::move(required));
}

}  // namespace

TokenQuery required_by_like(std::string_view pattern, bool ignores_case, KeyType type) {
  if (!is_deterministic(type.collation)) return {};
  return required_by_text(pattern, ignores_case ? Matching::ilike : Matching::like, type);
}

TokenQuery required_by_regex(std::string_view pattern, bool ignores_case, KeyType type) {
  regex::Tree tree;
  // No alphabet gives a character more cases than this one does.
  regex::parse(pattern, {.ignores_case = ignores_case, .alphabet = Alphabet::libc}, tree);
  Requirements required;
  RegexWalk(alphabet_of(type.locale)).visit(*tree.root, required);
  return query_of(std::move(required));
}

TokenQuery required_by_equality(std::string_view text, KeyType type) {
  return is_deterministic(type.collation) ? required_by_text(text, Matching::literal, type) : TokenQuery();
}

}  // namespace pgwisp::trgm
