#include "extensions/ltree/queries.h"
#include "runtime/interrupts.h"
#include "types/boolean_query.h"
#include "types/containers/array.h"
#include "types/hash.h"
#include "types/index_key_type.h"

// A path has a token for each label, one for each ancestor, and one that stands for just itself. An array has those of
// all its paths.
namespace pgwisp::ltree {
namespace {

enum Strategy : int {
  less = 1,
  less_equal,
  equal,
  greater_equal,
  greater,
  is_above = 10,
  is_below,
  fits,
  has_words = 14,
  fits_any = 16
};

constexpr IndexToken root = hash_word(0);

IndexToken child_of(IndexToken parent, std::string_view label) {
  check_interrupts();
  return hash_combine(parent, hash_bytes(label));
}

IndexToken exactly(IndexToken path) { return ~path; }

IndexToken token_of(std::string_view path) {
  IndexToken token = root;
  while (!path.empty()) token = child_of(token, take_until(path));
  return token;
}

void path_tokens(Datum path, KeyType, std::vector<IndexToken>& tokens) {
  IndexToken token = root;
  for (std::string_view rest = path.bytes(); !rest.empty();) {
    const std::string_view label = take_until(rest);
    token = child_of(token, label);
    tokens.insert(tokens.end(), {token, hash_bytes(label)});
  }
  tokens.push_back(exactly(token));
}

void array_tokens(Datum paths, KeyType type, std::vector<IndexToken>& tokens) {
  require_list(paths);
  for (const Datum path : Array(paths)) path_tokens(path, type, tokens);
}

std::optional<IndexToken> label_token(std::string_view bytes) {
  const LabelPattern pattern(bytes);
  return pattern.flags == 0 ? std::optional(hash_bytes(pattern.text)) : std::nullopt;
}

/// The labels of which the level needs one; none if they cannot be listed.
std::vector<IndexToken> labels_of(const Level& level) {
  if (level.header.is_negated != 0 || level.header.least == 0) return {};
  std::vector<IndexToken> labels;
  for (std::string_view rest = level.patterns; !rest.empty();) {
    check_interrupts();
    const std::optional<IndexToken> token = label_token(take_until(rest, '|'));
    if (!token) return {};
    labels.push_back(*token);
  }
  return labels;
}

/// The plain labels that it begins with make an ancestor, which is the first clause.
TokenQuery required_by(std::string_view lquery) {
  TokenQuery query;
  IndexToken ancestor = root;
  for (bool is_leading = true; !lquery.empty();) {
    const Level level = Level::take(lquery);
    std::vector<IndexToken> labels = labels_of(level);
    is_leading = is_leading && labels.size() == 1 && level.header.most == 1;
    if (is_leading) {
      ancestor = child_of(ancestor, LabelPattern(level.patterns).text);
      query.clauses = {{ancestor}};
    } else if (!labels.empty()) {
      query.clauses.push_back(std::move(labels));
    }
  }
  return query;
}

TokenQuery required_by_any(Datum lqueries) {
  require_list(lqueries);
  std::vector<IndexToken> tokens;
  for (const Datum lquery : Array(lqueries)) {
    const TokenQuery one = required_by(lquery.bytes());
    if (one.clauses.empty()) return {};
    tokens.insert(tokens.end(), one.clauses.front().begin(), one.clauses.front().end());
  }
  return {.clauses = {tokens}};
}

TokenQuery one_of_ancestors(std::string_view path) {
  std::vector<IndexToken> tokens{exactly(root)};
  for (IndexToken token = root; !path.empty(); tokens.push_back(exactly(token)))
    token = child_of(token, take_until(path));
  return {.clauses = {tokens}};
}

TokenQuery path_query(int strategy, Datum operand, KeyType) {
  if (strategy == is_above) return one_of_ancestors(operand.bytes());
  if (strategy == fits) return required_by(operand.bytes());
  if (strategy == fits_any) return required_by_any(operand);
  if (strategy == has_words) return BooleanQuery(operand).required_tokens(label_token);
  TokenQuery query;
  if (strategy == equal) query.clauses.push_back({exactly(token_of(operand.bytes()))});
  if (strategy == is_below && !operand.bytes().empty()) query.clauses.push_back({token_of(operand.bytes())});
  return query;
}

constexpr double few = SearchOperator::few;
constexpr SearchOperator operators[] = {
    {"<@", is_below, few, Path::type_oid},      {"~", fits, few, Lquery::type_oid},
    {"@", has_words, few, Ltxtquery::type_oid}, {"?", fits_any, few, lquery_array_oid},
    {"@>", is_above, few, Path::type_oid},      {"=", equal, SearchOperator::as_comparison},
    {"<", less, SearchOperator::all},           {"<=", less_equal, SearchOperator::all},
    {">=", greater_equal, SearchOperator::all}, {">", greater, SearchOperator::all},
};
/// Those of arrays come first.
constexpr std::size_t array_operator_count = 5;

constexpr ClassOption aligned_signature_length[] = {{"siglen", 4, 2024, 8, 4}};
constexpr TokenSupport path_support{path_tokens, path_query};
constexpr TokenSupport array_support{array_tokens, path_query};
constexpr SearchSupport path_search{
    .operators = operators, .tokens = &path_support, .options = aligned_signature_length};
constexpr SearchSupport array_search{.operators = std::span(operators).first(array_operator_count),
                                     .tokens = &array_support,
                                     .options = signature_length};

constexpr Type types[] = {index_key_type(42, "ltree_gist", "ltree_gist_")};
constexpr BuiltinClass classes[] = {
    searched_class(oid::gist_method, "gist_ltree_ops", Path::type_oid, types[0].oid, path_search),
    searched_class(oid::gist_method, "gist__ltree_ops", path_array_oid, types[0].oid, array_search),
};

}  // namespace

constinit const Module index_module{.types = types, .classes = classes};

}  // namespace pgwisp::ltree
