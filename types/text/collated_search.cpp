#include "types/text/collated_search.h"

#include <algorithm>
#include <vector>

#include "base/sql_error.h"
#include "conversion/utf8.h"
#include "runtime/interrupts.h"
#include "types/text/changes.h"

namespace pgwisp {
namespace {

/// Past the text's end, it is one more.
std::size_t after_character(std::string_view text, std::size_t offset) {
  return offset + (offset < text.size() ? utf8::character_size(text[offset]) : 1);
}

bool are_equal(std::string_view part, std::string_view wanted, const Collation& collation) {
  check_interrupts(static_cast<int>(4 + (part.size() + wanted.size()) / 64));
  return collation.compare(part, wanted) == 0;
}

/// Takes a pattern's text up to its next wildcard, and gives it with no escapes.
std::string take_run(std::string_view& pattern) {
  std::string run;
  for (; !pattern.empty() && pattern[0] != '%' && pattern[0] != '_'; pattern.remove_prefix(1)) {
    if (pattern[0] == '\\') pattern.remove_prefix(1);
    if (pattern.empty())
      throw SqlError(SqlState::invalid_escape_sequence, "LIKE pattern must not end with escape character");
    run += pattern[0];
  }
  return run;
}

/// The offsets in a text up to which a pattern, read so far, can match. Keeping them all avoids backtracking.
class Reach {
 public:
  Reach(std::string_view text, const Collation& collation) : text_(text), collation_(collation) {}

  bool is_at_end() const { return !offsets_.empty() && offsets_.back() == text_.size(); }
  /// Only `%` matches at the end of the text, so this forgets that offset. False if no other is left.
  bool keep_unfinished() {
    if (is_at_end()) offsets_.pop_back();
    return !offsets_.empty();
  }

  void take_any_text() {
    if (offsets_.empty()) return;
    offsets_.resize(1);
    while (offsets_.back() < text_.size()) {
      check_interrupts();
      offsets_.push_back(after_character(text_, offsets_.back()));
    }
  }

  void take_character() {
    for (std::size_t& offset : offsets_) {
      check_interrupts();
      offset = after_character(text_, offset);
    }
  }

  /// What follows in the pattern tells which ends matter: that of the text, the first, or all.
  void take(std::string_view run, std::string_view following) {
    std::vector<std::size_t> ends;
    for (std::size_t end = following.empty() ? text_.size() : offsets_[0]; end <= text_.size();
         end = after_character(text_, end)) {
      const auto fits = [&](std::size_t start) { return are_equal(text_.substr(start, end - start), run, collation_); };
      if (std::none_of(offsets_.begin(), std::ranges::upper_bound(offsets_, end), fits)) continue;
      ends.push_back(end);
      if (following.starts_with('%')) break;
    }
    offsets_ = std::move(ends);
  }

 private:
  std::string_view text_;
  const Collation& collation_;
  /// Ascending.
  std::vector<std::size_t> offsets_{0};
};

}  // namespace

void require_searchable(const Collation* collation, std::string_view operation) {
  if (is_deterministic(collation) || changes::nondeterministic_searches.apply()) return;
  throw SqlError(SqlState::feature_not_supported, "nondeterministic collations are not supported for {}", operation)
      .hint("{}", changes::nondeterministic_searches.hint());
}

Occurrence find_collated(std::string_view text, std::string_view needle, std::size_t from, const Collation& collation) {
  for (std::size_t start = from; start < text.size(); start = after_character(text, start)) {
    std::size_t longest = 0;
    for (std::size_t end = after_character(text, start); end <= text.size(); end = after_character(text, end)) {
      if (are_equal(text.substr(start, end - start), needle, collation)) longest = end - start;
    }
    if (longest > 0) return {start, longest};
  }
  return {std::string_view::npos, 0};
}

bool like_collated(std::string_view text, std::string_view pattern, const Collation& collation) {
  Reach reach(text, collation);
  while (!pattern.empty()) {
    if (pattern[0] == '%') {
      pattern.remove_prefix(std::min(pattern.find_first_not_of('%'), pattern.size()));
      reach.take_any_text();
    } else if (!reach.keep_unfinished()) {
      return false;
    } else if (pattern[0] == '_') {
      pattern.remove_prefix(1);
      reach.take_character();
    } else {
      const std::string run = take_run(pattern);
      reach.take(run, pattern);
    }
  }
  return reach.is_at_end();
}

}  // namespace pgwisp
