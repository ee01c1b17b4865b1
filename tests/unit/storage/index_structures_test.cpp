#include <bit>
#include <cmath>
#include <random>

#include "base/memory_budget.h"
#include "storage/indexes/index_builder.h"
#include "storage/indexes/search_scan.h"
#include "test_store.h"
#include "types/index_support.h"

namespace pgwisp::storage {
namespace {

/// A set of numbers below 64 is held as bits, and a span of numbers as its low and its high end.
enum Strategy : std::uint8_t { overlaps = 1, contains = 2, equals = KeyCondition::equal, is_within = 4 };

Datum span_of(std::int64_t low, std::uint32_t high) { return Datum::of_words(low, high); }
double low_of(Datum span) { return static_cast<double>(span.integer()); }
double high_of(Datum span) { return span.second_word(); }

bool sets_hold(int strategy, Datum key, Datum operand) {
  const std::int64_t common = key.integer() & operand.integer();
  if (strategy == overlaps) return common != 0;
  return common == (strategy == contains ? operand.integer() : key.integer());
}

bool spans_hold(int strategy, Datum key, Datum operand) {
  if (strategy == overlaps) return low_of(key) <= high_of(operand) && high_of(key) >= low_of(operand);
  if (strategy == is_within) std::swap(key, operand);
  return low_of(key) <= low_of(operand) && high_of(key) >= high_of(operand);
}

bool numbers_hold(int strategy, Datum key, Datum operand) {
  return strategy == equals ? key.integer() == operand.integer() : key.integer() < operand.integer();
}

double gap(BoxExtent extent, Datum point) {
  return std::max({extent.low - low_of(point), low_of(point) - extent.high, 0.0});
}

void members_of(Datum set, KeyType, std::vector<IndexToken>& tokens) {
  for (std::uint64_t rest = set.integer(); rest != 0; rest &= rest - 1)
    tokens.insert(tokens.end(), 2, std::countr_zero(rest));
}

TokenQuery query_sets(int strategy, Datum operand, KeyType) {
  if (strategy == is_within) return {};
  std::vector<IndexToken> members;
  members_of(operand, {}, members);
  if (strategy == overlaps) return {{members}, true};
  TokenQuery query{.is_exact = true};
  for (const IndexToken member : members) query.clauses.push_back({member});
  return query;
}

constexpr TokenSupport set_tokens{members_of, query_sets};
/// Boxes are rounded outward to multiples of 4.
constexpr BoxSupport span_boxes{1,
                                [](Datum span, KeyType, BoxExtent* box) {
                                  *box = {std::floor(low_of(span) / 4) * 4, std::ceil(high_of(span) / 4) * 4};
                                },
                                [](int strategy, Datum span, KeyType, BoxReach* reach) {
                                  *reach = strategy == contains ? BoxReach{low_of(span), high_of(span)}
                                                                : BoxReach{high_of(span), low_of(span)};
                                },
                                [](const BoxExtent* box, Datum point) { return gap(*box, point); }};

/// A structure, and a type of key for it.
struct Subject {
  const char* name;
  IndexStructure structure;
  std::vector<int> strategies;
  bool (*holds)(int strategy, Datum key, Datum operand);
  Datum (*random_value)(std::mt19937_64& random);
  /// One that equals, overlaps and contains no other.
  Datum (*lone_value)(std::uint32_t number);
};

const Subject subjects[] = {
    {"ordered",
     IndexStructure::ordered,
     {equals, equals, is_within},
     numbers_hold,
     [](std::mt19937_64& random) { return Datum::of_integer(static_cast<std::int64_t>(random() % 40)); },
     [](std::uint32_t number) { return Datum::of_integer(number); }},
    {"inverted",
     IndexStructure::inverted,
     {overlaps, contains, is_within},
     sets_hold,
     [](std::mt19937_64& random) {
       std::int64_t set = 0;
       for (auto members = random() % 4; members > 0; --members) set |= 1 << random() % 12;
       return Datum::of_integer(set);
     },
     [](std::uint32_t number) { return Datum::of_integer(std::int64_t{1} << number % 63); }},
    {"boxes",
     IndexStructure::boxes,
     {overlaps, contains, is_within},
     spans_hold,
     [](std::mt19937_64& random) {
       const std::uint32_t low = random() % 300;
       return span_of(low, low + random() % 40);
     },
     [](std::uint32_t number) { return span_of(std::int64_t{2} * number, 2 * number + 1); }}};

/// A table of two columns, with an index on the first and one on both.
class IndexStructureTest : public testing::TestWithParam<Subject> {
 protected:
  using Key = std::array<Datum, 2>;
  using Model = std::map<RowId, Key>;

