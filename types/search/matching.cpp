#include "types/search/matching.h"

#include <algorithm>
#include <limits>
#include <numeric>

#include "runtime/interrupts.h"
#include "types/define.h"

namespace pgwisp::text_search {

/// Where a part of a phrase holds: at the places on the stack from `begin` on, or everywhere but there. A place is
/// that of its last word.
struct Matcher::Spots {
  std::size_t begin;
  std::size_t end;
  bool is_inverted = false;
  /// It turns on a lexeme that has no positions.
  bool is_unknown = false;
  /// How far its first word is from its last.
  std::int64_t width = 0;

  bool is_nowhere() const { return begin == end && !is_inverted && !is_unknown; }
};

namespace {

class VectorMatcher final : public Matcher {
 public:
  explicit VectorMatcher(TsVector vector) : vector_(vector) {}

 private:
  bool has(TsQuery query, std::size_t index) override {
    const QueryItem item = query[index];
    for (auto [entry, end] = vector_.find(query.text(item), item.is_prefix); entry < end; ++entry) {
      check_interrupts();
      const Lexeme lexeme = vector_[entry];
      if (lexeme.position_count == 0) return true;
      for (std::size_t each = 0; each < lexeme.position_count; ++each) {
        if (item.admits(lexeme[each])) return true;
      }
    }
    return false;
  }

  bool locate(TsQuery query, std::size_t index, Places& places) override {
    const QueryItem item = query[index];
    const auto start = static_cast<std::ptrdiff_t>(places.size());
    const auto [begin, end] = vector_.find(query.text(item), item.is_prefix);
    for (std::size_t entry = begin; entry < end; ++entry) {
      check_interrupts();
      const Lexeme lexeme = vector_[entry];
      if (lexeme.position_count == 0) return false;
      for (std::size_t each = 0; each < lexeme.position_count; ++each) {
        if (item.admits(lexeme[each])) places.push_back(lexeme[each].place());
      }
    }
    if (end - begin > 1) {
      std::sort(places.begin() + start, places.end());
      places.erase(std::unique(places.begin() + start, places.end()), places.end());
    }
    return true;
  }

