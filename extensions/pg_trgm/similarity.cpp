#include "extensions/pg_trgm/similarity.h"

#include <algorithm>
#include <utility>

#include "runtime/interrupts.h"

namespace pgwisp::trgm {

float share_of(std::size_t common, std::size_t one, std::size_t other) {
  return common == 0 ? 0 : static_cast<float>(common) / static_cast<float>(one + other - common);
}

float Comparer::measure(Extent extent, std::string_view query, std::string_view text, double threshold) {
  if (query_ != query) {
    // Either side of a symmetric measure may be the one that stays, so each is tried in turn.
    if (extent == Extent::whole && (query_ == text || (tries_other_side_ = !tries_other_side_))) std::swap(query, text);
    if (query_ != query) set_query(query);
  }
  text_.assign(text, alphabet_);
  if (threshold > 0) {
    const auto at_most = static_cast<std::size_t>(
        std::ranges::count_if(text_.trigrams, [&](Trigram trigram) { return query_trigrams_.contains(trigram); }));
    if (share_of(at_most, query_trigrams_.size(), at_most) < threshold) return 0;
  }
  return extent == Extent::whole ? whole_similarity() : best_run_similarity(extent == Extent::words);
}

void Comparer::set_query(std::string_view query) {
  query_.reset();
  text_.assign(query, alphabet_);
  query_trigrams_.assign(text_);
  query_ = query;
}

float Comparer::whole_similarity() {
  text_trigrams_.assign(text_);
  const auto common = std::ranges::count_if(text_trigrams_.members(),
                                            [&](Trigram trigram) { return query_trigrams_.contains(trigram); });
  return share_of(common, query_trigrams_.size(), text_trigrams_.size());
}

/// The search is greedy, as PostgreSQL's is: once the run's start has moved on, it never goes back.
float Comparer::best_run_similarity(bool takes_whole_words) {
  text_trigrams_.reset(text_.trigrams.size());
  places_.clear();
  for (const Trigram trigram : text_.trigrams) {
    check_interrupts();
    places_.push_back({text_trigrams_.add(trigram), query_trigrams_.contains(trigram), places_.empty()});
  }
  places_.push_back({});
  for (const std::size_t end : text_.word_ends) places_[end].begins_word = true;
  seen_until_.assign(text_trigrams_.size(), 0);

  Run run;
  if (!takes_whole_words) run.first = std::ranges::find_if(places_, &Place::is_common) - places_.begin();
  float best = 0;
  for (std::size_t last = run.first; last < text_.trigrams.size(); ++last) {
    const Place& place = places_[last];
    if (std::exchange(seen_until_[place.number], last + 1) <= run.first) {
      ++run.different;
      run.common += static_cast<std::size_t>(place.is_common);
    }
    if (takes_whole_words ? !places_[last + 1].begins_word : !place.is_common) continue;
    run = best_ending(run, last, takes_whole_words);
    best = std::max(best, score(run));
  }
  return best;
}

Comparer::Run Comparer::best_ending(Run run, std::size_t last, bool takes_whole_words) const {
  check_interrupts(static_cast<int>(1 + (last - run.first) / 16));
  Run best = run;
  float best_score = score(run);
  // No shorter run can do better than one that has these common trigrams and nothing else.
  while (run.first < last && share_of(run.common, query_trigrams_.size(), run.common) > best_score) {
    const Place& dropped = places_[run.first++];
    if (seen_until_[dropped.number] == run.first) {
      --run.different;
      run.common -= static_cast<std::size_t>(dropped.is_common);
    }
    if ((takes_whole_words && !places_[run.first].begins_word) || score(run) <= best_score) continue;
    best = run;
    best_score = score(run);
  }
  return best;
}

}  // namespace pgwisp::trgm