  IndexStructureTest() {
    writer.begin();
    table = writer.create_table();
    indexes = {writer.create_index(table, definition(1)), writer.create_index(table, definition(2))};
    writer.commit();
  }

  IndexDefinition definition(int width) const {
    IndexDefinition made{.structure = subject.structure};
    for (int position = 0; position < width; ++position)
      made.columns.push_back({.ops = &coarse_ops, .position = position, .tokens = &set_tokens, .boxes = &span_boxes});
    return made;
  }

  Datum random_value() { return random() % 15 == 0 ? Datum::null() : subject.random_value(random); }

  RowId insert(Transaction& transaction, const Key& key) const {
    const Snapshot snapshot(transaction);
    const Row row = transaction.table(table).insert(snapshot, key);
    for (const StoreId store : indexes) {
      Index& index = transaction.index(store);
      index.insert(snapshot, row.span().first(index.definition().columns.size()), row.id);
    }
    return row.id;
  }

  RowId update(Transaction& transaction, RowId id, const Key& key) const {
    const Snapshot snapshot(transaction);
    const Row row = transaction.table(table).update(snapshot, id, key, false).row;
    for (const StoreId store : indexes) {
      Index& index = transaction.index(store);
      index.insert_successor(snapshot, row.span().first(index.definition().columns.size()), row.id, id);
    }
    return row.id;
  }

  void remove(Transaction& transaction, RowId id) const { transaction.table(table).remove(Snapshot(transaction), id); }

  void write_randomly(Transaction& transaction, Model& model, int steps) {
    for (; steps > 0; --steps) {
      if (model.empty() || random() % 5 < 3) {
        const Key key{random_value(), random_value()};
        model.emplace(insert(transaction, key), key);
      } else {
        const auto victim = std::next(model.begin(), static_cast<std::ptrdiff_t>(random() % model.size()));
        // An update keeps the key of the first index, and sometimes that of the second.
        const Key key{victim->second[0], random() % 2 == 0 ? victim->second[1] : random_value()};
        if (random() % 2 == 0) {
          model.emplace(update(transaction, victim->first, key), key);
        } else {
          remove(transaction, victim->first);
        }
        model.erase(victim);
      }
    }
  }

  std::vector<KeyCondition> random_conditions(const Index& index) {
    std::vector<KeyCondition> conditions(random() % 3);
    for (KeyCondition& condition : conditions) {
      condition = {random() % index.definition().columns.size(), subject.strategies[random() % 3], random_value()};
    }
    return conditions;
  }

  bool satisfies(const Datum* key, std::span<const KeyCondition> conditions) const {
    return std::ranges::all_of(conditions, [&](const KeyCondition& condition) {
      const Datum value = key[condition.column];
      return !value.is_null() && !condition.operand.is_null() &&
             subject.holds(condition.strategy, value, condition.operand);
    });
  }

  std::vector<RowId> matches(const Model& model, std::span<const KeyCondition> conditions) const {
    std::vector<RowId> ids;
    for (const auto& [id, key] : model) {
      if (satisfies(key.data(), conditions)) ids.push_back(id);
    }
    return ids;
  }

  std::vector<RowId> drain(SearchScan& search, std::span<const KeyCondition> conditions) const {
    std::vector<RowId> ids;
    RowBuffer<7> found;
    while (const std::size_t count = search.next(found.batch())) {
      for (std::size_t place = 0; place < count; ++place) {
        EXPECT_EQ(found[place].store, table);
        if (!search.needs_recheck() || satisfies(found[place].values, conditions)) ids.push_back(found[place].id);
      }
    }
    return ids;
  }

  static double distance(Datum key, Datum point) {
    return key.is_null() || point.is_null() ? INFINITY : gap({low_of(key), high_of(key)}, point);
  }

