#include <algorithm>

#include "runtime/gradual_growth.h"
#include "runtime/huge_pages.h"
#include "runtime/interrupts.h"
#include "storage/indexes/ordered_index.h"
#include "storage/rows/stored_row.h"
#include "storage/table.h"

namespace pgwisp::storage {

/// Gathers the entries, sorts them, and makes the tree from the bottom up.
class OrderedIndex::Loader final : public IndexLoader {
 public:
  explicit Loader(OrderedIndex& index) : index_(index) { entries_.reserve(index.table().estimated_rows()); }
  ~Loader() override {
    for (; !keys_.empty(); keys_.pop_back()) share_thread();
  }

  void add(std::span<const Datum> key, RowId row) override;
  Row finish(bool unique) override;
  void expect_count(std::size_t keys) override {
    entries_.reserve(keys);
    ask_for_huge_pages(entries_.data(), keys * sizeof(Entry));
  }
  void expect_order(std::span<const std::uint32_t> places) override { expected_order_ = places; }

 private:
  void apply_expected_order();
  Row find_duplicate() const;

  OrderedIndex& index_;
  std::span<const std::uint32_t> expected_order_;
  std::vector<Entry> entries_;
  /// Sorting can be interrupted halfway through a move, so the entries do not own their keys.
  std::vector<StoredValues> keys_;
};

std::unique_ptr<IndexLoader> OrderedIndex::start_loading() { return std::make_unique<Loader>(*this); }

void OrderedIndex::Loader::add(std::span<const Datum> key, RowId row) {
  const Probe place = index_.order_.probe(key, row);
  const bool stored = index_.order_.needs_key(place);
  if (stored) make_room_gradually(keys_);
  make_room_gradually(entries_);
  if (stored) keys_.push_back(StoredValues(StoredRow::make(key)));
  entries_.push_back({place.prefix, row, stored ? keys_.back().get() : nullptr});
}

Row OrderedIndex::Loader::finish(bool unique) {
  BTree by_row;
  if (index_.computed_) {
    std::vector<Entry> swapped;
    swapped.reserve(entries_.size());
    for (const Entry& entry : entries_) {
      check_interrupts();
      swapped.push_back({entry.row, entry.prefix, entry.key});
    }
    by_row.load(swapped);
  }
  if (expected_order_.size() == entries_.size() && !std::ranges::is_sorted(expected_order_)) apply_expected_order();
  const KeyOrder& order = index_.order_;
  const auto before = [&order](const Entry& left, const Entry& right) {
    check_interrupts();
    return order.compare(left, order.probe(right)) < 0;
  };
  if (!std::ranges::is_sorted(entries_, before)) std::ranges::sort(entries_, before);
  if (const Row duplicate = unique ? find_duplicate() : Row{}) return duplicate;

  BTree sorted;
  sorted.load(entries_);
  index_.take_entries(sorted, by_row);
  return {};
}

void OrderedIndex::Loader::apply_expected_order() {
  std::vector<Entry> ordered;
  ordered.reserve(entries_.size());
  ask_for_huge_pages(ordered.data(), entries_.size() * sizeof(Entry));
  for (const std::uint32_t place : expected_order_) ordered.push_back(entries_[place]);
  entries_ = std::move(ordered);
}

Row OrderedIndex::Loader::find_duplicate() const {
  const KeyOrder& order = index_.order_;
  // The first live entry with the current key, or else the last one looked at.
  const Entry* earlier = nullptr;
  for (const Entry& entry : entries_) {
    check_interrupts();
    const Row rival = earlier != nullptr && order.compare_keys(*earlier, order.probe(entry)) == 0 &&
                              (index_.definition().nulls_equal || !order.has_null(entry))
                          ? index_.row_if_live(earlier->row)
                          : Row{};
    if (rival && index_.row_if_live(entry.row)) return rival;
    if (!rival) earlier = &entry;
  }
  return {};
}

}  // namespace pgwisp::storage
