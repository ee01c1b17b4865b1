#include <algorithm>
#include <cmath>
#include <cstdlib>

#include "base/sql_error.h"
#include "base/text_cursor.h"
#include "extensions/intarray/elements.h"
#include "types/boolean_query.h"
#include "types/define.h"
#include "types/index_key_type.h"

// The intarray extension. Here are query_int, a `BooleanQuery` of integers, and the indexes.
namespace pgwisp {
namespace {

using namespace intarray;
using QueryInt = BytesOf<extension_type_oid(44)>;

/// A leading zero makes it octal.
void read_number(TextCursor& text, Buffer& out) {
  constexpr std::size_t longest = 15;
  std::string written(text.take('-') ? "-" : "");
  written += text.take_while(ascii::is_digit).substr(0, longest + 1);
  const std::int64_t number = std::strtoll(written.c_str(), nullptr, 0);
  if (written.empty() || written.size() > longest || number < INT32_MIN || number > INT32_MAX)
    throw SqlError(SqlState::syntax_error, "syntax error");
  out.commit(store(out.reserve(sizeof(std::int32_t)), static_cast<std::int32_t>(number)));
}

std::int32_t number_in(std::string_view operand) { return load<std::int32_t>(operand.data()); }

Datum input(std::string_view text, const Io& io) {
  return BooleanQuery::parse(io.arena, text,
                             {.read_operand = read_number,
                              .skips_white_space = false,
                              .most_waiting = 16,
                              .too_many_waiting = SqlState::statement_too_complex});
}

void output(Buffer& out, Datum query, const Io&) {
  BooleanQuery(query).write(
      out, [](Buffer& text, std::string_view operand) { text.append(std::to_string(number_in(operand))); });
}

constexpr TypeOps ops{
    .representation = QueryInt::type_oid, .wire_form = WireForm::ascii, .input = input, .output = output};
constexpr Type types[] = {
    {.oid = QueryInt::type_oid,
     .name = "query_int",
     .array = QueryInt::type_oid + 1,
     .ops = &ops,
     .io_prefix = "bqarr_"},
    index_key_type(46, "intbig_gkey", "_intbig_"),
};

bool satisfies(Arena& arena, IntArray array, QueryInt query) {
  const Elements members = set_of(arena, array);
  return BooleanQuery(query.to_datum()).holds([&](std::string_view operand) {
    return std::ranges::binary_search(members, number_in(operand));
  });
}

bool is_satisfied(Arena& arena, QueryInt query, IntArray array) { return satisfies(arena, array, query); }

/// PostgreSQL has withdrawn it too.
Text querytree(QueryInt) { throw SqlError(SqlState::internal_error, "querytree is no longer implemented"); }

constexpr auto functions =
    builtins(function<satisfies>("boolop").as_operator("@@").commuted_by("~~"),
             function<is_satisfied>("rboolop").as_operator("~~").commuted_by("@@"), function<querytree>("querytree"));

enum Strategy : int { overlaps = 3, equals = 6, contains, is_contained, holds = 20 };

/// An element is its own token, and no element is this one.
constexpr IndexToken no_elements = IndexToken{1} << 32;

IndexToken token_of(std::int64_t element) { return static_cast<std::uint32_t>(element); }

void add_elements(const Array& array, std::vector<IndexToken>& tokens) {
  for (const Datum element : array) {
    if (!element.is_null()) tokens.push_back(token_of(element.integer()));
  }
}

void element_tokens(Datum value, KeyType, std::vector<IndexToken>& tokens) {
  const Array array(value);
  array.empty() ? tokens.push_back(no_elements) : add_elements(array, tokens);
}

/// GiST takes no NULLs among the elements, though GIN does.
void strict_element_tokens(Datum value, KeyType type, std::vector<IndexToken>& tokens) {
  require_no_nulls(Array(value));
  element_tokens(value, type, tokens);
}

/// It refuses what would not fit in PostgreSQL's index, whose option is the number of ranges in an entry.
void few_element_tokens(Datum value, KeyType type, std::vector<IndexToken>& tokens) {
  const Array array(value);
  const auto most = static_cast<std::size_t>(2 * std::lrint(type.option) - 1);
  Arena arena;
  if (const std::size_t count = array.size() > most ? set_of(arena, array).size() : 0; count > most) {
    throw SqlError(SqlState::program_limit_exceeded,
                   "input array is too big ({} maximum allowed, {} current), use gist__intbig_ops opclass instead",
                   most, count);
  }
  strict_element_tokens(value, type, tokens);
}

TokenQuery element_query(int strategy, Datum operand, KeyType) {
  if (strategy == holds)
    return BooleanQuery(operand).required_tokens(
        [](std::string_view number) { return std::optional(token_of(number_in(number))); });
  std::vector<IndexToken> tokens;
  require_no_nulls(Array(operand));
  add_elements(Array(operand), tokens);
  if (strategy == is_contained || (strategy == equals && tokens.empty())) tokens.push_back(no_elements);
  if (strategy == overlaps || strategy == is_contained) return {.clauses = {tokens}};
  TokenQuery query;
  for (const IndexToken token : tokens) query.clauses.push_back({token});
  return query;
}

constexpr double few = SearchOperator::few;
constexpr SearchOperator operators[] = {{"&&", overlaps},
                                        {"=", equals, few, oid::anyarray},
                                        {"@>", contains},
                                        {"<@", is_contained},
                                        {"@@", holds, few, QueryInt::type_oid}};
constexpr ClassOption range_count[] = {{"numranges", 1, 252, 100}};
constexpr TokenSupport any_elements{element_tokens, element_query};
constexpr TokenSupport strict_elements{strict_element_tokens, element_query};
constexpr TokenSupport few_elements{few_element_tokens, element_query};
constexpr SearchSupport small_search{.operators = operators, .tokens = &few_elements, .options = range_count};
constexpr SearchSupport big_search{.operators = operators, .tokens = &strict_elements, .options = signature_length};
constexpr SearchSupport gin_search{.operators = operators, .tokens = &any_elements};

constexpr BuiltinClass classes[] = {
    searched_class(oid::gist_method, "gist__int_ops", oid::int4_array, oid::none, small_search),
    searched_class(oid::gist_method, "gist__intbig_ops", oid::int4_array, types[1].oid, big_search, false),
    searched_class(oid::gin_method, "gin__int_ops", oid::int4_array, oid::int4, gin_search, false),
};

constexpr Module query_module{.types = types, .functions = functions, .classes = classes};
constexpr const Module* modules[] = {&query_module, &element_module};
constexpr std::string_view versions[] = {"1.2", "1.3", "1.4", "1.5"};

}  // namespace

extern constinit const ExtensionDescriptor intarray_extension{
    .name = "intarray",
    .comment = "functions, operators, and index support for 1-D arrays of integers",
    .versions = versions,
    .modules = modules};

}  // namespace pgwisp
