#include "base/byte_reader.h"
#include "base/sql_error.h"
#include "base/text_cursor.h"
#include "extensions/hstore/pairs.h"
#include "runtime/interrupts.h"
#include "types/containers/array.h"
#include "types/containers/shared_ops.h"
#include "types/hash.h"
#include "types/hashing/lookup3.h"
#include "types/index_key_type.h"
#include "types/index_support.h"
#include "types/map_ops.h"
#include "types/text/define_orders.h"
#include "types/value_io.h"

// The hstore extension: a type that maps texts to texts. Here are its formats, its order and its indexes.
namespace pgwisp::hstore {
namespace {

/// Its errors have the SQLSTATE that they have in PostgreSQL 15, which is that of internal ones.
class PairParser {
 public:
  PairParser(std::string_view text, Arena& arena) : size_(text.size()), text_(text), arena_(arena) {}

  std::vector<Pair> parse() {
    std::vector<Pair> pairs;
    while (has_more()) {
      check_interrupts();
      if (text_.peek() == '=') throw unexpected();
      const std::string_view key = take_string('=');
      if (!has_more() || !text_.take('=') || !text_.take('>') || !has_more()) throw unexpected();
      const bool is_quoted = text_.peek() == '"';
      const std::string_view value = take_string(',');
      pairs.push_back(
          {key, !is_quoted && ascii::equal_ignoring_case(value, "null") ? Datum::null() : Datum::of_bytes(value)});
      if (has_more() && !text_.take(',')) throw unexpected();
    }
    return pairs;
  }

 private:
  static bool is_blank(char c) { return ascii::is_space(c) && c != '\v'; }

  bool has_more() {
    text_.take_while(is_blank);
    return !text_.at_end();
  }

  SqlError unexpected() {
    if (text_.at_end()) return {SqlState::internal_error, "Unexpected end of string"};
    const std::size_t position = size_ - text_.rest().size();
    return {SqlState::internal_error, "Syntax error near \"{}\" at position {}", text_.take_character(), position};
  }

  /// Without quotes, it ends at white space or at `stop`, which may however be its first character.
  std::string_view take_string(char stop) {
    const bool is_quoted = text_.take('"');
    const std::string_view rest = text_.rest();
    std::size_t size = 0;
    bool has_escapes = false;
    for (; size < rest.size(); ++size) {
      if (is_quoted ? rest[size] == '"' : size > 0 && (rest[size] == stop || is_blank(rest[size]))) break;
      if (rest[size] != '\\') continue;
      has_escapes = true;
      ++size;
    }
    const std::string_view written = text_.take_bytes(size);
    if (size > rest.size() || (is_quoted && !text_.take('"'))) throw unexpected();
    return has_escapes ? unescaped(written) : written;
  }

  std::string_view unescaped(std::string_view written) {
    char* const plain = arena_.allocate(written.size());
    std::size_t size = 0;
    for (std::size_t place = 0; place < written.size(); ++place) {
      if (written[place] == '\\') ++place;
      plain[size++] = written[place];
    }
    return {plain, size};
  }

