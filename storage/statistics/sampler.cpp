#include "storage/statistics/sampler.h"

#include <algorithm>
#include <bit>
#include <cmath>

#include "runtime/interrupts.h"
#include "storage/database.h"
#include "storage/indexes/ordered_index.h"
#include "storage/store_directory.h"
#include "types/hash.h"
#include "types/text/collation.h"

namespace pgwisp::storage {
namespace {

constexpr std::size_t smallest_sample = 256;
constexpr std::size_t largest_sample = 8192;
constexpr int pages_drawn_per_latch = 64;

/// The numbers of versions to pass over between those that are drawn.
class Gaps {
 public:
  explicit Gaps(double chance) : scale_(chance < 1 ? 1 / std::log1p(-chance) : 0) {}

  std::size_t next() {
    const double uniform = static_cast<double>((hash_word(hash_word(++count_)) >> 11) + 1) * 0x1p-53;
    return static_cast<std::size_t>(std::log(uniform) * scale_);
  }

 private:
  double scale_;
  std::uint64_t count_ = 0;
};

}  // namespace

std::shared_ptr<const Sample> SampleSlot::sample() const {
  const Hold hold(latch_);
  return sample_;
}

void SampleSlot::fill(std::shared_ptr<const Sample> sample) {
  const Hold hold(latch_);
  sample_.swap(sample);
}

std::size_t Sampler::sample_size(std::size_t table_rows) {
  return std::clamp(static_cast<std::size_t>(8 * std::sqrt(table_rows)), smallest_sample, largest_sample);
}

std::shared_ptr<const Sample> Sampler::kept_sample() const {
  std::shared_ptr<const Sample> sample;
  database_.stores().with_table(table_, [&](const Table& table) {
    const SharedHold latch(table.latch_);
    if (table.sample_slot_ != nullptr && table.sample_slot_->serves(table.changes()))
      sample = table.sample_slot_->sample();
  });
  return sample;
}

std::shared_ptr<const Sample> Sampler::take_sample(std::vector<Oid> types, bool replaces) const {
  std::shared_ptr<SampleSlot> slot;
  std::size_t table_rows = 0;
  database_.stores().with_table(table_, [&](const Table& table) {
    slot = table.sample_slot(replaces);
    table_rows = table.estimated_rows();
  });
  std::vector<StoredValues> rows;
  if (table_rows > 0) draw(static_cast<double>(sample_size(table_rows)) / static_cast<double>(table_rows), rows);
  shuffle(rows);
  auto sample = std::make_shared<const Sample>(std::move(rows), table_rows, std::move(types));
  if (slot != nullptr) slot->fill(sample);
  return sample;
}

void Sampler::draw(double chance, std::vector<StoredValues>& rows, const Visibility* visibility) const {
  const auto is_wanted = [&](const Version& version) {
    return version.values != nullptr &&
           (visibility != nullptr ? visibility->sees(version.created, version.deleted) : version.deleted == never);
  };
  Gaps gaps(chance);
  std::size_t gap = gaps.next();
  RowId next = 1;
  RowId end = no_row;
  for (bool has_more = true; std::exchange(has_more, false); check_interrupts(pages_drawn_per_latch)) {
    database_.stores().with_table(table_, [&](const Table& table) {
      const SharedHold latch(table.latch_);
      if (end == no_row) end = table.versions_.end();
      for (int pages = 0; pages < pages_drawn_per_latch; ++pages) {
        const VersionHeap::PageView page = table.versions_.page_from(next);
        if (page.present == 0 || page.first >= end) return;
        const auto count = static_cast<std::size_t>(std::popcount(page.present));
        for (; gap < count; gap += gaps.next() + 1) {
          if (is_wanted(page.versions[gap])) StoredRow::retain(rows.emplace_back(page.versions[gap].values).get());
        }
        gap -= count;
        next = page.first + VersionHeap::page_size;
      }
      has_more = true;
    });
  }
}

void shuffle(std::vector<StoredValues>& rows) {
  for (std::size_t count = rows.size(); count > 1; --count)
    rows[count - 1].swap(rows[hash_word(hash_word(count)) % count]);
}

std::optional<double> count_in_index(const Database& database, StoreId index_id, const SampledColumn& column,
                                     ValueBound lower, ValueBound upper) {
  std::optional<double> count;
  database.stores().with_index(index_id, [&](Index& index) {
    const KeyColumn& key = index.definition().columns.front();
    const bool has_same_order =
        key.collation == column.collation || (orders_bytewise(key.collation) && orders_bytewise(column.collation));
    if (index.definition().structure != IndexStructure::ordered || key.position != column.position ||
        key.ops->compare != column.ops->compare || !has_same_order)
      return;
    const KeyOrder& order = index.ordered().order();
    const ValueBound& first = key.descending ? upper : lower;
    const ValueBound& last = key.descending ? lower : upper;
    // An open end stops at the NULLs if they are on its side.
    const auto place = [&](const ValueBound& bound, bool has_nulls, RowId outside, RowId inside) {
      if (bound.value.is_null() && !has_nulls) return order.probe({}, outside);
      return order.probe({&bound.value, 1}, bound.inclusive && !bound.value.is_null() ? outside : inside);
    };
    count = index.ordered().estimate_entries(place(first, key.nulls_first, Probe::before_all, Probe::after_all),
                                             place(last, !key.nulls_first, Probe::after_all, Probe::before_all));
  });
  return count;
}

}  // namespace pgwisp::storage
