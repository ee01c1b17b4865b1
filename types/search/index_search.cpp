#include "types/search/index_search.h"

#include "runtime/interrupts.h"
#include "types/hash.h"
#include "types/search/values/query.h"

namespace pgwisp::text_search {
namespace {

using Clause = std::vector<IndexToken>;

/// An OR of ANDs takes a clause for each way of choosing among them, as long as those are few.
constexpr std::size_t max_product_size = 8;

bool fits_token(std::string_view lexeme) { return lexeme.size() <= sizeof(IndexToken); }

/// A hash has a byte that UTF-8 lacks, so it is never taken for a short lexeme.
IndexToken token_of(std::string_view lexeme) {
  if (!fits_token(lexeme)) return hash_bytes(lexeme) | 0xFF;
  IndexToken token = 0;
  for (const char byte : lexeme) token = token << 8 | static_cast<unsigned char>(byte);
  return token;
}

void lexeme_tokens(Datum value, KeyType, std::vector<IndexToken>& tokens) {
  const TsVector vector = TsVector::from(value);
  for (std::size_t index = 0; index < vector.size(); ++index) tokens.push_back(token_of(vector[index].text));
}

TokenQuery either(TokenQuery longer, TokenQuery shorter) {
  if (shorter.clauses.empty()) return {};
  TokenQuery product{.is_exact = longer.is_exact && shorter.is_exact &&
                                 longer.clauses.size() * shorter.clauses.size() <= max_product_size};
  longer.clauses.resize(std::min(longer.clauses.size(), max_product_size));
  shorter.clauses.resize(std::min(shorter.clauses.size(), max_product_size / longer.clauses.size()));
  for (Clause& one : longer.clauses) {
    const std::size_t first = product.clauses.size();
    product.clauses.insert(product.clauses.end(), shorter.clauses.size() - 1, one);
    product.clauses.push_back(std::move(one));
    for (std::size_t index = 0; index < shorter.clauses.size(); ++index)
      std::ranges::copy(shorter.clauses[index], std::back_inserter(product.clauses[first + index]));
  }
  return product;
}

/// What a vector needs for a part of the query to hold. A negation and a prefix need nothing.
TokenQuery needs_of(TsQuery query, std::size_t index) {
  check_stack_depth();
  check_interrupts();
  const QueryItem item = query[index];
  if (item.term == Term::negation || item.is_prefix) return {};
  if (item.term == Term::operand) {
    return {.clauses = {Clause{token_of(query.text(item))}},
            .is_exact = item.weights == 0 && fits_token(query.text(item))};
  }
  TokenQuery longer = needs_of(query, index + item.offset);
  TokenQuery shorter = needs_of(query, index + 1);
  if (longer.clauses.size() < shorter.clauses.size()) std::swap(longer, shorter);
  if (item.term == Term::disjunction) return either(std::move(longer), std::move(shorter));
  std::ranges::move(shorter.clauses, std::back_inserter(longer.clauses));
  longer.is_exact = longer.is_exact && shorter.is_exact && item.term != Term::phrase;
  return longer;
}

TokenQuery lexeme_query(int, Datum operand, KeyType) {
  const TsQuery query = TsQuery::from(operand);
  return query.empty() ? TokenQuery{.clauses = std::vector<Clause>(1)} : needs_of(query, 0);
}

constexpr SearchOperator operators[] = {{"@@", 1, SearchOperator::few, tsquery_oid}};
constexpr TokenSupport support{lexeme_tokens, lexeme_query};

}  // namespace

constinit const SearchSupport lexeme_search{.operators = operators, .tokens = &support};
constinit const SearchSupport lexeme_signature_search{
    .operators = operators, .tokens = &support, .options = signature_length};

}  // namespace pgwisp::text_search
