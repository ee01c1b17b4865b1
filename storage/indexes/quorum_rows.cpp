#include "storage/indexes/quorum_rows.h"

#include <algorithm>

#include "runtime/interrupts.h"

namespace pgwisp::storage {
namespace {

/// Its counts fit in the processor's first cache.
constexpr std::size_t quorum_window = 4096;

}  // namespace

QuorumRows::QuorumRows(const BTree& postings, const TokenQuery::Quorum& quorum) : least_(quorum.least) {
  for (const IndexToken token : quorum.tokens) {
    check_interrupts();
    if (const Posting posting(postings, token); posting.row() != no_row) postings_.push_back(posting);
  }
}

RowId QuorumRows::first_from(RowId from) {
  while (!found_.empty() && found_.back() < from) found_.pop_back();
  while (found_.empty()) {
    if (!count_window(from)) return no_row;
  }
  return found_.back();
}

bool QuorumRows::count_window(RowId from) {
  for (Posting& posting : postings_) {
    check_interrupts();
    if (posting.row() != no_row && posting.row() < from) posting.skip_to(from);
  }
  std::erase_if(postings_, [](const Posting& posting) { return posting.row() == no_row; });
  if (postings_.size() < least_) return false;

  const RowId first = std::ranges::min_element(postings_, {}, &Posting::row)->row();
  counts_.assign(quorum_window, 0);
  for (Posting& posting : postings_) {
    int steps = 1;
    for (RowId row = posting.row(); row != no_row && row - first < quorum_window; row = posting.row(), ++steps) {
      if (++counts_[row - first] == least_) found_.push_back(row);
      posting.advance();
    }
    check_interrupts(1 + steps / 16);
  }
  std::ranges::sort(found_, std::greater());
  return true;
}

}  // namespace pgwisp::storage
