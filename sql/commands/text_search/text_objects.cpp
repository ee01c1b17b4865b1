#include "sql/commands/text_search/text_objects.h"

#include "catalog/built_in/text_search_objects.h"
#include "sql/commands/naming.h"
#include "sql/commands/objects/lookup.h"
#include "sql/commands/statements.h"
#include "sql/context/text_search.h"

namespace pgwisp::ddl {
namespace {

using catalog::TextConfiguration;
using catalog::TextDictionary;
using catalog::TextParser;
using catalog::TextTemplate;
using Options = syntax::List<syntax::Option>;

catalog::QualifiedName name_in(const syntax::Option& option) {
  if (option.type_name != nullptr) return name_of(*option.type_name);
  if (option.kind == syntax::Option::list) return catalog::QualifiedName::from_parts(option.names);
  if (option.kind == syntax::Option::string || option.kind == syntax::Option::none) return {.name = option.as_text()};
  throw SqlError(SqlState::syntax_error, "argument of {} must be a name", option.name);
}

/// Of several with one name, the last counts.
const syntax::Option* last_option(Options options, std::string_view name) {
  const auto found = std::ranges::find(options.rbegin(), options.rend(), name, &syntax::Option::name);
  return found != options.rend() ? &*found : nullptr;
}

void require_known(Options options, ObjectKind kind, std::initializer_list<std::string_view> known) {
  for (const syntax::Option& option : options) {
    if (std::ranges::count(known, option.name) == 0) {
      throw SqlError(SqlState::syntax_error, "{} parameter \"{}\" not recognized", catalog::kind_of(kind).noun,
                     option.name);
    }
  }
}

SqlError required(std::string_view what) {
  return {SqlState::invalid_object_definition, "text search {} is required", what};
}

/// `prefix` begins the names of the table's columns.
void put_new(Command& command, const std::shared_ptr<Object>& object, std::string_view table, std::string_view prefix) {
  command.catalog.reserve_name(object->object_kind, object->schema, object->name);
  if (command.catalog.find(object->object_kind, object->schema, object->name) != nullptr) {
    throw duplicate_in_system_table(table, fmt::format("{}_{}name_index", table, prefix),
                                    fmt::format("{0}name, {0}namespace", prefix),
                                    fmt::format("{}, {}", object->name, object->schema));
  }
  command.catalog.put(object);
}

template <class T>
std::shared_ptr<T> make_as_superuser(Command& command, const syntax::QualifiedName& name) {
  if (!command.is_superuser()) {
    throw SqlError(SqlState::insufficient_privilege, "must be superuser to create {}s", catalog::kind_of(T::tag).noun);
  }
  return command.make<T>(creation_schema(command, name), name.name);
}

/// The name of the built-in function that an option names; empty if there is no such option.
std::string_view support_function(const Command& command, Options options, std::string_view name,
                                  std::initializer_list<Oid> inputs) {
  const syntax::Option* option = last_option(options, name);
  if (option == nullptr) return {};
  const catalog::Routine& routine = named_function(command, name_in(*option), inputs);
  if (routine.builtin == nullptr) throw not_supported("text search by a user's own support function");
  return routine.name;
}

void create_parser(const ast::CreateTextSearch& statement, Command& command) {
  constexpr Oid internal = oid::internal;
  const auto parser = make_as_superuser<TextParser>(command, statement.name);
  const Options options = statement.options;
  require_known(options, ObjectKind::text_parser, {"start", "gettoken", "end", "lextypes", "headline"});
  const auto require = [&](std::string_view method, std::initializer_list<Oid> inputs, std::string_view usual) {
    const std::string_view found = support_function(command, options, method, inputs);
    if (found.empty()) throw required(fmt::format("parser {} method", method));
    if (found != usual) throw not_supported("a text search parser with other functions than the default one's");
  };
  require("start", {internal, oid::int4}, "prsd_start");
  require("gettoken", {internal, internal, internal}, "prsd_nexttoken");
  require("end", {internal}, "prsd_end");
  require("lextypes", {internal}, "prsd_lextype");
  parser->makes_headlines = last_option(options, "headline") != nullptr;
  if (parser->makes_headlines) require("headline", {internal, internal, text_search::tsquery_oid}, "prsd_headline");
  put_new(command, parser, "pg_ts_parser", "prs");
}

void create_template(const ast::CreateTextSearch& statement, Command& command) {
  constexpr Oid internal = oid::internal;
  const auto made = make_as_superuser<TextTemplate>(command, statement.name);
  require_known(statement.options, ObjectKind::text_template, {"init", "lexize"});
  const std::string_view init = support_function(command, statement.options, "init", {internal});
  const std::string_view lexize =
      support_function(command, statement.options, "lexize", {internal, internal, internal, internal});
  if (lexize.empty()) throw required("template lexize method");
  for (const catalog::ObjectPtr& object : catalog::text_search_objects()) {
    const auto* model = object->as<TextTemplate>();
    if (model != nullptr && model->behaviour->init_function == init && model->behaviour->lexize_function == lexize)
      made->behaviour = model->behaviour;
  }
  if (made->behaviour == nullptr)
    throw not_supported("a text search template with other functions than a built-in one's");
  put_new(command, made, "pg_ts_template", "tmpl");
}

text_search::Option dictionary_option(const syntax::Option& option) {
  return {std::string(option.name),
          option.type_name != nullptr ? name_of(*option.type_name).text() : std::string(option.as_text()),
          option.kind == syntax::Option::integer || option.kind == syntax::Option::number};
}

void create_dictionary(const ast::CreateTextSearch& statement, Command& command) {
  const auto dictionary = command.make<TextDictionary>(creation_schema(command, statement.name), statement.name.name);
  for (const syntax::Option& option : statement.options) {
    if (option.name == "template") {
      dictionary->text_template = named_text_object(command, ObjectKind::text_template, name_in(option)).oid;
    } else {
      dictionary->options.push_back(dictionary_option(option));
    }
  }
  if (dictionary->text_template == oid::none) throw required("template");
  open_dictionary(*dictionary, command.context);  // for its errors
  put_new(command, dictionary, "pg_ts_dict", "dict");
}

void create_configuration(const ast::CreateTextSearch& statement, Command& command) {
  const auto made = command.make<TextConfiguration>(creation_schema(command, statement.name), statement.name.name);
  require_known(statement.options, ObjectKind::text_configuration, {"parser", "copy"});
  const syntax::Option* parser = last_option(statement.options, "parser");
  const syntax::Option* copy = last_option(statement.options, "copy");
  if (parser != nullptr) made->parser = named_text_object(command, ObjectKind::text_parser, name_in(*parser)).oid;
  if (copy != nullptr) {
    const auto& model =
        *named_text_object(command, ObjectKind::text_configuration, name_in(*copy)).as<TextConfiguration>();
    if (parser != nullptr) throw SqlError(SqlState::syntax_error, "cannot specify both PARSER and COPY options");
    made->parser = model.parser;
    made->dictionaries = model.dictionaries;
  } else if (parser == nullptr) {
    throw required("parser");
  }
  put_new(command, made, "pg_ts_config", "cfg");
}

}  // namespace

const Object& named_text_object(const Command& command, ObjectKind kind, const catalog::QualifiedName& name) {
  if (const Object* found = command.catalog.find(kind, name)) return *found;
  if (!name.schema.empty()) command.catalog.named_schema({name.database, name.schema, name.name});
  throw SqlError(SqlState::undefined_object, "{} \"{}\" does not exist", catalog::kind_of(kind).noun, name.text());
}

Oid owned_text_object(const Command& command, ObjectKind kind, const syntax::QualifiedName& name) {
  const Object& object = named_text_object(command, kind, name_of(name));
  catalog::require_ownership(command.catalog, object);
  if (!object.extension.empty()) command.refuse_if_built_in(object);
  command.note_subject(address_of(object));
  return object.oid;
}

SqlError duplicate_in_system_table(std::string_view table, std::string_view index, std::string_view columns,
                                   std::string_view values) {
  return SqlError(SqlState::unique_violation, "duplicate key value violates unique constraint \"{}\"", index)
      .detail("Key ({})=({}) already exists.", columns, values)
      .on_table("pg_catalog", table)
      .on_constraint(index);
}

void run(const ast::CreateTextSearch& statement, Command& command) {
  switch (statement.type) {
    case ast::ObjectType::text_search_parser: return create_parser(statement, command);
    case ast::ObjectType::text_search_template: return create_template(statement, command);
    case ast::ObjectType::text_search_dictionary: return create_dictionary(statement, command);
    default: return create_configuration(statement, command);
  }
}

void run(const ast::AlterTextDictionary& statement, Command& command) {
  const Oid oid = owned_text_object(command, ObjectKind::text_dictionary, statement.name);
  command.change<TextDictionary>(oid, [&](TextDictionary& dictionary) {
    for (const syntax::Option& option : statement.options) {
      std::erase_if(dictionary.options, [&](const text_search::Option& old) { return old.name == option.name; });
      if (option.kind != syntax::Option::none) dictionary.options.push_back(dictionary_option(option));
    }
    open_dictionary(dictionary, command.context);  // for its errors
  });
}

}  // namespace pgwisp::ddl
