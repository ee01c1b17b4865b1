#include "types/text/regex/automata.h"

#define PCRE2_CODE_UNIT_WIDTH 8
#include <pcre2.h>

#include <charconv>
#include <exception>

#include "base/interrupts.h"
#include "base/sql_error.h"
#include "conversion/utf8.h"
#include "types/text/regex/character_set.h"

namespace pgwisp::regex {
namespace {

/// The matcher's time is at worst the square of subject size times pattern weight. Up to here that is brief.
constexpr std::size_t max_unguarded_product = 4096;
constexpr std::size_t max_translation_size = 1 << 20;
constexpr std::size_t max_workspace_size = 1 << 20;

/// The numbers of the callouts. One with a string instead names a lookbehind's node.
enum Callout : std::uint32_t { at_end = 1, guard = 2, guard_in_lookaround = 3 };

SqlError too_complex() { return invalid_pattern("regular expression is too complex"); }

/// Spells a tree for PCRE2, with no captures.
class Translator {
 public:
  explicit Translator(bool guarded) : guarded_(guarded) {}

  std::string translate(const Node& node) {
    write(node);
    return fmt::format("{}{}(?C{})", guarded_ ? guard_text() : "", text_, std::uint32_t{at_end});
  }

 private:
  std::string guard_text() const {
    return fmt::format("(?C{})", std::uint32_t{lookarounds_ > 0 ? guard_in_lookaround : guard});
  }

  void write(const Node& node) {
    check_stack_depth();
    if (text_.size() > max_translation_size) throw too_complex();
    switch (node.kind) {
      case Node::character:
      case Node::constraint: text_ += node.text; break;
      case Node::lookahead:
      case Node::lookbehind: write_lookaround(node); break;
      case Node::alternatives: write_alternatives(node); break;
      case Node::repetition: write_repetition(*node.children.front(), node.count); break;
      case Node::back_reference:
        write_repetition({.kind = Node::character, .text = std::string(any_character)},
                         node.width.max < 32 ? node.width : Span{0, unbounded});
        break;
      default:
        for (const Node* child : node.children) write(*child);
    }
  }

  void write_alternatives(const Node& node) {
    text_ += "(?:";
    for (const Node* branch : node.children) {
      write(*branch);
      text_ += '|';
    }
    text_.back() = ')';
  }

  void write_lookaround(const Node& node) {
    const Node& inside = *node.children.front();
    // PCRE2 looks behind only by a fixed number of characters, and only through simple parts.
    if (node.kind == Node::lookbehind &&
        (inside.width.min != inside.width.max || inside.weight != inside.width.max + 1)) {
      text_ += fmt::format("(?C'{}')", node.index);
      return;
    }
    text_ += fmt::format("(?{}{}", node.kind == Node::lookbehind ? "<" : "", node.negated ? '!' : '=');
    ++lookarounds_;
    write(inside);
    --lookarounds_;
    text_ += ')';
  }

  void write_repetition(const Node& atom, Span count) {
    if (count.max == 0) return;
    const std::string quantifier =
        fmt::format("{{{},{}}}", count.min, count.max == unbounded ? "" : std::to_string(count.max));
    const std::string check = guarded_ ? guard_text() : "";
    if (atom.kind != Node::character || (guarded_ && count.max == unbounded)) {
      text_ += "(?:";
      write(atom);
      text_ += check + ')' + quantifier;
    } else if (count.min == 1 && count.max == unbounded) {
      // The matcher keeps a state for each count that `x+` has reached, and just one for `x*`.
      text_ += atom.text + atom.text + '*';
    } else {
      // PCRE2 counts a bare character's repetitions, where it would copy a group for each.
      text_ += atom.text + quantifier + check;
    }
  }

  bool guarded_;
  int lookarounds_ = 0;
  std::string text_;
};

template <auto Free>
struct Freed {
  void operator()(auto* object) const { Free(object); }
};

}  // namespace

struct Automata::Program {
  std::unique_ptr<pcre2_code, Freed<pcre2_code_free>> code;
  std::unique_ptr<pcre2_match_data, Freed<pcre2_match_data_free>> match{pcre2_match_data_create(1, nullptr)};
  std::unique_ptr<pcre2_match_context, Freed<pcre2_match_context_free>> context{pcre2_match_context_create(nullptr)};
  std::vector<int> workspace = std::vector<int>(128);
};

/// The state of one call of the matcher, for its callouts.
struct Automata::Run {
  Automata& automata;
  /// Matches that end outside this are refused.
  Extent allowed_ends;
  std::vector<std::uint32_t>* ends = nullptr;
  /// An exception must not pass through PCRE2, so it waits here.
  std::exception_ptr failure;

