#include <algorithm>

#include "base/ascii.h"
#include "extensions/pg_trgm/patterns.h"
#include "extensions/pg_trgm/similarity.h"
#include "runtime/interrupts.h"
#include "sql/context/session_access.h"
#include "sql/context/settings/settings.h"
#include "sql/context/statement_context.h"
#include "types/containers/array.h"
#include "types/define.h"
#include "types/index_key_type.h"
#include "types/index_support.h"

// The pg_trgm extension: how alike texts are by their trigrams, and indexes for that and for patterns.
namespace pgwisp {
namespace {

using namespace trgm;

/// In the order of `Extent`.
constexpr SettingDefinition settings[] = {
    setting_table::real("pg_trgm.similarity_threshold", SettingContext::user, "0.3", 0, 1),
    setting_table::real("pg_trgm.word_similarity_threshold", SettingContext::user, "0.6", 0, 1),
    setting_table::real("pg_trgm.strict_word_similarity_threshold", SettingContext::user, "0.5", 0, 1),
};

double threshold_of(Extent extent, StatementContext& context) {
  return context.settings().value(settings[static_cast<std::size_t>(extent)]).number;
}

Alphabet database_alphabet(CallFrame& frame) { return alphabet_of(frame.context().collation(oid::default_collation)); }

/// What one call keeps from row to row.
struct SimilarityCall {
  explicit SimilarityCall(CallFrame& frame) : comparer(database_alphabet(frame)) {}

