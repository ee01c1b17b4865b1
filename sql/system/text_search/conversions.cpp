#include "catalog/transaction.h"
#include "sql/context/statement_context.h"
#include "sql/context/text_search.h"
#include "types/define.h"
#include "types/search/documents.h"

// The functions that make vectors, queries and headlines by a configuration.
namespace pgwisp::text_search {
namespace {

using catalog::regconfig_oid;

/// A call whose first argument may be a configuration.
struct ConfiguredCall {
  explicit ConfiguredCall(CallFrame& called)
      : frame(called), analyzers(called.cache<Analyzers>(statement_context(called))) {
    const bool names_one = frame.argument_type(0).oid == regconfig_oid;
    configuration = names_one ? static_cast<Oid>(frame[0].integer()) : analyzers.default_configuration();
    arguments = frame.arguments().subspan(names_one ? 1 : 0);
    document_type = frame.argument_type(names_one ? 1 : 0).oid;
  }

  Analyzer& analyzer() const { return analyzers.of(configuration); }

  CallFrame& frame;
  Analyzers& analyzers;
  Oid configuration;
  /// The others, of which the first is a document.
  std::span<const Datum> arguments;
  Oid document_type;
};

template <Datum (*Function)(const ConfiguredCall&)>
Datum call_configured(CallFrame& frame) {
  return std::ranges::any_of(frame.arguments(), &Datum::is_null) ? Datum::null() : Function(ConfiguredCall(frame));
}

Datum to_vector(const ConfiguredCall& call) {
  Arena& arena = call.frame.arena();
  const Datum document = call.arguments[0];
  const JsonParts parts =
      call.arguments.size() > 1 ? JsonParts::listed_in(Jsonb::from(call.arguments[1])) : JsonParts{.strings = true};
  Analyzer& analyzer = call.analyzer();
  analyzer.begin_vector();
  switch (call.document_type) {
    case oid::json: add_document(analyzer, Json::from(document), parts, arena); break;
    case oid::jsonb: add_document(analyzer, Jsonb::from(document), parts, arena); break;
    default: analyzer.add_to_vector(document.bytes());
  }
  return analyzer.finish_vector(arena).to_datum();
}

template <QuerySyntax Syntax>
Datum to_query(const ConfiguredCall& call) {
  return parse_query(call.arguments[0].bytes(), Syntax, &call.analyzer(), call.frame.context(), call.frame.arena())
      .to_datum();
}

Datum to_headline(const ConfiguredCall& call) {
  StatementContext& context = statement_context(call.frame);
  const Oid parser = text_configuration(call.configuration, context).parser;
  if (!context.catalog().get<catalog::TextParser>(parser).makes_headlines)
    throw SqlError(SqlState::feature_not_supported, "text search parser does not support headline creation");
  const HeadlineOptions options =
      call.arguments.size() > 2 ? HeadlineOptions::parse(call.arguments[2].bytes(), context) : HeadlineOptions();
  Headliner headliner(call.analyzer(), TsQuery::from(call.arguments[1]), options);
  Arena& arena = call.frame.arena();
  const Datum document = call.arguments[0];
  switch (call.document_type) {
    case oid::json: return with_headlines(Json::from(document), headliner, arena).to_datum();
    case oid::jsonb: return with_headlines(Jsonb::from(document), headliner, arena).to_datum();
    default: return Datum::of_bytes(arena.copy(headliner.headline(document.bytes())));
  }
}

Datum text_matches_query(const ConfiguredCall& call) {
  Analyzer& analyzer = call.analyzer();
  analyzer.begin_vector();
  analyzer.add_to_vector(call.arguments[0].bytes());
  Arena& arena = call.frame.arena();
  const TsVector vector = analyzer.finish_vector(arena);
  const TsQuery query =
      call.frame.argument_type(1).oid == tsquery_oid
          ? TsQuery::from(call.arguments[1])
          : parse_query(call.arguments[1].bytes(), QuerySyntax::all_words, &analyzer, call.frame.context(), arena);
  return Datum::of_bool(matches(vector, query));
}

IntegerOf<regconfig_oid, Oid> current_configuration(CallFrame& frame) {
  return {default_text_configuration(statement_context(frame))};
}

template <Oid... Types>
constexpr std::array<Oid, sizeof...(Types) + 1> after_configuration{regconfig_oid, Types...};

/// With a configuration, and with the session's.
constexpr std::array<Builtin, 2> both_forms(std::string_view name, Oid result, std::span<const Oid> parameters,
                                            Datum (*call)(CallFrame&)) {
  const Builtin named{.name = name, .result = result, .parameters = parameters, .call = call};
  return {named, named.with(&Builtin::parameters, parameters.subspan(1)).stable()};
}

template <QuerySyntax Syntax>
constexpr auto query_forms(std::string_view name) {
  return both_forms(name, tsquery_oid, after_configuration<oid::text>, call_configured<to_query<Syntax>>);
}

template <Oid Document>
constexpr auto document_forms() {
  return builtins(
      both_forms("to_tsvector", tsvector_oid, after_configuration<Document>, call_configured<to_vector>),
      both_forms("ts_headline", Document, after_configuration<Document, tsquery_oid>, call_configured<to_headline>),
      both_forms("ts_headline", Document, after_configuration<Document, tsquery_oid, oid::text>,
                 call_configured<to_headline>));
}

template <Oid Query>
constexpr Builtin match_operator(std::string_view name) {
  return both_forms(name, oid::boolean, after_configuration<oid::text, Query>, call_configured<text_matches_query>)[1]
      .as_operator("@@");
}

constexpr auto conversion_functions = builtins(
    document_forms<oid::text>(), document_forms<oid::json>(), document_forms<oid::jsonb>(),
    both_forms("json_to_tsvector", tsvector_oid, after_configuration<oid::json, oid::jsonb>,
               call_configured<to_vector>),
    both_forms("jsonb_to_tsvector", tsvector_oid, after_configuration<oid::jsonb, oid::jsonb>,
               call_configured<to_vector>),
    query_forms<QuerySyntax::operators>("to_tsquery"), query_forms<QuerySyntax::all_words>("plainto_tsquery"),
    query_forms<QuerySyntax::phrase>("phraseto_tsquery"), query_forms<QuerySyntax::web_search>("websearch_to_tsquery"),
    match_operator<oid::text>("ts_match_tt"), match_operator<tsquery_oid>("ts_match_tq"),
    function<current_configuration>("get_current_ts_config").stable());

}  // namespace

extern constinit const Module conversion_module{.functions = conversion_functions};

}  // namespace pgwisp::text_search