  bool allows(const pcre2_callout_block& call) {
    const std::size_t position = call.current_position;
    check_interrupts();
    if (call.callout_string != nullptr) {
      const auto* const digits = reinterpret_cast<const char*>(call.callout_string);
      std::size_t index = 0;
      std::from_chars(digits, digits + call.callout_string_length, index);
      const Node& lookbehind = automata.tree_.nodes[index];
      return automata.matches_before(*lookbehind.children.front(), position) != lookbehind.negated;
    }
    if (call.callout_number == guard_in_lookaround) return true;
    if (position > allowed_ends.end) return false;
    if (call.callout_number == guard) return true;
    if (ends != nullptr && (ends->empty() || ends->back() < position)) ends->push_back(position);
    return position >= allowed_ends.begin;
  }

  static int on_callout(pcre2_callout_block* call, void* state) {
    Run& run = *static_cast<Run*>(state);
    try {
      return run.allows(*call) ? 0 : 1;
    } catch (...) {
      run.failure = std::current_exception();
      return PCRE2_ERROR_CALLOUT;
    }
  }
};

Automata::Automata(const Tree& tree) : tree_(tree), programs_(2 * tree.nodes.size()) {}
Automata::~Automata() = default;

void Automata::set_subject(std::string_view subject) {
  subject_ = subject.empty() ? "" : subject;
  guarded_ = (subject.size() + 1) * tree_.root->weight > max_unguarded_product;
}

Automata::Program& Automata::program_for(const Node& node) {
  std::unique_ptr<Program>& known = programs_[2 * node.index + (guarded_ ? 1 : 0)];
  if (known != nullptr) return *known;
  const std::string text = Translator(guarded_).translate(node);
  auto program = std::make_unique<Program>();
  int error = 0;
  PCRE2_SIZE offset = 0;
  program->code.reset(pcre2_compile(reinterpret_cast<PCRE2_SPTR>(text.data()), text.size(),
                                    PCRE2_UTF | PCRE2_NO_AUTO_POSSESS | PCRE2_NO_DOTSTAR_ANCHOR, &error, &offset,
                                    nullptr));
  if (program->code == nullptr || program->match == nullptr || program->context == nullptr) throw too_complex();
  // Interrupts bound the time; PCRE2's own limit would count the start positions of a long subject.
  pcre2_set_match_limit(program->context.get(), UINT32_MAX);
  known = std::move(program);
  return *known;
}

std::optional<Extent> Automata::execute(const Node& node, std::size_t from, std::uint32_t flags, Run& run) {
  check_stack_depth();
  check_interrupts(1 + std::min(subject_.size(), max_unguarded_product) / 16);
  Program& program = program_for(node);
  pcre2_set_callout(program.context.get(), Run::on_callout, &run);
  for (;; program.workspace.resize(4 * program.workspace.size())) {
    const int result = pcre2_dfa_match(program.code.get(), reinterpret_cast<PCRE2_SPTR>(subject_.data()),
                                       subject_.size(), from, flags | PCRE2_NO_UTF_CHECK, program.match.get(),
                                       program.context.get(), program.workspace.data(), program.workspace.size());
    if (run.failure) std::rethrow_exception(run.failure);
    if (result == PCRE2_ERROR_NOMATCH) return std::nullopt;
    const PCRE2_SIZE* const offsets = pcre2_get_ovector_pointer(program.match.get());
    if (result >= 0) return Extent{offsets[0], offsets[1]};
    if (result != PCRE2_ERROR_DFA_WSSIZE || program.workspace.size() >= max_workspace_size) throw too_complex();
  }
}

std::optional<Extent> Automata::search(const Node& node, std::size_t from, bool shortest) {
  Run run{*this, {from, subject_.size()}};
  return execute(node, from, shortest ? PCRE2_DFA_SHORTEST : 0, run);
}

std::vector<std::uint32_t> Automata::ends(const Node& node, Extent within) {
  std::vector<std::uint32_t> found;
  Run run{*this, within, &found};
  execute(node, within.begin, PCRE2_ANCHORED, run);
  return found;
}

bool Automata::matches(const Node& node, Extent extent) {
  if (extent.size() < node.width.min || extent.size() > utf8::max_character_size * node.width.max) return false;
  Run run{*this, {extent.end, extent.end}};
  return execute(node, extent.begin, PCRE2_ANCHORED | PCRE2_DFA_SHORTEST, run).has_value();
}

bool Automata::matches_before(const Node& node, std::size_t position) {
  for (std::size_t begin = position, width = 0; width <= node.width.max; ++width) {
    if (matches(node, {begin, position})) return true;
    if (begin == 0) break;
    begin = utf8::truncate(subject_, begin - 1).size();
  }
  return false;
}

}  // namespace pgwisp::regex
