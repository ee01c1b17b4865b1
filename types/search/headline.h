#pragma once

#include <optional>

#include "types/search/analyzer.h"
#include "types/search/headline_options.h"
#include "types/search/matching.h"

namespace pgwisp::text_search {

/// `ts_headline`: chooses the parts of a document that show best why it matches, and marks the query's words in them.
class Headliner {
 public:
  /// It borrows all three.
  Headliner(Analyzer& analyzer, TsQuery query, const HeadlineOptions& options)
      : analyzer_(analyzer), query_(query), options_(options) {}

  /// Valid until the next call.
  std::string_view headline(std::string_view document);

 private:
  using Index = std::int64_t;

  /// A token. One that matches several operands is followed by an echo for each but the first, which is never shown
  /// but counts towards lengths, as in PostgreSQL.
  struct Slot {
    Token token;
    /// Of one that matches.
    int place = 0;
    bool matches = false;
    bool is_echo = false;
    bool is_shown = false;
  };

  /// The slots from `first` to `last`.
  struct Stretch {
    Index first = 0;
    Index last = -1;
    std::int64_t words = 0;
    std::int64_t hits = 0;
  };

  void read(std::string_view document);
  Index size() const { return static_cast<Index>(slots_.size()); }
  bool is_word(Index index) const;
  bool is_hit(Index index) const { return slots_[index].matches && !slots_[index].is_echo; }
  bool is_poor_end(Index index) const;
  void count(Stretch& stretch, Index index, int sign = 1) const;

  /// The next stretch that satisfies the query. The cursor starts at 0.
  std::optional<Stretch> next_cover(Index& cursor);
  /// Its cursor is a slot, and that of the next a place.
  std::optional<Stretch> next_cover_by_trial(Index& from);
  std::optional<Stretch> next_cover_of_terms(Index& from);
  Stretch opening() const;

  Stretch best_passage();
  Stretch passage_around(const Stretch& cover) const;
  void lengthen(Stretch& passage) const;

  /// False if there are none.
  bool show_fragments();
  Stretch first_fragment_of(Index first, Index last) const;
  Stretch widened(Stretch fragment) const;

  void show(const Stretch& stretch);
  void write();

  Analyzer& analyzer_;
  TsQuery query_;
  const HeadlineOptions& options_;
  ChargedVector<Slot> slots_;
  /// The slots that match.
  ChargedVector<Index> matching_;
  WindowMatcher matcher_;
  ChargedVector<TermPlaces> terms_;
  Buffer out_;
};

}  // namespace pgwisp::text_search