  /// Tries a random search of each index: plainly, nearest first, and as a probe.
  void expect_agreement(const Snapshot& snapshot, const Model& model, bool is_latest) {
    for (const StoreId store : indexes) {
      const Index& index = snapshot.transaction().index(store);
      const std::vector<KeyCondition> conditions = random_conditions(index);
      std::vector<RowId> expected = matches(model, conditions);
      SearchScan search(index, snapshot, conditions);
      std::vector<RowId> found = drain(search, conditions);
      std::ranges::sort(found);
      EXPECT_EQ(found, expected);

      if (is_latest) {
        const RowId except = expected.empty() ? no_row : expected.front();
        const RowId conflict = index.find_conflict(
            snapshot, conditions, except, [&](Row row) { return satisfies(row.values, conditions); },
            Index::Unsettled::await);
        EXPECT_TRUE(expected.size() < 2 ? conflict == no_row
                                        : conflict != except && std::ranges::count(expected, conflict) == 1);
      }

      const KeyOrigin origin{index.definition().columns.size() - 1, random_value()};
      std::ranges::stable_sort(expected, {},
                               [&](RowId id) { return distance(model.at(id)[origin.column], origin.value); });
      SearchScan nearest(index, snapshot, conditions, origin,
                         [&](Row row) { return distance(row.values[origin.column], origin.value); });
      EXPECT_EQ(drain(nearest, conditions), expected);
    }
  }

  /// Probes for others with the same first column.
  RowId conflict_of(Transaction& transaction, Datum value, RowId own, Index::Unsettled unsettled) const {
    const KeyCondition condition{0, subject.strategies[0], value};
    return transaction.index(indexes[0])
        .find_conflict(
            Snapshot(transaction), {&condition, 1}, own,
            [&](Row row) { return satisfies(row.values, {&condition, 1}); }, unsettled);
  }

  std::unique_ptr<Database> fork(Database& source, Oid oid) {
    Transaction by(locks, source, 99);
    by.begin();
    return source.clone(by, oid, std::chrono::steady_clock::now() + std::chrono::seconds(10));
  }

