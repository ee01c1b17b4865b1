#include "catalog/kinds/kind.h"
#include "catalog/transaction.h"
#include "sql/context/statement_context.h"
#include "sql/context/text_search.h"
#include "sql/system/object_lookup.h"
#include "types/containers/array.h"
#include "types/define.h"

// The functions that show what a parser, a dictionary or a configuration does.
namespace pgwisp::text_search {
namespace {

using DictionaryOid = IntegerOf<catalog::regdictionary_oid, Oid>;
using Lexemes = DatumOf<oid::text_array>;

void require_parser(CallFrame& frame, Oid parser) {
  if (statement_context(frame).catalog().find<catalog::TextParser>(parser) == nullptr)
    throw SqlError(SqlState::internal_error, "cache lookup failed for text search parser {}", parser);
}

void require_parser(CallFrame& frame, Text name) {
  look_up_in_schemas(statement_context(frame), catalog::ObjectKind::text_parser, name);
}

struct TokenTypeRows {
  std::optional<std::tuple<std::int32_t, Text, Text>> next(Arena&) {
    if (++type == token_names.size()) return std::nullopt;
    return {{static_cast<std::int32_t>(type), token_names[type].alias, token_names[type].description}};
  }

  std::size_t type = 0;
};

template <class Parser>
TokenTypeRows token_types(CallFrame& frame, Parser parser) {
  require_parser(frame, parser);
  return {};
}

struct TokenRows {
  std::optional<std::tuple<std::int32_t, Text>> next(Arena&) {
    const Token token = parser.next();
    if (!token) return std::nullopt;
    return {{static_cast<std::int32_t>(token.type), token.text}};
  }

  WordParser parser;
};

template <class Parser>
TokenRows tokens(CallFrame& frame, Parser parser, Text text) {
  require_parser(frame, parser);
  return {{text, frame.context().collation(oid::default_collation)}};
}

Lexemes lexemes_of(Arena& arena, Oid dictionary, std::string_view word, StatementContext& context) {
  const std::unique_ptr<Dictionary> opened = open_dictionary(dictionary, context);
  const Lookup found = opened->look_up(word);
  if (found.kind == Lookup::unknown) return {Datum::null()};
  return {make_text_array(arena, {&found.text, found.kind == Lookup::stop_word ? 0U : 1U})};
}

Lexemes lexize(CallFrame& frame, DictionaryOid dictionary, Text word) {
  return lexemes_of(frame.arena(), dictionary.value, word, statement_context(frame));
}

struct DebugRows {
  static constexpr Oid dictionary_array_oid = 3770;
  using Row = std::tuple<Text, Text, Text, DatumOf<dictionary_array_oid>, std::optional<DictionaryOid>, Lexemes>;

  std::optional<Row> next(Arena& arena) {
    const Token token = parser.next();
    if (!token) return std::nullopt;
    const auto type = static_cast<std::size_t>(token.type);
    std::vector<Datum> asked;
    std::optional<DictionaryOid> answering;
    Lexemes lexemes{Datum::null()};
    for (const Oid dictionary : mapping[type]) {
      asked.push_back(Datum::of_integer(dictionary));
      if (answering) continue;
      lexemes = lexemes_of(arena, dictionary, token.text, context);
      if (!lexemes.datum.is_null()) answering = DictionaryOid{dictionary};
    }
    return Row{token_names[type].alias,
               token_names[type].description,
               token.text,
               {make_array(arena, ElementType::builtin(catalog::regdictionary_oid), asked)},
               answering,
               lexemes};
  }

  StatementContext& context;
  ByTokenType<std::vector<Oid>> mapping;
  WordParser parser;
};

DebugRows debug(CallFrame& frame, IntegerOf<catalog::regconfig_oid, Oid> configuration, Text text) {
  StatementContext& context = statement_context(frame);
  return {context,
          text_configuration(configuration.value, context).dictionaries,
          {text, context.collation(oid::default_collation)}};
}

DebugRows debug_by_default(CallFrame& frame, Text text) {
  return debug(frame, {default_text_configuration(statement_context(frame))}, text);
}

template <catalog::ObjectKind Kind>
std::optional<bool> is_visible(CallFrame& frame, Oid oid) {
  const catalog::Transaction& catalog = statement_context(frame).catalog();
  const catalog::Object* object = catalog.find(Kind, oid);
  if (object == nullptr || !catalog.is_installed(*object)) return std::nullopt;
  return catalog::is_visible(catalog, *object);
}

constexpr std::string_view token_type_columns = "tokid, alias, description";
constexpr std::string_view debug_columns = "alias, description, token, dictionaries, dictionary, lexemes";

constexpr auto inspection_functions =
    builtins(set_function<token_types<Oid>>("ts_token_type").named("parser_oid").outputs(token_type_columns),
             set_function<token_types<Text>>("ts_token_type").named("parser_name").outputs(token_type_columns).stable(),
             set_function<tokens<Oid>>("ts_parse").named("parser_oid, txt").outputs("tokid, token"),
             set_function<tokens<Text>>("ts_parse").named("parser_name, txt").outputs("tokid, token").stable(),
             function<lexize>("ts_lexize"),
             set_function<debug>("ts_debug").named("config, document").outputs(debug_columns).stable(),
             set_function<debug_by_default>("ts_debug").named("document").outputs(debug_columns).stable(),
             function<is_visible<catalog::ObjectKind::text_parser>>("pg_ts_parser_is_visible").stable(),
             function<is_visible<catalog::ObjectKind::text_template>>("pg_ts_template_is_visible").stable(),
             function<is_visible<catalog::ObjectKind::text_dictionary>>("pg_ts_dict_is_visible").stable(),
             function<is_visible<catalog::ObjectKind::text_configuration>>("pg_ts_config_is_visible").stable());

}  // namespace

extern constinit const Module inspection_module{.functions = inspection_functions};

}  // namespace pgwisp::text_search
