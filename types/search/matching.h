#pragma once

#include "types/search/values/query.h"

namespace pgwisp::text_search {

using Places = ChargedVector<std::uint16_t>;

/// Where a part of a query holds, by the place of its last word.
struct TermPlaces {
  Places ends;
  /// How far its first word is from its last.
  std::int64_t width = 0;
};

/// Tells whether a query holds of a document, which a subclass knows.
class Matcher {
 public:
  bool satisfies(TsQuery query) { return !query.empty() && holds(query, 0); }

 protected:
  ~Matcher() = default;

  /// Appends the terms that must all hold for this part of the query to hold, but for negated ones. False, with
  /// nothing appended, if it does not hold.
  bool find_terms(TsQuery query, std::size_t index, ChargedVector<TermPlaces>& terms);

  /// Whether the document has the operand at this index.
  virtual bool has(TsQuery query, std::size_t index) = 0;
  /// Appends the operand's places, ascending and each once. False if it occurs, but nobody knows where.
  virtual bool locate(TsQuery query, std::size_t index, Places& places) = 0;

 private:
  struct Spots;

  bool holds(TsQuery query, std::size_t index);
  Spots find_spots(TsQuery query, std::size_t index);
  Spots combine(QueryItem item, Spots left, Spots right);

  /// A stack of the places of those parts of a phrase that have not been combined yet.
  Places places_;
};

/// `vector @@ query`.
bool matches(TsVector vector, TsQuery query);

/// Matches a query against stretches of a document, which is a row of slots such as its words.
class WindowMatcher final : Matcher {
 public:
  /// Notes that the operand at an index of the query occurs in a slot. Places ascend with slots.
  void add(std::size_t operand, std::size_t slot, int place);
  /// Call it after the last `add`.
  void prepare(TsQuery query);
  /// Whether the query holds if only the slots from `first` to `last` count.
  bool satisfies(TsQuery query, std::size_t first, std::size_t last);
  /// In the whole document; none if the query does not hold of it.
  ChargedVector<TermPlaces> terms(TsQuery query);
  void clear() { occurrences_.clear(); }

 private:
  struct Occurrence {
    std::uint32_t operand;
    std::uint32_t slot;
    std::uint16_t place;
  };

  /// The operand's occurrences from the start of the window on.
  std::span<const Occurrence> from_window(std::size_t operand) const;
  bool has(TsQuery query, std::size_t index) override;
  bool locate(TsQuery query, std::size_t index, Places& places) override;

  ChargedVector<Occurrence> occurrences_;
  /// Where each item's occurrences begin.
  ChargedVector<std::uint32_t> starts_;
  std::size_t first_ = 0;
  std::size_t last_ = 0;
};

}  // namespace pgwisp::text_search
