#include "sql/plan/joins/search.h"

#include <bit>

namespace pgwisp::plan::joins {
namespace {

bool are_related(const Side& left, const Side& right) { return left.neighbours.meets(right.items); }
bool stands_alone(const Side& side) { return side.items.includes(side.neighbours); }

}  // namespace

Search::Search(const Graph& graph, Pricing& pricing) : graph_(graph), pricing_(pricing) {
  for (int index = 0; index < graph.size(); ++index) {
    check_interrupts();
    Subset& subset = subsets_.emplace_back(Subset{graph.side_of(index), index});
    subset.is_single_row = graph.has_one_match(index, {});
    pricing.offer_scans(subset);
  }
}

bool Search::gives_single_row(const Subset& left, const Subset& right) const {
  const auto matches_once = [&](const Subset& side) {
    return side.is_single_row || (side.item >= 0 && graph_.has_one_match(side.item, pairing_.condition));
  };
  if (pairing_.type == JoinType::semi || pairing_.type == JoinType::anti) return left.is_single_row;
  return (left.is_single_row && matches_once(right)) ||
         (pairing_.type == JoinType::inner && right.is_single_row && matches_once(left));
}

void Search::join(Subset& joined, const Subset& left, const Subset& right) {
  check_interrupts();
  if (joined.items.empty())
    static_cast<Side&>(joined) = {left.items | right.items, left.neighbours | right.neighbours, left.head};
  graph_.pair(left, right, pairing_);
  joined.is_single_row = joined.is_single_row || gives_single_row(left, right);
  pricing_.offer_joins(joined, left, right, pairing_);
}

const Subset& Search::greedily_from(int first, double row_cost) {
  const Subset* current = &subsets_[first];
  for (int count = 1; count < graph_.size(); ++count) {
    Subset best;
    // Cross products come last.
    for (const bool takes_any : {false, true}) {
      for (int index = 0; index < graph_.size(); ++index) {
        const Subset& next = subsets_[index];
        if (current->items.has(index) || !(takes_any || are_related(*current, next)) ||
            !graph_.may_join(*current, next))
          continue;
        Subset joined;
        join(joined, *current, next);
        if (best.items.empty() ||
            joined.cheapest().cost + joined.rows * row_cost < best.cheapest().cost + best.rows * row_cost)
          best = std::move(joined);
      }
      if (!best.items.empty()) break;
    }
    current = &subsets_.emplace_back(std::move(best));
  }
  return *current;
}

const Subset* Search::exhaustively() {
  // By the bits of their items.
  std::vector<Subset*> found(std::size_t{1} << graph_.size());
  for (int index = 0; index < graph_.size(); ++index) found[std::size_t{1} << index] = &subsets_[index];
  for (unsigned bits = 3; bits < found.size(); ++bits) {
    if (std::has_single_bit(bits)) continue;
    const auto divide = [&](unsigned part) {
      const Subset* left = found[bits ^ part];
      const Subset* right = found[part];
      if (left == nullptr || right == nullptr) return;
      if (!are_related(*left, *right) && !stands_alone(*left) && !stands_alone(*right)) return;
      if (!graph_.may_join(*left, *right)) std::swap(left, right);
      if (!graph_.may_join(*left, *right)) return;
      if (found[bits] == nullptr) found[bits] = &subsets_.emplace_back();
      join(*found[bits], *left, *right);
    };
    // The first of equal candidates wins, so the order in which the query names the items comes first.
    const unsigned later = bits & (bits - 1);
    for (unsigned rest = std::has_single_bit(later) ? later : bits; rest != 0; rest ^= std::bit_floor(rest))
      divide(std::bit_floor(rest));
    for (unsigned part = (later - 1) & later; part != 0; part = (part - 1) & later) {
      if (!std::has_single_bit(part)) divide(part);
    }
  }
  return found.back();
}

}  // namespace pgwisp::plan::joins
