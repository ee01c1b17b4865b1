#include "types/scalar_search.h"

#include "types/builtin.h"

namespace pgwisp {
namespace {

constexpr int strategy_of(Comparison comparison) { return static_cast<int>(comparison); }

constexpr SearchOperator comparison_operator(std::string_view symbol, Comparison comparison, double share) {
  return {symbol, strategy_of(comparison), share};
}

IndexToken token_of(Datum value, KeyType type) {
  return type.ops->hash != nullptr ? type.ops->hash(value, type.collation) : 0;
}

void scalar_tokens(Datum value, KeyType type, std::vector<IndexToken>& tokens) {
  tokens.push_back(token_of(value, type));
}

TokenQuery scalar_query(int strategy, Datum operand, KeyType type) {
  TokenQuery query;
  if (strategy == strategy_of(Comparison::equal)) query.clauses.push_back({token_of(operand, type)});
  return query;
}

/// The second dimension tells apart the values that the first cannot, such as texts that begin alike.
void scalar_box(Datum value, KeyType type, BoxExtent* box) {
  const double place = coordinate_of(value, type);
  const auto hash = static_cast<double>(token_of(value, type));
  box[0] = {place, place};
  box[1] = {hash, hash};
}

void scalar_reach(int strategy, Datum operand, KeyType type, BoxReach* reach) {
  if (strategy == strategy_of(Comparison::not_equal)) return;
  BoxExtent box[2];
  scalar_box(operand, type, box);
  if (strategy <= strategy_of(Comparison::equal)) reach[0].down_to = box[0].low;
  if (strategy >= strategy_of(Comparison::equal)) reach[0].up_to = box[0].low;
  if (strategy == strategy_of(Comparison::equal)) reach[1] = {box[1].low, box[1].low};
}

constexpr SearchOperator token_operators[] = {
    comparison_operator("=", Comparison::equal, SearchOperator::as_comparison),
    comparison_operator("<", Comparison::less, SearchOperator::all),
    comparison_operator("<=", Comparison::less_equal, SearchOperator::all),
    comparison_operator(">=", Comparison::greater_equal, SearchOperator::all),
    comparison_operator(">", Comparison::greater, SearchOperator::all),
};
constexpr SearchOperator box_operators[] = {
    comparison_operator("<>", Comparison::not_equal, SearchOperator::all),
    comparison_operator("=", Comparison::equal, SearchOperator::as_comparison),
    comparison_operator("<", Comparison::less, SearchOperator::as_comparison),
    comparison_operator("<=", Comparison::less_equal, SearchOperator::as_comparison),
    comparison_operator(">=", Comparison::greater_equal, SearchOperator::as_comparison),
    comparison_operator(">", Comparison::greater, SearchOperator::as_comparison),
};
constexpr TokenSupport token_support{scalar_tokens, scalar_query};
constexpr BoxSupport box_support{2, scalar_box, scalar_reach};

}  // namespace

constinit const SearchSupport scalar_token_search{.operators = token_operators, .tokens = &token_support};
constinit const SearchSupport scalar_equality_search{.operators = std::span(token_operators).first(1),
                                                     .tokens = &token_support};
constinit const SearchSupport scalar_box_search{
    .operators = std::span(box_operators).subspan(1), .tokens = &token_support, .boxes = &box_support};
constinit const SearchSupport scalar_box_search_with_inequality{
    .operators = box_operators, .tokens = &token_support, .boxes = &box_support};

double coordinate_of(Datum value, KeyType type) {
  if (type.ops->order_prefix == nullptr) return 0;
  // Counted from the middle, the prefixes of small numbers lose nothing in a double.
  constexpr std::uint64_t middle = std::uint64_t{1} << 63;
  return static_cast<double>(static_cast<std::int64_t>(type.ops->order_prefix(value, type.collation) - middle));
}

}  // namespace pgwisp