  const Subject& subject = GetParam();
  std::mt19937_64 random{11};
  LockManager locks;
  Database database{1};
  Transaction writer{locks, database, 1};
  StoreId table = no_store;
  std::vector<StoreId> indexes;
};

TEST_P(IndexStructureTest, AgreesWithAModelThroughRollbacksAndForOlderSnapshots) {
  Transaction reader(locks, database, 2);
  Model committed;
  for (int round = 0; round < 60; ++round) {
    reader.begin();
    {
      const Snapshot old(reader);
      const Model before = committed;
      writer.begin();
      Model own = committed;
      write_randomly(writer, own, 30);
      const Savepoint savepoint = writer.savepoint();
      Model undone = own;
      write_randomly(writer, undone, 10);
      expect_agreement(Snapshot(writer), undone, true);
      writer.rollback_to(savepoint);
      expect_agreement(Snapshot(writer), own, true);
      if (random() % 4 == 0) {
        writer.rollback();
      } else {
        writer.commit();
        committed = own;
      }
      if (round == 40) {
        writer.begin();
        indexes.push_back(writer.create_index(table, definition(2)));
        {
          IndexBuilder builder(writer, writer.index(indexes.back()));
          for (RowBuffer<1> found; builder.next(found.batch()) > 0;) builder.add(found[0].span(), found[0].id);
          EXPECT_FALSE(builder.finish(false));
        }
        writer.commit();
      }
      expect_agreement(old, before, false);
    }
    reader.commit();
  }
}

TEST_P(IndexStructureTest, ASearchOutlastsTheWritesThatInterruptIt) {
  Model model;
  writer.begin();
  write_randomly(writer, model, 1000);
  const Snapshot snapshot(writer);
  const std::vector<RowId> expected = matches(model, {});
  SearchScan search(writer.index(indexes[0]), snapshot, {});
  std::vector<RowId> found;
  for (RowBuffer<1> row; search.next(row.batch()) > 0;) {
    found.push_back(row[0].id);
    write_randomly(writer, model, 2);
  }
  std::ranges::sort(found);
  EXPECT_EQ(found, expected);
}

TEST_P(IndexStructureTest, NoChangeLeaksBetweenForksAndAllMemoryComesBack) {
  const std::size_t memory = charged_memory();
  std::vector<std::pair<std::unique_ptr<Database>, Model>> forks;
  forks.emplace_back(fork(database, 2), Model());
  for (Oid round = 0; round < 120; ++round) {
    auto& [chosen, model] = forks[random() % forks.size()];
    {
      Transaction transaction(locks, *chosen, 2);
      transaction.begin();
      write_randomly(transaction, model, 25);
      expect_agreement(Snapshot(transaction), model, true);
      transaction.commit();
    }
    if (random() % 3 == 0) forks.emplace_back(fork(*chosen, 3 + round), Model(model));
    if (forks.size() > 5) forks.erase(forks.begin() + static_cast<std::ptrdiff_t>(random() % forks.size()));
  }
  forks.clear();
  EXPECT_EQ(charged_memory(), memory);
}

TEST_P(IndexStructureTest, AForkCopiesOnlyThePathsThatItWritesAndDeadRowsLeaveNoEntries) {
  constexpr RowId rows = 5000;
  const std::size_t empty = charged_memory();
  writer.begin();
  for (RowId row = 0; row < rows; ++row) insert(writer, {subject.lone_value(7), subject.lone_value(row)});
  writer.commit();
  const std::size_t filled = charged_memory();
  {
    const auto copy = fork(database, 2);
    EXPECT_EQ(charged_memory(), filled);
    Transaction transaction(locks, *copy, 2);
    transaction.begin();
    remove(transaction, rows / 2);
    insert(transaction, {subject.lone_value(7), subject.lone_value(9)});
    transaction.commit();
    EXPECT_LT(charged_memory(), filled + (64 << 10));
  }
  writer.begin();
  for (RowId id = 1; id <= rows; ++id) remove(writer, id);
  writer.commit();
  writer.begin();
  database.vacuum();
  EXPECT_LT(charged_memory(), empty + (8 << 10));
}

TEST_P(IndexStructureTest, ASearchLooksAtFewMoreRowsThanItGives) {
  writer.begin();
  for (std::uint32_t row = 0; row < 63; ++row) insert(writer, {subject.lone_value(row), Datum::null()});
  const Snapshot snapshot(writer);
  const KeyCondition condition{0, subject.strategies[0], subject.lone_value(30)};
  RowBuffer<63> found;
  EXPECT_LE(SearchScan(writer.index(indexes[0]), snapshot, {&condition, 1}).next(found.batch()), 4);

  int measured = 0;
  RowBuffer<1> nearest;
  SearchScan(writer.index(indexes[0]), snapshot, {}, {0, condition.operand}, [&](Row row) {
    ++measured;
    return distance(row.values[0], condition.operand);
  }).next(nearest.batch());
  EXPECT_LE(measured, subject.structure == IndexStructure::boxes ? 4 : 63);
}

TEST_P(IndexStructureTest, AProbeWaitsForTheWriterOfAConflict) {
  for (const bool commits : {false, true}) {
    const Key key{subject.lone_value(commits ? 5 : 4), Datum::null()};
    writer.begin();
    const RowId first = insert(writer, key);
    std::jthread second([&] {
      Transaction rival(locks, database, 2);
      rival.begin();
      const RowId own = insert(rival, key);
      EXPECT_EQ(conflict_of(rival, subject.lone_value(6), own, Index::Unsettled::await), no_row);
      EXPECT_EQ(conflict_of(rival, key[0], own, Index::Unsettled::report), first);
      EXPECT_EQ(conflict_of(rival, key[0], own, Index::Unsettled::await), commits ? first : no_row);
    });
    while (locks.blocking_processes(2).empty()) std::this_thread::yield();
    if (commits) writer.commit();
    writer.rollback();
  }
}

TEST_P(IndexStructureTest, SerializableSeesWriteSkewThroughASearch) {
  Transaction other(locks, database, 2);
  const KeyCondition condition{0, subject.strategies[0], subject.lone_value(1)};
  for (Transaction* transaction : {&writer, &other}) {
    transaction->begin();
    transaction->set_isolation(Isolation::serializable);
    const Snapshot snapshot(*transaction);
    SearchScan search(transaction->index(indexes[0]), snapshot, {&condition, 1});
    EXPECT_TRUE(drain(search, {&condition, 1}).empty());
  }
  EXPECT_EQ(state_of([&] {
              for (Transaction* transaction : {&writer, &other}) {
                insert(*transaction, {condition.operand, Datum::null()});
                transaction->prepare_commit();
                transaction->commit();
              }
            }),
            SqlState::serialization_failure);
}

INSTANTIATE_TEST_SUITE_P(Structures, IndexStructureTest, testing::ValuesIn(subjects),
                         [](const auto& each) { return each.param.name; });

}  // namespace
}  // namespace pgwisp::storage
