#include "base/persistent_map.h"

#include <gtest/gtest.h>

#include <deque>
#include <map>
#include <random>

namespace pgwisp {
namespace {

struct Version {
  PersistentMap map;
  std::map<std::uint64_t, int> model;
};

void expect_agreement(const Version& version, std::uint64_t first, std::uint64_t last) {
  std::vector<std::pair<const std::uint64_t, int>> found;
  for (const PersistentMap::Entry& entry : version.map.range(first, last))
    found.emplace_back(entry.key, *static_cast<const int*>(entry.value));
  EXPECT_EQ(found, decltype(found)(version.model.lower_bound(first), version.model.upper_bound(last)));
  EXPECT_EQ(version.map.find(first) != nullptr, version.model.contains(first));
}

TEST(PersistentMap, EveryVersionKeepsItsOwnEntries) {
  constexpr std::uint64_t key_count = 3000;
  std::mt19937 random(7);
  std::deque<Version> versions(1);
  for (int round = 0; round < 40; ++round) {
    Version& version = versions.emplace_back(versions[round - random() % std::min(round + 1, 2)]);
    const bool erases = round % 4 == 3;
    const std::uint64_t start = random() % key_count;
    for (int step = 0; step < 900; ++step) {
      const std::uint64_t key = erases ? (start + step) % key_count : random() % key_count;
      if (erases) {
        version.map.erase(key);
        version.model.erase(key);
      } else {
        version.map.put(key, std::make_shared<int>(version.model[key] = round * 1000 + step));
      }
    }
  }
  for (const Version& version : versions) {
    expect_agreement(version, 0, key_count);
    for (int probe = 0; probe < 20; ++probe) {
      const std::uint64_t first = random() % key_count;
      expect_agreement(version, first, first + random() % 100);
    }
  }
}

TEST(PersistentMap, CanBeEmptiedAndFilledAgain) {
  PersistentMap map;
  for (std::uint64_t key = 0; key < 2000; ++key) map.put(key, nullptr);
  for (std::uint64_t key = 0; key < 2000; ++key) map.erase(key);
  EXPECT_TRUE(map.range(0, 2000).empty());
  map.put(5, nullptr);
  EXPECT_NE(map.find(5), nullptr);
}

}  // namespace
}  // namespace pgwisp
