#include "runtime/interrupts.h"
#include "types/containers/array.h"
#include "types/containers/index_search.h"
#include "types/containers/shared_ops.h"
#include "types/hash.h"

namespace pgwisp {
namespace {

enum ArrayStrategy : int { overlaps = 1, contains, is_contained, equals };

/// The one token of an array with no elements.
constexpr IndexToken no_elements = hash_word(0x656d707479);

void element_tokens(const Array& array, KeyType type, std::vector<IndexToken>& tokens) {
  const Oid representation = array.element_type().representation;
  for (const Datum element : array) {
    check_interrupts();
    if (!element.is_null()) tokens.push_back(hash_member(representation, element, type.collation));
  }
}

void array_tokens(Datum value, KeyType type, std::vector<IndexToken>& tokens) {
  const Array array(value);
  if (array.empty()) return tokens.push_back(no_elements);
  element_tokens(array, type, tokens);
}

TokenQuery array_query(int strategy, Datum operand, KeyType type) {
  const Array array(operand);
  std::vector<IndexToken> tokens;
  element_tokens(array, type, tokens);
  if (strategy == is_contained || (strategy == equals && array.empty())) tokens.push_back(no_elements);
  TokenQuery query;
  if (strategy == overlaps || strategy == is_contained) {
    query.clauses.push_back(std::move(tokens));
  } else {
    for (const IndexToken token : tokens) query.clauses.push_back({token});
  }
  return query;
}

constexpr SearchOperator operators[] = {{"&&", overlaps}, {"@>", contains}, {"<@", is_contained}, {"=", equals}};
constexpr TokenSupport support{array_tokens, array_query};

}  // namespace

constinit const SearchSupport array_index_search{.operators = operators, .tokens = &support};

}  // namespace pgwisp
