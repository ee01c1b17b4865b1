#include <random>
#include <set>

#include "base/memory_budget.h"
#include "storage/btree/cursor.h"
#include "test_store.h"

namespace pgwisp::storage {
namespace {

/// A key, or none for NULL, and a row.
using Item = std::pair<std::optional<std::int64_t>, RowId>;

struct ItemOrder {
  bool operator()(const Item& left, const Item& right) const {
    if (left.first == right.first) return left.second < right.second;
    if (!left.first || !right.first) return !left.first == column->nulls_first;
    return (*left.first < *right.first) != column->descending;
  }
  const KeyColumn* column;
};

/// A tree beside the set that it should equal.
struct Modelled {
  BTree tree;
  std::set<Item, ItemOrder> model;
};

class BTreeTest : public testing::TestWithParam<std::tuple<const TypeOps*, bool, bool>> {
 protected:
  Probe probe(const Item& item) {
    key_ = item.first ? Datum::of_integer(*item.first) : Datum::null();
    return order.probe({&key_, 1}, item.second);
  }

  Item random_item() {
    const std::optional<std::int64_t> extremes[] = {std::nullopt, INT64_MIN, INT64_MAX};
    return {random() % 20 == 0 ? extremes[random() % 3] : static_cast<std::int64_t>(random() % 3000) - 1500,
            ++last_row_};
  }

  void insert(Modelled& target, const Item& item) {
    const Probe place = probe(item);
    target.tree.insert(order, place,
                       {place.prefix, place.row, order.needs_key(place) ? StoredRow::make({place.key, 1}) : nullptr});
    target.model.insert(item);
  }

  void erase_near(Modelled& target, const Item& item) {
    EXPECT_FALSE(target.tree.erase(order, probe(item)));
    auto victim = target.model.lower_bound(item);
    if (victim == target.model.end()) victim = target.model.begin();
    EXPECT_TRUE(target.tree.erase(order, probe(*victim)));
    target.model.erase(victim);
  }

  /// Walks both ways from a random place.
  void expect_equal(const Modelled& target) {
    const Item start = random_item();
    std::vector<RowId> rows;
    for (BTreeCursor cursor(target.tree, order, probe(start), false); !cursor.at_end(); cursor.move(-1)) {
      rows.push_back(cursor.entry().row);
    }
    EXPECT_EQ(rows.size(), std::distance(target.model.begin(), target.model.lower_bound(start)));
    std::ranges::reverse(rows);
    for (BTreeCursor cursor(target.tree, order, probe(start), true); !cursor.at_end(); cursor.move(1)) {
      rows.push_back(cursor.entry().row);
    }
    EXPECT_TRUE(std::ranges::equal(rows, target.model, {}, {}, &Item::second));
  }

  const KeyColumn column{std::get<0>(GetParam()), nullptr, std::get<1>(GetParam()), std::get<2>(GetParam())};
  const KeyOrder order{{&column, 1}};
  std::mt19937_64 random{7};

 private:
  Datum key_ = Datum::null();
  RowId last_row_ = 0;
};

TEST_P(BTreeTest, AgreesWithASetWhileCopiesStayUnchanged) {
  const std::size_t memory = charged_memory();
  {
    Modelled current{{}, std::set<Item, ItemOrder>({&column})};
    std::vector<Modelled> copies;
    for (const unsigned insert_percent : {90, 50, 5}) {
      for (int step = 0; step < 7000; ++step) {
        if (random() % 100 < insert_percent || current.model.empty()) {
          insert(current, random_item());
        } else {
          erase_near(current, random_item());
        }
        if (step % 1000 == 0) expect_equal(current);
        if (step % 5000 == 4999) copies.push_back(current);
      }
    }
    for (const Modelled& copy : copies) expect_equal(copy);
  }
  EXPECT_EQ(charged_memory(), memory);
}

TEST_P(BTreeTest, ABulkLoadedTreeCanBeChanged) {
  Modelled current{{}, std::set<Item, ItemOrder>({&column})};
  while (current.model.size() < 3601) current.model.insert(random_item());
  std::vector<StoredValues> keys;
  std::vector<Entry> entries;
  entries.reserve(current.model.size());
  for (const Item& item : current.model) {
    const Probe place = probe(item);
    keys.emplace_back(order.needs_key(place) ? StoredRow::make({place.key, 1}) : nullptr);
    entries.push_back({place.prefix, place.row, keys.back().get()});
  }
  current.tree.load(entries);
  expect_equal(current);
  for (int step = 0; step < 500; ++step) insert(current, random_item());
  expect_equal(current);
  while (!current.model.empty()) erase_near(current, random_item());
  expect_equal(current);
}

INSTANTIATE_TEST_SUITE_P(Orders, BTreeTest,
                         testing::Combine(testing::Values(&exact_ops, &coarse_ops), testing::Bool(), testing::Bool()),
                         [](const auto& each) { return std::to_string(each.index); });

}  // namespace
}  // namespace pgwisp::storage
