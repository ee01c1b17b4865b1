#include "types/search/headline.h"

#include <tuple>

#include "runtime/interrupts.h"
#include "types/search/changes.h"

namespace pgwisp::text_search {
namespace {

/// Its parts follow it, and are shown in its place.
bool comes_again(TokenType type) {
  return type == TokenType::url || type == TokenType::compound || type == TokenType::ascii_compound ||
         type == TokenType::compound_with_digits;
}

}  // namespace

std::string_view Headliner::headline(std::string_view document) {
  read(document);
  if (options_.max_fragments == 0) {
    show(options_.highlights_all ? Stretch{0, size() - 1} : best_passage());
  } else if (!show_fragments()) {
    show(opening());
  }
  write();
  return out_.view();
}

void Headliner::read(std::string_view document) {
  slots_.clear();
  matching_.clear();
  matcher_.clear();
  WordParser parser = analyzer_.parse(document);
  for (int place = 0; const Token token = parser.next();) {
    if (!analyzer_.admits(token)) continue;
    const Lookup found = analyzer_.look_up(token);
    if (found.kind != Lookup::unknown) place = std::min(place + 1, last_place);
    const std::size_t first = slots_.size();
    for (std::size_t index = 0; found.kind == Lookup::lexeme && index < query_.size(); ++index) {
      check_interrupts();
      const QueryItem item = query_[index];
      if (item.term != Term::operand) continue;
      if (item.is_prefix ? !found.text.starts_with(query_.text(item)) : found.text != query_.text(item)) continue;
      matching_.push_back(size());
      matcher_.add(index, slots_.size(), place);
      slots_.push_back({.token = token, .place = place, .matches = true, .is_echo = slots_.size() > first});
    }
    if (slots_.size() == first) slots_.push_back({token});
  }
  matcher_.prepare(query_);
  if (changes::covers_from_terms.apply()) terms_ = matcher_.terms(query_);
}

bool Headliner::is_word(Index index) const {
  check_interrupts();
  const TokenType type = slots_[index].token.type;
  return type != TokenType::blank && type != TokenType::tag && !comes_again(type);
}

bool Headliner::is_poor_end(Index index) const {
  using enum TokenType;
  constexpr TokenType no_words[] = {scientific, version, decimal, signed_integer, unsigned_integer, protocol, entity};
  const Token& token = slots_[index].token;
  return !is_hit(index) && (!is_word(index) || std::ranges::count(no_words, token.type) != 0 ||
                            static_cast<std::int64_t>(token.text.size()) <= options_.short_word);
}

void Headliner::count(Stretch& stretch, Index index, int sign) const {
  if (is_word(index)) stretch.words += sign;
  if (is_hit(index)) stretch.hits += sign;
}

std::optional<Headliner::Stretch> Headliner::next_cover(Index& cursor) {
  return changes::covers_from_terms.apply() ? next_cover_of_terms(cursor) : next_cover_by_trial(cursor);
}

/// It ends where the last of the terms first occurs, and begins as late as it can.
std::optional<Headliner::Stretch> Headliner::next_cover_of_terms(Index& from) {
  const auto place_of = [&](Index slot) { return slots_[slot].place; };
  while (!terms_.empty()) {
    check_interrupts(static_cast<int>(terms_.size()));
    Index end = 0;
    for (const TermPlaces& term : terms_) {
      const auto found = std::ranges::lower_bound(term.ends, from);
      if (found == term.ends.end()) return std::nullopt;
      end = std::max<Index>(end, *found);
    }
    Index start = end;
    for (const TermPlaces& term : terms_)
      start = std::min<Index>(start, *std::prev(std::ranges::upper_bound(term.ends, end + term.width)) - term.width);
    start = std::max(start, from);
    from = start + 1;
    const auto first = std::ranges::lower_bound(matching_, start, {}, place_of);
    const auto past = std::ranges::upper_bound(matching_, end, {}, place_of);
    if (first < past && matcher_.satisfies(query_, *first, past[-1])) return Stretch{*first, past[-1]};
  }
  return std::nullopt;
}

std::optional<Headliner::Stretch> Headliner::next_cover_by_trial(Index& from) {
  constexpr std::int64_t most_fragments_counted = 1 << 20;
  const std::int64_t longest = std::max<std::int64_t>(options_.max_words * 10, 100) *
                               std::clamp<std::int64_t>(options_.max_fragments, 1, most_fragments_counted);
  for (auto first = std::ranges::lower_bound(matching_, from); first != matching_.end(); ++first) {
    for (auto last = first; last != matching_.end() && *last - *first < longest; ++last) {
      if (!matcher_.satisfies(query_, *first, *last)) continue;
      from = *first + 1;
      return Stretch{*first, *last};
    }
  }
  return std::nullopt;
}

Headliner::Stretch Headliner::opening() const {
  Stretch stretch;
  while (stretch.last + 1 < size() && stretch.words < options_.min_words) count(stretch, ++stretch.last);
  return stretch;
}

Headliner::Stretch Headliner::best_passage() {
  Stretch best = opening();
  std::tuple<bool, std::int64_t, bool> best_merit{false, -1, false};
  for (Index cursor = 0; const std::optional<Stretch> cover = next_cover(cursor);) {
    const Stretch passage = passage_around(*cover);
    const std::tuple merit(passage.last >= cover->last, passage.hits, passage.last >= 0 && !is_poor_end(passage.last));
    if (merit <= best_merit) continue;
    best = passage;
    best_merit = merit;
  }
  return best;
}

Headliner::Stretch Headliner::passage_around(const Stretch& cover) const {
  Stretch passage{cover.first, cover.first - 1};
  while (passage.last < cover.last && passage.words < options_.max_words) count(passage, ++passage.last);
  if (passage.words < options_.max_words) {
    lengthen(passage);
    return passage;
  }
  for (Index end = std::min(passage.last + 1, cover.last); passage.words > options_.min_words && is_poor_end(end);
       passage.last = --end)
    count(passage, end, -1);
  return passage;
}

/// Goes on to a good end, and if the document is over too soon, goes back to a good beginning.
void Headliner::lengthen(Stretch& passage) const {
  const auto may_end_at = [&](Index index) {
    return passage.words >= options_.max_words || (passage.words >= options_.min_words && !is_poor_end(index));
  };
  while (passage.last + 1 < size() && !may_end_at(passage.last)) count(passage, ++passage.last);
  if (passage.words >= options_.min_words) return;
  while (passage.first > 0 && !may_end_at(passage.first)) count(passage, --passage.first);
}

bool Headliner::show_fragments() {
  ChargedVector<Stretch> candidates;
  for (Index cursor = 0; const std::optional<Stretch> cover = next_cover(cursor);) {
    for (Index first = cover->first; first <= cover->last; first = candidates.back().last + 1)
      candidates.push_back(first_fragment_of(first, cover->last));
  }
  std::int64_t shown = 0;
  for (; shown < options_.max_fragments && !candidates.empty(); ++shown) {
    check_interrupts(static_cast<int>(std::min<std::size_t>(candidates.size(), 1 << 20)));
    const auto best = std::ranges::min_element(
        candidates, {}, [](const Stretch& candidate) { return std::pair(-candidate.hits, candidate.words); });
    const Stretch fragment = widened(*best);
    show(fragment);
    std::erase_if(candidates,
                  [&](const Stretch& other) { return other.first <= fragment.last && other.last >= fragment.first; });
  }
  return shown > 0;
}

/// As much of a cover as a fragment may hold, with a hit at each end.
Headliner::Stretch Headliner::first_fragment_of(Index first, Index last) const {
  while (first < last && !is_hit(first)) ++first;
  Stretch fragment{first, last};
  Index end = first;
  while (end <= last && fragment.words < options_.max_words) count(fragment, end++);
  if (end >= last) return fragment;
  for (; end >= first; --end) {
    fragment.last = end;
    if (is_hit(end)) break;
    if (is_word(end)) --fragment.words;
  }
  return fragment;
}

/// With the words around it that there is room for, and that are not shown already.
Headliner::Stretch Headliner::widened(Stretch fragment) const {
  if (fragment.words >= options_.max_words) return fragment;
  const Stretch core = fragment;
  const std::int64_t half_full = core.words + (options_.max_words - core.words) / 2;
  while (fragment.first > 0 && fragment.words < half_full && !slots_[fragment.first - 1].is_shown)
    count(fragment, --fragment.first);
  while (fragment.first < core.first && is_poor_end(fragment.first)) count(fragment, fragment.first++, -1);
  while (fragment.last + 1 < size() && fragment.words < options_.max_words && !slots_[fragment.last + 1].is_shown)
    count(fragment, ++fragment.last);
  while (fragment.last > core.last && is_poor_end(fragment.last)) --fragment.last;
  return fragment;
}

void Headliner::show(const Stretch& stretch) {
  for (Index index = stretch.first; index <= stretch.last; ++index) slots_[index].is_shown = !slots_[index].is_echo;
}

void Headliner::write() {
  out_.clear();
  bool has_begun = false;
  bool is_in_fragment = false;
  for (const Slot& slot : slots_) {
    check_interrupts();
    if (slot.is_echo) continue;
    const bool was_in_fragment = std::exchange(is_in_fragment, slot.is_shown);
    if (!slot.is_shown) continue;
    if (!was_in_fragment && std::exchange(has_begun, true)) out_.append(options_.fragment_delimiter);
    if (slot.token.type == TokenType::tag && !options_.highlights_all) {
      out_.append(' ');
    } else if (!comes_again(slot.token.type)) {
      if (slot.matches) out_.append(options_.start_mark);
      out_.append(slot.token.text);
      if (slot.matches) out_.append(options_.stop_mark);
    }
  }
}

}  // namespace pgwisp::text_search
