#include "catalog/cluster/expired_names.h"

#include <gtest/gtest.h>

#include <string>

namespace pgwisp::catalog {
namespace {

void expire_others(ExpiredNames& names, std::uint32_t count) {
  for (std::uint32_t number = 0; number < count; ++number) names.add(std::to_string(number));
}

TEST(ExpiredNames, GivesEachOfTheLatestOnce) {
  ExpiredNames names;
  names.add("forgotten");
  names.add("remembered");
  expire_others(names, ExpiredNames::capacity - 1);
  EXPECT_FALSE(names.take("forgotten"));
  EXPECT_TRUE(names.take("remembered"));
  EXPECT_FALSE(names.take("remembered"));
}

TEST(ExpiredNames, CountsANameFromItsLastExpiry) {
  ExpiredNames names;
  names.add("twice");
  EXPECT_TRUE(names.take("twice"));
  names.add("twice");
  expire_others(names, ExpiredNames::capacity - 1);
  EXPECT_TRUE(names.take("twice"));
}

}  // namespace
}  // namespace pgwisp::catalog