  Comparer comparer;
  std::optional<std::uint64_t> settings_version;
  double threshold = 0;
};

template <Extent Kind>
float similarity(CallFrame& frame, Text query, Text text) {
  return frame.cache<SimilarityCall>(frame).comparer.measure(Kind, query, text);
}

template <Extent Kind>
float distance(CallFrame& frame, Text query, Text text) {
  return 1 - similarity<Kind>(frame, query, text);
}

template <Extent Kind>
bool is_similar(CallFrame& frame, Text query, Text text) {
  auto& call = frame.cache<SimilarityCall>(frame);
  StatementContext& context = statement_context(frame);
  if (call.settings_version != context.settings().version()) {
    call.threshold = threshold_of(Kind, context);
    call.settings_version = context.settings().version();
  }
  return call.comparer.measure(Kind, query, text, call.threshold) >= call.threshold;
}

template <auto Function>
auto swapped(CallFrame& frame, Text text, Text query) {
  return Function(frame, query, text);
}

float show_limit(CallFrame& frame) { return static_cast<float>(threshold_of(Extent::whole, statement_context(frame))); }

float set_limit(CallFrame& frame, float limit) {
  statement_context(frame).own_session().set_config(settings[0].name, fmt::format("{}", limit), false);
  return show_limit(frame);
}

std::string trigram_text(Trigram trigram) {
  const std::string bytes{static_cast<char>(trigram >> 16), static_cast<char>(trigram >> 8),
                          static_cast<char>(trigram)};
  const auto is_plain = [](char c) { return ascii::is_letter(c) || ascii::is_digit(c) || c == ' '; };
  return std::ranges::all_of(bytes, is_plain) ? bytes : fmt::format("0x{:06x}", trigram);
}

TrigramSet trigrams_of(std::string_view text, Alphabet alphabet) {
  TrigramList list;
  list.assign(text, alphabet);
  TrigramSet set;
  set.assign(list);
  return set;
}

/// They are in the order of their bytes, taken as signed.
TextArray show_trgm(CallFrame& frame, Text text) {
  std::vector<Trigram> trigrams = trigrams_of(text, database_alphabet(frame)).members();
  std::ranges::sort(trigrams, {}, [](Trigram trigram) {
    check_interrupts();
    return trigram ^ 0x808080;
  });
  ArrayBuilder shown;
  for (const Trigram trigram : trigrams) {
    check_interrupts();
    shown.add(Datum::of_bytes(trigram_text(trigram)));
  }
  return shown.finish(frame.arena(), ElementType::builtin(oid::text));
}

template <auto Function>
constexpr Builtin infix(std::string_view name, std::string_view symbol, std::string_view commutator) {
  return function<Function>(name).as_operator(symbol).commuted_by(commutator);
}

constexpr auto functions =
    builtins(function<set_limit>("set_limit").volatile_(), function<show_limit>("show_limit").stable(),
             function<show_trgm>("show_trgm"), function<similarity<Extent::whole>>("similarity"),
             function<similarity<Extent::trigrams>>("word_similarity"),
             function<similarity<Extent::words>>("strict_word_similarity"),
             infix<is_similar<Extent::whole>>("similarity_op", "%", "%").stable(),
             infix<is_similar<Extent::trigrams>>("word_similarity_op", "<%", "%>").stable(),
             infix<swapped<is_similar<Extent::trigrams>>>("word_similarity_commutator_op", "%>", "<%").stable(),
             infix<is_similar<Extent::words>>("strict_word_similarity_op", "<<%", "%>>").stable(),
             infix<swapped<is_similar<Extent::words>>>("strict_word_similarity_commutator_op", "%>>", "<<%").stable(),
             infix<distance<Extent::whole>>("similarity_dist", "<->", "<->"),
             infix<distance<Extent::trigrams>>("word_similarity_dist_op", "<<->", "<->>"),
             infix<swapped<distance<Extent::trigrams>>>("word_similarity_dist_commutator_op", "<->>", "<<->"),
             infix<distance<Extent::words>>("strict_word_similarity_dist_op", "<<<->", "<->>>"),
             infix<swapped<distance<Extent::words>>>("strict_word_similarity_dist_commutator_op", "<->>>", "<<<->"));

enum Strategy : int {
  similar = 1,
  like = 3,
  ilike,
  matches,
  matches_any_case,
  has_similar = 7,
  has_similar_words = 9,
  equal = 11
};

void trigram_tokens(Datum value, KeyType type, std::vector<IndexToken>& tokens) {
  TrigramList list;
  list.trigrams.reserve(value.bytes().size() + 1);
  list.assign(value.bytes(), alphabet_of(type.locale));
  tokens.insert(tokens.end(), list.trigrams.begin(), list.trigrams.end());
}

/// A text is most alike if it has no trigrams but some of the query's, which tells how many of those it needs.
TokenQuery required_by_similarity(Extent extent, std::string_view query, KeyType type) {
  const double threshold =
      type.context != nullptr ? threshold_of(extent, static_cast<StatementContext&>(*type.context)) : 0;
  if (threshold <= 0) return {};
  const TrigramSet trigrams = trigrams_of(query, alphabet_of(type.locale));
  TokenQuery::Quorum quorum{{trigrams.members().begin(), trigrams.members().end()}, 1};
  while (quorum.least < trigrams.size() && share_of(quorum.least, trigrams.size(), quorum.least) < threshold)
    ++quorum.least;
  TokenQuery required;
  required.quorums.push_back(std::move(quorum));
  return required;
}

TokenQuery trigram_query(int strategy, Datum operand, KeyType type) {
  const std::string_view text = operand.bytes();
  if (strategy == like || strategy == ilike) return required_by_like(text, strategy == ilike, type);
  if (strategy == matches || strategy == matches_any_case) return required_by_regex(text, strategy != matches, type);
  if (strategy == equal) return required_by_equality(text, type);
  if (strategy == similar) return required_by_similarity(Extent::whole, text, type);
  return required_by_similarity(strategy == has_similar ? Extent::trigrams : Extent::words, text, type);
}

/// A search by several trigrams finds so few rows that the planner need not try it first.
constexpr double rare = SearchOperator::few / 10;
constexpr SearchOperator operators[] = {{"%", similar, rare},
                                        {"~~", like, rare},
                                        {"~~*", ilike, rare},
                                        {"~", matches, rare},
                                        {"~*", matches_any_case, rare},
                                        {"%>", has_similar, rare},
                                        {"%>>", has_similar_words, rare},
                                        {"=", equal, SearchOperator::as_comparison}};
constexpr TokenSupport token_support{trigram_tokens, trigram_query};
constexpr SearchSupport gin_search{.operators = operators, .tokens = &token_support};
constexpr SearchSupport gist_search{.operators = operators, .tokens = &token_support, .options = signature_length};

constexpr Type types[] = {index_key_type(30, "gtrgm", "gtrgm_")};
constexpr BuiltinClass classes[] = {
    searched_class(oid::gist_method, "gist_trgm_ops", oid::text, types[0].oid, gist_search, false),
    searched_class(oid::gin_method, "gin_trgm_ops", oid::text, oid::int4, gin_search, false),
};

constexpr Module members{.types = types, .functions = functions, .classes = classes};
constexpr const Module* modules[] = {&members};
constexpr std::string_view versions[] = {"1.3", "1.4", "1.5", "1.6"};

}  // namespace

extern constinit const ExtensionDescriptor pg_trgm_extension{
    .name = "pg_trgm",
    .comment = "text similarity measurement and index searching based on trigrams",
    .versions = versions,
    .modules = modules,
    .settings = settings};

}  // namespace pgwisp
