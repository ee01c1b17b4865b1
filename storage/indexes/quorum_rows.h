#pragma once

#include <vector>

#include "storage/indexes/posting.h"

namespace pgwisp::storage {

/// Finds the rows that have enough of some tokens. It counts them for a window of rows at a time, one token after
/// another, which costs a few instructions for each entry however many the tokens are.
class QuorumRows {
 public:
  /// It borrows the tree.
  QuorumRows(const BTree& postings, const TokenQuery::Quorum& quorum);

  /// `no_row` if there is none. `from` is never less than it was before.
  RowId first_from(RowId from);

 private:
  /// False if too few of the tokens have rows left.
  bool count_window(RowId from);

  std::vector<Posting> postings_;
  std::size_t least_;
  std::vector<std::uint32_t> counts_;
  /// What the last window found and is not yet passed, with the earliest row last.
  std::vector<RowId> found_;
};

}  // namespace pgwisp::storage