  const std::size_t size_;
  TextCursor text_;
  Arena& arena_;
};

Datum input(std::string_view text, const Io& io) {
  return Pairs::make(io.arena, PairParser(text, io.arena).parse()).to_datum();
}

void write_quoted(Buffer& out, std::string_view text) {
  char* cursor = out.reserve(2 * text.size() + 2);
  *cursor++ = '"';
  for (const char c : text) {
    if (c == '"' || c == '\\') *cursor++ = '\\';
    *cursor++ = c;
  }
  *cursor++ = '"';
  out.commit(cursor);
}

void output(Buffer& out, Datum map, const Io&) {
  const Pairs pairs = Pairs::from(map);
  for (std::size_t index = 0; index < pairs.size(); ++index) {
    check_interrupts();
    if (index > 0) out.append(", ");
    write_quoted(out, pairs.key(index));
    out.append("=>");
    const Datum value = pairs.value(index);
    value.is_null() ? out.append("NULL") : write_quoted(out, value.bytes());
  }
}

Datum receive(ByteReader& in, const Io& io) {
  const auto count = in.read<std::int32_t>();
  if (count < 0)
    throw SqlError(SqlState::program_limit_exceeded, "number of pairs ({}) exceeds the maximum allowed", count);
  const ValueIo texts(io.context, io.arena, oid::text);
  std::vector<Pair> pairs;
  for (std::int32_t index = 0; index < count; ++index) {
    const std::string_view key = required_key(receive_member(in, texts));
    pairs.push_back({key, receive_member(in, texts)});
  }
  return Pairs::make(io.arena, std::move(pairs)).to_datum();
}

void send(Buffer& out, Datum map, const Io& io) {
  const Pairs pairs = Pairs::from(map);
  const ValueIo texts(io.context, io.arena, oid::text);
  out.append_big_endian(static_cast<std::int32_t>(pairs.size()));
  for (std::size_t index = 0; index < pairs.size(); ++index) {
    send_member(out, texts, Datum::of_bytes(pairs.key(index)));
    send_member(out, texts, pairs.value(index));
  }
}

int compare(Datum left, Datum right, const Collation*) { return Pairs::from(left).compare(Pairs::from(right)); }
std::uint64_t hash(Datum map, const Collation*) { return hash_bytes(map.bytes()); }

Datum fetch(Datum map, std::string_view key) { return Pairs::from(map).find(key).value_or(Datum::null()); }

Datum assign(Arena& arena, Datum map, std::string_view key, Datum value) {
  const Pair pair{key, value};
  const Pairs added = Pairs::of_ordered(arena, {&pair, 1});
  return (map.is_null() ? added : Pairs::from(map).merged(arena, added)).to_datum();
}

constexpr MapOps map_ops{fetch, assign, write_json};
constexpr TypeOps ops{.representation = Pairs::type_oid,
                      .input = input,
                      .output = output,
                      .receive = receive,
                      .send = send,
                      .compare = compare,
                      .hash = hash,
                      .map = &map_ops};

constexpr Type types[] = {
    {.oid = Pairs::type_oid, .name = "hstore", .array = Pairs::type_oid + 1, .ops = &ops, .io_prefix = "hstore_"},
    index_key_type(34, "ghstore", "ghstore_"),
};

std::int64_t seeded_hash(Pairs pairs, std::int64_t seed) {
  return static_cast<std::int64_t>(Lookup3::hash(pairs.bytes(), seed));
}
std::int32_t plain_hash(Pairs pairs) { return static_cast<std::int32_t>(seeded_hash(pairs, 0)); }
/// The layout is the second that PostgreSQL has had.
std::int32_t layout_version(Pairs) { return 2; }

/// The order means nothing to people, so its operators have symbols of their own.
constexpr auto comparison_operators() {
  std::array all = comparisons<"hstore_", Pairs::type_oid, Pairs::type_oid, compare>();
  constexpr std::string_view symbols[] = {"", "#<#", "#<=#", "=", "#>=#", "#>#", "<>"};
  for (Builtin& builtin : all) builtin.operator_name = symbols[static_cast<std::size_t>(builtin.comparison)];
  return all;
}

constexpr auto functions =
    builtins(comparison_operators(), order_function<Pairs::type_oid, Pairs::type_oid, compare>("hstore_cmp"),
             function<plain_hash>("hstore_hash"), function<seeded_hash>("hstore_hash_extended"),
             function<layout_version>("hstore_version_diag"));

enum Strategy : int { contains = 7, has_key = 9, has_any_key, has_all_keys };

IndexToken token_of(const Pair& pair) {
  return hash_combine(hash_bytes(pair.key), pair.value.is_null() ? 0 : hash_bytes(pair.value.bytes()));
}

void pair_tokens(Datum map, KeyType, std::vector<IndexToken>& tokens) {
  for (const Pair& pair : Pairs::from(map).list()) {
    check_interrupts();
    tokens.insert(tokens.end(), {hash_bytes(pair.key), token_of(pair)});
  }
}

TokenQuery pair_query(int strategy, Datum operand, KeyType) {
  std::vector<IndexToken> tokens;
  if (strategy == contains) {
    for (const Pair& pair : Pairs::from(operand).list()) tokens.push_back(token_of(pair));
  } else if (strategy == has_key) {
    tokens.push_back(hash_bytes(operand.bytes()));
  } else {
    for (const Datum key : Array(operand)) {
      if (!key.is_null()) tokens.push_back(hash_bytes(key.bytes()));
    }
  }
  if (strategy == has_any_key) return {.clauses = {tokens}};
  TokenQuery query;
  for (const IndexToken token : tokens) query.clauses.push_back({token});
  return query;
}

constexpr SearchOperator operators[] = {{"@>", contains},
                                        {"?", has_key, SearchOperator::few, oid::text},
                                        {"?|", has_any_key, SearchOperator::few, oid::text_array},
                                        {"?&", has_all_keys, SearchOperator::few, oid::text_array}};
constexpr TokenSupport token_support{pair_tokens, pair_query};
constexpr SearchSupport gin_search{.operators = operators, .tokens = &token_support};
constexpr SearchSupport gist_search{.operators = operators, .tokens = &token_support, .options = signature_length};

constexpr BuiltinClass classes[] = {
    {oid::none, oid::btree_method, "btree_hstore_ops", Pairs::type_oid, oid::none},
    {oid::none, oid::hash_method, "hash_hstore_ops", Pairs::type_oid, oid::none},
    searched_class(oid::gist_method, "gist_hstore_ops", Pairs::type_oid, types[1].oid, gist_search),
    searched_class(oid::gin_method, "gin_hstore_ops", Pairs::type_oid, oid::text, gin_search),
};

constexpr Module type_module{.types = types, .functions = functions, .classes = classes};
constexpr const Module* modules[] = {&type_module, &operator_module, &conversion_module};
constexpr std::string_view versions[] = {"1.4", "1.5", "1.6", "1.7", "1.8"};

}  // namespace
}  // namespace pgwisp::hstore

namespace pgwisp {

extern constinit const ExtensionDescriptor hstore_extension{
    .name = "hstore",
    .comment = "data type for storing sets of (key, value) pairs",
    .versions = hstore::versions,
    .modules = hstore::modules};

}  // namespace pgwisp
