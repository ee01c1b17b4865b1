#include "storage/indexes/inverted_index.h"

#include <algorithm>
#include <queue>
#include <utility>

#include "runtime/interrupts.h"
#include "storage/indexes/posting.h"
#include "storage/indexes/quorum_rows.h"
#include "types/index_support.h"

namespace pgwisp::storage {
namespace {

KeyType key_type_of(const KeyColumn& column, CallContext* context = nullptr) {
  return {column.ops, column.collation, column.locale, column.option, context};
}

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
    const RowId row = cursor_.entry().prefix;
    cursor_.move(1);
    return {row};
  }
  bool is_exact() const override { return is_exact_; }

 private:
  const BTree versions_;
  BTreeCursor cursor_;
  const bool is_exact_;
};

/// The versions that have a token of every clause and meet every quorum, and their heirs. Each part in turn skips to
/// the row that the last one reached, so the rarest sets the pace.
class TokenMatches final : public Candidates {
 public:
  TokenMatches(const BTree& postings, const BTree& heirs, const TokenQuery& query)
      : postings_(postings), heirs_(heirs), is_exact_(query.is_exact) {
    for (const TokenQuery::Quorum& quorum : query.quorums) quorums_.emplace_back(postings_, quorum);
    clauses_.reserve(query.clauses.size());
    for (const std::vector<IndexToken>& tokens : query.clauses) {
      std::vector<Place>& places = clauses_.emplace_back();
      for (const IndexToken token : tokens) {
        check_interrupts();
        const Posting posting(postings_, token);
        if (posting.row() == no_row) continue;
        places.push_back({posting.row(), cursors_.size()});
        cursors_.push_back(posting);
      }
      std::ranges::make_heap(places, std::greater(), &Place::row);
      if (places.empty()) break;
    }
    upcoming_ = first_match_from(no_row + 1);
  }

  Candidate next() override {
    check_interrupts();
    if (!waiting_heirs_.empty() && (upcoming_ == no_row || waiting_heirs_.top() < upcoming_)) {
      const RowId heir = waiting_heirs_.top();
      waiting_heirs_.pop();
      return {heir};
    }
    if (upcoming_ == no_row) return {};
    const RowId row = std::exchange(upcoming_, first_match_from(upcoming_ + 1));
    if (heirs_.is_below(row)) return {row};
    for (Posting heir(heirs_, row); heir.row() != no_row; heir.skip_to(heir.row() + 1)) waiting_heirs_.push(heir.row());
    return {row};
  }
  bool is_exact() const override { return is_exact_; }

 private:
  /// The row that one of the cursors has reached.
  struct Place {
    RowId row;
    std::size_t cursor;
  };

  RowId first_match_from(RowId row) {
    const std::size_t parts = clauses_.size() + quorums_.size();
    for (std::size_t part = 0, agreed = 0; agreed < parts; part = (part + 1) % parts) {
      const RowId found =
          part < clauses_.size() ? first_from(clauses_[part], row) : quorums_[part - clauses_.size()].first_from(row);
      if (found == no_row) return no_row;
      agreed = found == row ? agreed + 1 : 1;
      row = found;
    }
    return row;
  }

  /// `places` is a heap with the earliest row first. Tokens leave it as they run out of rows.
  RowId first_from(std::vector<Place>& places, RowId from) {
    if (places.size() == 1 && places.front().row < from) {
      check_interrupts();
      Posting& posting = cursors_[places.front().cursor];
      posting.skip_to(from);
      if ((places.front().row = posting.row()) == no_row) places.clear();
    }
    while (!places.empty() && places.front().row < from) {
      check_interrupts();
      std::ranges::pop_heap(places, std::greater(), &Place::row);
      Posting& posting = cursors_[places.back().cursor];
      posting.skip_to(from);
      places.back().row = posting.row();
      if (posting.row() == no_row) {
        places.pop_back();
      } else {
        std::ranges::push_heap(places, std::greater(), &Place::row);
      }
    }
    return places.empty() ? no_row : places.front().row;
  }

  const BTree postings_;
  const BTree heirs_;
  std::vector<Posting> cursors_;
  std::vector<std::vector<Place>> clauses_;
  std::vector<QuorumRows> quorums_;
  RowId upcoming_ = no_row;
  std::priority_queue<RowId, std::vector<RowId>, std::greater<>> waiting_heirs_;
  const bool is_exact_;
};

}  // namespace

std::unique_ptr<Candidates> InvertedIndex::search(std::span<const KeyCondition> conditions,
                                                  std::optional<KeyOrigin>) const {
  TokenQuery all{.is_exact = definition().columns.size() == 1};
  for (const KeyCondition& condition : conditions) {
    const KeyColumn& column = definition().columns[condition.column];
    if (column.tokens == nullptr) continue;
    TokenQuery query =
        column.tokens->query(condition.strategy, condition.operand, key_type_of(column, condition.context));
    // With no clause, nothing keeps out NULL.
    all.is_exact = all.is_exact && query.is_exact && !query.clauses.empty();
    for (std::vector<IndexToken>& clause : query.clauses) {
      for (IndexToken& token : clause) token = in_column(token, condition.column);
      all.clauses.push_back(std::move(clause));
    }
    for (TokenQuery::Quorum& quorum : query.quorums) {
      for (IndexToken& token : quorum.tokens) token = in_column(token, condition.column);
      all.quorums.push_back(std::move(quorum));
    }
  }
  const bool takes_all = all.clauses.empty() && all.quorums.empty();
  SharedHold hold(latch());
  const BTree entries(takes_all ? versions() : postings_);
  const BTree inherited(heirs());
  hold.unlock();
  if (takes_all) return std::make_unique<AllVersions>(entries, all.is_exact);
  return std::make_unique<TokenMatches>(entries, inherited, all);
}

SketchedIndex::Sketch InvertedIndex::sketch_of(std::span<const Datum> key) const {
  constexpr std::size_t usual_tokens = 32;
  Sketch tokens;
  tokens.reserve(usual_tokens);
  for (std::size_t place = 0; place < key.size(); ++place) {
    const KeyColumn& column = definition().columns[place];
    if (key[place].is_null() || column.tokens == nullptr) continue;
    const std::size_t first = tokens.size();
    column.tokens->tokens(key[place], key_type_of(column), tokens);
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
