#include "storage/indexes/inverted_index.h"

#include <algorithm>

#include "runtime/interrupts.h"
#include "storage/btree/cursor.h"
#include "types/index_support.h"

namespace pgwisp::storage {
namespace {

using Clauses = std::vector<std::vector<IndexToken>>;

/// All columns share one tree. Tokens of two columns seldom meet, but since they can, such an index is never exact.
IndexToken in_column(IndexToken token, std::size_t column) { return token + column * 0x9e3779b97f4a7c15; }

/// Every version, for a search that no token narrows.
class AllVersions final : public Candidates {
 public:
  AllVersions(const BTree& versions, bool is_exact)
      : versions_(versions), cursor_(versions_, word_order, {}, true), is_exact_(is_exact) {}

  Candidate next() override {
    check_interrupts();
    if (cursor_.at_end()) return {};
    const RowId row = cursor_.entry().row;
    cursor_.move(1);
    return {row};
  }
  bool is_exact() const override { return is_exact_; }

 private:
  const BTree versions_;
  BTreeCursor cursor_;
  const bool is_exact_;
};

/// The versions that have a token of every clause. Each clause in turn skips to the row that the last one reached, so
/// the rarest sets the pace.
class TokenMatches final : public Candidates {
 public:
  TokenMatches(const BTree& postings, const Clauses& clauses, bool is_exact)
      : postings_(postings), is_exact_(is_exact) {
    for (const std::vector<IndexToken>& tokens : clauses) {
      std::vector<Place>& places = clauses_.emplace_back();
      for (const IndexToken token : tokens) places.push_back({no_row, token});
    }
  }

  Candidate next() override {
    RowId row = last_ + 1;
    for (std::size_t clause = 0, agreed = 0; agreed < clauses_.size(); clause = (clause + 1) % clauses_.size()) {
      const RowId found = first_from(clauses_[clause], row);
      if (found == no_row) return {};
      agreed = found == row ? agreed + 1 : 1;
      row = found;
    }
    last_ = row;
    return {row};
  }
  bool is_exact() const override { return is_exact_; }

 private:
  /// The row that a token has reached.
  struct Place {
    RowId row;
    IndexToken token;
  };

  /// `places` is a heap with the earliest row first. Tokens leave it as they run out of rows.
  RowId first_from(std::vector<Place>& places, RowId from) const {
    while (!places.empty() && places.front().row < from) {
      check_interrupts();
      std::ranges::pop_heap(places, std::greater(), &Place::row);
      const BTreeCursor cursor(postings_, word_order, {places.back().token, from - 1}, true);
      if (cursor.at_end() || cursor.entry().prefix != places.back().token) {
        places.pop_back();
      } else {
        places.back().row = cursor.entry().row;
        std::ranges::push_heap(places, std::greater(), &Place::row);
      }
    }
    return places.empty() ? no_row : places.front().row;
  }

  const BTree postings_;
  std::vector<std::vector<Place>> clauses_;
  RowId last_ = no_row;
  const bool is_exact_;
};

}  // namespace

std::unique_ptr<Candidates> InvertedIndex::search(std::span<const KeyCondition> conditions,
                                                  std::optional<KeyOrigin>) const {
  Clauses clauses;
  bool is_exact = definition().columns.size() == 1;
  for (const KeyCondition& condition : conditions) {
    const KeyColumn& column = definition().columns[condition.column];
    TokenQuery query = column.tokens->query(condition.strategy, condition.operand, column.collation);
    // With no clause, nothing keeps out NULL.
    is_exact = is_exact && query.is_exact && !query.clauses.empty();
    for (std::vector<IndexToken>& clause : query.clauses) {
      for (IndexToken& token : clause) token = in_column(token, condition.column);
      clauses.push_back(std::move(clause));
    }
  }
  SharedHold hold(latch());
  const BTree entries(clauses.empty() ? versions() : postings_);
  hold.unlock();
  if (clauses.empty()) return std::make_unique<AllVersions>(entries, is_exact);
  return std::make_unique<TokenMatches>(entries, clauses, is_exact);
}

SketchedIndex::Sketch InvertedIndex::sketch_of(std::span<const Datum> key) const {
  Sketch tokens;
  for (std::size_t place = 0; place < key.size(); ++place) {
    if (key[place].is_null()) continue;
    const KeyColumn& column = definition().columns[place];
    const std::size_t first = tokens.size();
    column.tokens->tokens(key[place], column.collation, tokens);
    for (IndexToken& token : std::span(tokens).subspan(first)) token = in_column(token, place);
  }
  std::ranges::sort(tokens, [](IndexToken left, IndexToken right) {
    check_interrupts();
    return left < right;
  });
  tokens.erase(std::ranges::unique(tokens).begin(), tokens.end());
  return tokens;
}

void InvertedIndex::add_entries(const Sketch& sketch, RowId row) {
  constexpr std::size_t tokens_per_latch = 256;
  for (std::span rest(sketch); !rest.empty();) {
    const std::span piece = rest.first(std::min(rest.size(), tokens_per_latch));
    rest = rest.subspan(piece.size());
    check_interrupts(static_cast<int>(piece.size()));
    const Hold hold(latch());
    for (const IndexToken token : piece) postings_.insert(word_order, {token, row}, {token, row, nullptr});
  }
}

void InvertedIndex::remove_entries(const Sketch& sketch, RowId row) {
  for (const IndexToken token : sketch) postings_.erase(word_order, {token, row});
}

}  // namespace pgwisp::storage
