#pragma once

#include <optional>
#include <string>

#include "extensions/pg_trgm/trigrams.h"

namespace pgwisp::trgm {

/// What a query is compared with: the whole text, its best run of trigrams, or its best run of whole words.
enum class Extent : std::uint8_t { whole, trigrams, words };

/// The part of all trigrams on either side that both have.
float share_of(std::size_t common, std::size_t one, std::size_t other);

/// Measures similarity at one place in a statement, where the query seldom changes and so is taken apart once.
class Comparer {
 public:
  explicit Comparer(Alphabet alphabet) : alphabet_(alphabet) {}

  /// If the result is below `threshold`, it may give any number that is.
  float measure(Extent extent, std::string_view query, std::string_view text, double threshold = 0);

 private:
  /// A stretch of the text's trigrams from `first` on, and how many different ones it has.
  struct Run {
    std::size_t first = 0;
    std::size_t different = 0;
    std::size_t common = 0;
  };

  void set_query(std::string_view query);
  float whole_similarity();
  float best_run_similarity(bool takes_whole_words);
  /// The best of the runs that begin within this one, and end with it at `last`.
  Run best_ending(Run run, std::size_t last, bool takes_whole_words) const;
  float score(const Run& run) const { return share_of(run.common, query_trigrams_.size(), run.different); }

  const Alphabet alphabet_;
  std::optional<std::string> query_;
  bool tries_other_side_ = false;
  TrigramSet query_trigrams_;
  TrigramList text_;
  TrigramSet text_trigrams_;

  struct Place {
    /// Of the trigram, in `text_trigrams_`.
    std::uint32_t number;
    bool is_common;
    bool begins_word;
  };
  std::vector<Place> places_;
  /// For each trigram of the text, the place after its latest; 0 before it has come.
  std::vector<std::size_t> seen_until_;
};

}  // namespace pgwisp::trgm
