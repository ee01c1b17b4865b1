#include "types/json/index_search.h"

#include <optional>

#include "runtime/interrupts.h"
#include "types/containers/array.h"
#include "types/hash.h"
#include "types/json/jsonb.h"
#include "types/json/path/json_path.h"

namespace pgwisp {
namespace {

enum JsonbStrategy : int { contains = 7, has_key = 9, has_any_key, has_all_keys, path_exists = 15, path_holds };

using Tokens = std::vector<IndexToken>;
using Clauses = std::vector<Tokens>;

/// The hash of the keys on the way to a value.
using Way = std::uint64_t;
constexpr Way top = 0;

Way way_through(Way way, std::string_view key) { return hash_combine(way, hash_bytes(key)); }

IndexToken key_token(std::string_view key) { return way_through(top, key); }

IndexToken scalar_token(Way way, Jsonb scalar) {
  return hash_word(hash_combine(
      way, scalar.kind() == JsonKind::number ? numeric::hash(scalar.number()) : hash_bytes(scalar.bytes())));
}

void add_scalar_tokens(Jsonb value, Way way, Tokens& tokens) {
  if (value.is_scalar()) return tokens.push_back(scalar_token(way, value));
  check_stack_depth();
  const bool is_object = value.kind() == JsonKind::object;
  for (std::size_t index = 0; index < value.size(); ++index) {
    check_interrupts();
    add_scalar_tokens(value[index], is_object ? way_through(way, value.key(index)) : way, tokens);
  }
}

void path_tokens(Datum value, KeyType, Tokens& tokens) { add_scalar_tokens(Jsonb::from(value), top, tokens); }

void add_key_tokens(Jsonb document, Tokens& tokens) {
  if (document.kind() == JsonKind::string) tokens.push_back(key_token(document.string()));
  for (std::size_t index = 0; !document.is_scalar() && index < document.size(); ++index) {
    if (document.kind() == JsonKind::object) {
      tokens.push_back(key_token(document.key(index)));
    } else if (document[index].kind() == JsonKind::string) {
      tokens.push_back(key_token(document[index].string()));
    }
  }
}

void key_and_path_tokens(Datum value, KeyType type, Tokens& tokens) {
  path_tokens(value, type, tokens);
  add_key_tokens(Jsonb::from(value), tokens);
}

void require_predicate(const json_path::Node& predicate, std::optional<Way> current, Clauses& clauses);

/// Adds what a document needs for the accessors to give any item, and returns the way to those items if it is known.
std::optional<Way> require_items(const json_path::Node& node, std::optional<Way> current, Clauses& clauses) {
  using json_path::Kind;
  check_stack_depth();
  if (node.kind == Kind::root) return top;
  if (node.kind == Kind::current) return current;
  if (node.kind != Kind::member && node.kind != Kind::any_element && node.kind != Kind::elements &&
      node.kind != Kind::filter)
    return std::nullopt;
  const std::optional<Way> way = require_items(*node.operands[0], current, clauses);
  if (node.kind == Kind::filter) require_predicate(*node.operands[1], way, clauses);
  return way && node.kind == Kind::member ? way_through(*way, node.name) : way;
}

/// One clause of each alternative will do, if each has one.
void require_any_of(const json_path::Node& disjunction, std::optional<Way> current, Clauses& clauses) {
  Tokens any;
  for (const json_path::Node* alternative : disjunction.operands) {
    Clauses own;
    require_predicate(*alternative, current, own);
    if (own.empty()) return;
    any.insert(any.end(), own[0].begin(), own[0].end());
  }
  clauses.push_back(std::move(any));
}

/// Adds what a document needs for the predicate to be true.
void require_predicate(const json_path::Node& predicate, std::optional<Way> current, Clauses& clauses) {
  using json_path::Kind;
  check_stack_depth();
  check_interrupts();
  if (predicate.kind == Kind::conjunction) {
    for (const json_path::Node* part : predicate.operands) require_predicate(*part, current, clauses);
  } else if (predicate.kind == Kind::disjunction) {
    require_any_of(predicate, current, clauses);
  } else if (predicate.kind == Kind::exists) {
    require_items(*predicate.operands[0], current, clauses);
  } else if (predicate.kind == Kind::comparison && predicate.name == "==") {
    const std::size_t literal = predicate.operands[0]->kind == Kind::literal ? 0 : 1;
    const std::optional<Way> way = require_items(*predicate.operands[1 - literal], current, clauses);
    if (way && predicate.operands[literal]->kind == Kind::literal)
      clauses.push_back({scalar_token(*way, predicate.operands[literal]->value)});
  }
}

TokenQuery all_of(const Tokens& tokens) {
  TokenQuery query;
  query.clauses.reserve(tokens.size());
  for (const IndexToken token : tokens) query.clauses.push_back({token});
  return query;
}

TokenQuery path_query(int strategy, Datum operand, KeyType type) {
  if (strategy == contains) {
    Tokens tokens;
    path_tokens(operand, type, tokens);
    return all_of(tokens);
  }
  Arena arena;
  const json_path::Node& root = *json_path::parse(arena, operand.bytes()).root;
  TokenQuery query;
  if (strategy == path_exists) {
    require_items(root, std::nullopt, query.clauses);
  } else {
    require_predicate(root, std::nullopt, query.clauses);
  }
  return query;
}

TokenQuery key_and_path_query(int strategy, Datum operand, KeyType type) {
  Tokens keys;
  if (strategy == has_key) {
    keys.push_back(key_token(operand.bytes()));
  } else if (strategy == has_any_key || strategy == has_all_keys) {
    for (const Datum key : Array(operand)) {
      if (!key.is_null()) keys.push_back(key_token(key.bytes()));
    }
  } else if (TokenQuery query = path_query(strategy, operand, type); strategy != contains || !query.clauses.empty()) {
    return query;
  } else {
    add_key_tokens(Jsonb::from(operand), keys);
  }
  return strategy == has_any_key ? TokenQuery{.clauses = {keys}} : all_of(keys);
}

constexpr std::size_t path_operator_count = 3;
constexpr SearchOperator operators[] = {{"@>", contains},
                                        {"@?", path_exists, SearchOperator::few, oid::jsonpath},
                                        {"@@", path_holds, SearchOperator::few, oid::jsonpath},
                                        {"?", has_key, SearchOperator::few, oid::text},
                                        {"?|", has_any_key, SearchOperator::few, oid::text_array},
                                        {"?&", has_all_keys, SearchOperator::few, oid::text_array}};
constexpr TokenSupport path_support{path_tokens, path_query};
constexpr TokenSupport key_and_path_support{key_and_path_tokens, key_and_path_query};

}  // namespace

constinit const SearchSupport jsonb_path_search{.operators = std::span(operators).first(path_operator_count),
                                                .tokens = &path_support};
constinit const SearchSupport jsonb_key_and_path_search{.operators = operators, .tokens = &key_and_path_support};

}  // namespace pgwisp
