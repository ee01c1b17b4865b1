#pragma once

#include "storage/btree/cursor.h"
#include "types/index_support.h"

namespace pgwisp::storage {

/// Follows the rows that have one token.
class Posting {
 public:
  Posting(const BTree& postings, IndexToken token)
      : postings_(&postings), token_(token), cursor_(postings, word_order, {token, Probe::before_all}, true) {}

  /// `no_row` once they have run out.
  RowId row() const { return !cursor_.at_end() && cursor_.entry().prefix == token_ ? cursor_.entry().row : no_row; }

  void advance() { cursor_.move(1); }
  /// Its row must be an earlier one.
  void skip_to(RowId from) {
    constexpr int steps_before_search = 4;
    for (int step = 0; step < steps_before_search; ++step) {
      cursor_.move(1);
      if (row() == no_row || row() >= from) return;
    }
    cursor_ = BTreeCursor(*postings_, word_order, {token_, from - 1}, true);
  }

 private:
  const BTree* postings_;
  IndexToken token_;
  BTreeCursor cursor_;
};

}  // namespace pgwisp::storage