  TsVector vector_;
};

bool is_matched_by(TsQuery query, TsVector vector) { return matches(vector, query); }

constexpr auto functions = builtins(function<matches>("ts_match_vq").as_operator("@@ @@@"),
                                    function<is_matched_by>("ts_match_qv").as_operator("@@ @@@"));

}  // namespace

bool Matcher::holds(TsQuery query, std::size_t index) {
  check_stack_depth();
  for (;;) {
    check_interrupts();
    const QueryItem item = query[index];
    if (item.term == Term::operand) return has(query, index);
    if (item.term == Term::negation) return !holds(query, index + 1);
    if (item.term == Term::phrase) {
      places_.clear();
      const Spots spots = find_spots(query, index);
      return !spots.is_unknown && !spots.is_nowhere();
    }
    const bool decisive = item.term == Term::disjunction;
    if (holds(query, index + 1) == decisive) return decisive;
    index += item.offset;
  }
}

bool Matcher::find_terms(TsQuery query, std::size_t index, ChargedVector<TermPlaces>& terms) {
  check_stack_depth();
  const QueryItem item = query[index];
  if (item.term == Term::operand || item.term == Term::phrase) {
    places_.clear();
    const Spots spots = find_spots(query, index);
    if (spots.is_unknown || spots.is_nowhere()) return false;
    if (!spots.is_inverted) terms.push_back({places_, spots.width});
    return true;
  }
  if (item.term == Term::negation) return !holds(query, index + 1);
  ChargedVector<TermPlaces> left;
  ChargedVector<TermPlaces> right;
  const bool left_holds = find_terms(query, index + item.offset, left);
  const bool right_holds = find_terms(query, index + 1, right);
  const bool is_either = item.term == Term::disjunction;
  if (is_either ? !left_holds && !right_holds : !left_holds || !right_holds) return false;
  if (!is_either || left.empty() || right.empty()) {
    std::ranges::move(left, std::back_inserter(terms));
    std::ranges::move(right, std::back_inserter(terms));
    return true;
  }
  for (const TermPlaces& one : left) {
    for (const TermPlaces& other : right) {
      check_interrupts();
      TermPlaces& either = terms.emplace_back(TermPlaces{.width = std::max(one.width, other.width)});
      std::ranges::set_union(one.ends, other.ends, std::back_inserter(either.ends));
    }
  }
  return true;
}

Matcher::Spots Matcher::find_spots(TsQuery query, std::size_t index) {
  check_stack_depth();
  check_interrupts();
  const QueryItem item = query[index];
  const std::size_t begin = places_.size();
  const auto without_places = [&](bool is_unknown) {
    places_.resize(begin);
    return Spots{.begin = begin, .end = begin, .is_unknown = is_unknown};
  };
  if (item.term == Term::operand)
    return locate(query, index, places_) ? Spots{begin, places_.size()} : without_places(true);
  if (item.term == Term::negation) {
    Spots spots = find_spots(query, index + 1);
    spots.is_inverted = !spots.is_inverted;
    return spots;
  }
  const bool needs_both = item.term != Term::disjunction;
  Spots left = find_spots(query, index + item.offset);
  if (needs_both && left.is_nowhere()) return without_places(false);
  Spots right = find_spots(query, index + 1);
  if (right.is_nowhere() && (needs_both || left.is_nowhere())) return without_places(false);
  if (left.is_unknown || right.is_unknown) return without_places(true);
  if (left.is_nowhere()) left.width = 0;
  if (right.is_nowhere()) right.width = 0;
  return combine(item, left, right);
}

Matcher::Spots Matcher::combine(QueryItem item, Spots left, Spots right) {
  const bool is_phrase = item.term == Term::phrase;
  const std::int64_t width = is_phrase ? left.width + item.distance + right.width : std::max(left.width, right.width);
  const std::int64_t left_shift = width - left.width;
  const std::int64_t right_shift = is_phrase ? 0 : width - right.width;
  const auto holds_where = [&](bool is_left_listed, bool is_right_listed) {
    const bool one = is_left_listed != left.is_inverted;
    const bool other = is_right_listed != right.is_inverted;
    return item.term == Term::disjunction ? one || other : one && other;
  };
  const bool is_inverted = holds_where(false, false);
  const std::size_t begin = left.begin;
  const std::size_t merged = places_.size();
  check_interrupts(static_cast<int>((merged - begin) / 16));
  while (left.begin < left.end || right.begin < right.end) {
    constexpr std::int64_t past_all = std::numeric_limits<std::int64_t>::max();
    const std::int64_t one = left.begin < left.end ? places_[left.begin] + left_shift : past_all;
    const std::int64_t other = right.begin < right.end ? places_[right.begin] + right_shift : past_all;
    const std::int64_t place = std::min(one, other);
    if (place > 0 && holds_where(one == place, other == place) != is_inverted) places_.push_back(place & last_place);
    left.begin += one == place ? 1 : 0;
    right.begin += other == place ? 1 : 0;
  }
  places_.erase(places_.begin() + static_cast<std::ptrdiff_t>(begin),
                places_.begin() + static_cast<std::ptrdiff_t>(merged));
  return {.begin = begin, .end = places_.size(), .is_inverted = is_inverted, .width = width};
}

bool matches(TsVector vector, TsQuery query) { return VectorMatcher(vector).satisfies(query); }

void WindowMatcher::add(std::size_t operand, std::size_t slot, int place) {
  occurrences_.push_back(
      {static_cast<std::uint32_t>(operand), static_cast<std::uint32_t>(slot), static_cast<std::uint16_t>(place)});
}

void WindowMatcher::prepare(TsQuery query) {
  std::ranges::sort(occurrences_, [](const Occurrence& left, const Occurrence& right) {
    check_interrupts();
    return std::pair(left.operand, left.slot) < std::pair(right.operand, right.slot);
  });
  starts_.assign(query.size() + 1, 0);
  for (const Occurrence& occurrence : occurrences_) ++starts_[occurrence.operand + 1];
  std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
}

bool WindowMatcher::satisfies(TsQuery query, std::size_t first, std::size_t last) {
  first_ = first;
  last_ = last;
  return Matcher::satisfies(query);
}

ChargedVector<TermPlaces> WindowMatcher::terms(TsQuery query) {
  first_ = 0;
  last_ = std::numeric_limits<std::size_t>::max();
  ChargedVector<TermPlaces> found;
  if (!query.empty()) find_terms(query, 0, found);
  return found;
}

std::span<const WindowMatcher::Occurrence> WindowMatcher::from_window(std::size_t operand) const {
  const auto all = std::span(occurrences_).subspan(starts_[operand], starts_[operand + 1] - starts_[operand]);
  return {std::ranges::lower_bound(all, first_, {}, &Occurrence::slot), all.end()};
}

bool WindowMatcher::has(TsQuery, std::size_t index) {
  const std::span<const Occurrence> found = from_window(index);
  return !found.empty() && found.front().slot <= last_;
}

bool WindowMatcher::locate(TsQuery, std::size_t index, Places& places) {
  int previous = 0;
  for (const Occurrence& occurrence : from_window(index)) {
    check_interrupts();
    if (occurrence.slot > last_) break;
    if (std::exchange(previous, occurrence.place) != occurrence.place) places.push_back(occurrence.place);
  }
  return true;
}

extern constinit const Module matching_module{.functions = functions};

}  // namespace pgwisp::text_search
