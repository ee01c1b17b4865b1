#include "storage/statistics/sampler.h"

#include "test_store.h"

namespace pgwisp::storage {
namespace {

class SamplerTest : public StoreTest {
 protected:
  std::unique_ptr<Database> fork(Oid oid) {
    Transaction by(locks, database, 99);
    by.begin();
    return database.clone(by, oid, std::chrono::steady_clock::now() + std::chrono::seconds(5));
  }

  void update(Database& in, std::int64_t rows) {
    Client writer(locks, in, schema);
    writer.begin();
    for (std::int64_t key = 0; key < rows; ++key) writer.add(key, 1);
    writer.commit();
  }
};

TEST_F(SamplerTest, ForksShareASampleUntilTheyHaveChanged) {
  fill(1000, 1);
  const auto first = fork(2);
  const auto second = fork(3);
  const auto sample = Sampler(*first, schema.table).take_sample({}, false);
  EXPECT_EQ(Sampler(*second, schema.table).kept_sample(), sample);
  update(*first, 100);
  EXPECT_EQ(Sampler(*first, schema.table).kept_sample(), sample);
  update(*first, 200);
  EXPECT_EQ(Sampler(*first, schema.table).kept_sample(), nullptr);
  EXPECT_NE(Sampler(*first, schema.table).take_sample({}, false), sample);
  EXPECT_EQ(Sampler(*fork(4), schema.table).kept_sample(), sample);
}

TEST_F(SamplerTest, AStaleSampleKeepsNoRows) {
  fill(1000, 1);
  const std::weak_ptr<const Sample> sample = Sampler(database, schema.table).take_sample({}, false);
  EXPECT_FALSE(sample.expired());
  update(database, 1000);
  Client cleaner = client(1);
  cleaner.begin();
  database.vacuum();
  EXPECT_TRUE(sample.expired());
}

TEST_F(SamplerTest, AnIndexCountsShortRangesExactlyAndLongOnesNearly) {
  fill(20'000, 1);
  const auto count = [&](ValueBound lower, ValueBound upper) {
    return count_in_index(database, schema.by_key, {.ops = &exact_ops}, lower, upper).value();
  };
  EXPECT_EQ(count({Datum::of_integer(50)}, {Datum::of_integer(80), false}), 30);
  EXPECT_EQ(count({Datum::of_integer(19'990), false}, {}), 9);
  EXPECT_EQ(count({Datum::of_integer(80)}, {Datum::of_integer(50)}), 0);
  EXPECT_NEAR(count({}, {Datum::of_integer(15'000)}), 15'000, 1500);
  EXPECT_FALSE(count_in_index(database, schema.by_value, {.ops = &coarse_ops}, {}, {}));
}

}  // namespace
}  // namespace pgwisp::storage
