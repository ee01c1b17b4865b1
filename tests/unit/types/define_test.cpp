#include "types/define.h"

#include <gtest/gtest.h>

#include "types/define_comparisons.h"

namespace pgwisp {
namespace {

std::int64_t widen_sum(std::int16_t left, std::int32_t right) { return left + right; }
bool is_missing(Arena&, std::optional<Text> text) { return !text; }

struct Count {
  std::int64_t count = 0;
  void add(Text) { ++count; }
  std::int64_t result() const { return count; }
};

struct Pairs {
  std::int32_t left;
  std::optional<std::tuple<std::int32_t, bool>> next(Arena&) {
    if (left == 0) return std::nullopt;
    return std::tuple(left--, true);
  }
};
Pairs pairs(std::int32_t count) { return {count}; }

constexpr auto defined =
    builtins(function<widen_sum>("widen_sum").as_operator("+"), function<is_missing>("is_missing"),
             aggregate<Count>("count"), set_function<pairs>("pairs").outputs("n,flag"),
             comparisons<"int4", oid::int4, oid::int4, compare_integers>(), min_and_max<oid::int4, compare_integers>());

TEST(Define, DerivesTheSignature) {
  EXPECT_EQ(defined[0].result, oid::int8);
  EXPECT_EQ(std::vector(defined[0].parameters.begin(), defined[0].parameters.end()),
            (std::vector{oid::int2, oid::int4}));
  EXPECT_EQ(defined[0].operator_name, "+");
  EXPECT_EQ(defined[2].result, oid::int8);
  EXPECT_EQ(defined[3].result, oid::record);
  EXPECT_EQ(defined[3].output_types[1], oid::boolean);
}

TEST(Define, AnOptionalParameterMakesAFunctionNonStrict) {
  EXPECT_TRUE(defined[0].strict);
  EXPECT_FALSE(defined[1].strict);
}

TEST(Define, NamesTheComparisons) {
  EXPECT_EQ(defined[4].name, "int4eq");
  EXPECT_EQ(defined[9].name, "int4ge");
  EXPECT_EQ(defined[9].comparison, Comparison::greater_equal);
}

}  // namespace
}  // namespace pgwisp
