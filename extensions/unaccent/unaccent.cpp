#include "extensions/unaccent/plain_letters.h"
#include "sql/context/statement_context.h"
#include "sql/context/text_search.h"
#include "types/define.h"
#include "types/extension.h"
#include "types/search/words/stop_words.h"
#include "types/search/words/support_functions.h"

// The unaccent extension: a dictionary that takes the accents off a word, and passes it on to the next.
namespace pgwisp {
namespace {

using text_search::Dictionary;
using text_search::Lookup;

constexpr std::string_view name = "unaccent";

class AccentFilter final : public Dictionary {
 public:
  Lookup look_up(std::string_view word) override {
    return unaccent::remove_accents(word, plain_) ? Lookup{Lookup::replaced, plain_} : Lookup{};
  }

 private:
  std::string plain_;
};

std::unique_ptr<Dictionary> make_filter(std::span<const text_search::Option> options, const Collation*) {
  if (options.empty()) throw SqlError(SqlState::invalid_parameter_value, "missing Rules parameter");
  for (const text_search::Option& option : options) {
    if (option.name != "rules")
      throw SqlError(SqlState::invalid_parameter_value, "unrecognized Unaccent parameter: \"{}\"", option.name);
    if (&option != options.data()) throw SqlError(SqlState::invalid_parameter_value, "multiple Rules parameters");
    text_search::require_file_name(option.value);
    if (option.value != name) throw not_supported(fmt::format("the file of unaccent rules \"{}\"", option.value));
  }
  return std::make_unique<AccentFilter>();
}

constexpr text_search::Template filter_template{name, "unaccent_init", "unaccent_lexize", make_filter, "rules", name};

Text looked_up(Arena& arena, Dictionary& dictionary, Text text) {
  const Lookup found = dictionary.look_up(text);
  return found.kind == Lookup::lexeme || found.kind == Lookup::replaced ? Text(arena.copy(found.text)) : text;
}

Text without_accents(CallFrame& frame, Text text) {
  return looked_up(frame.arena(), frame.cache<AccentFilter>(), text);
}

Text by_dictionary(CallFrame& frame, IntegerOf<catalog::regdictionary_oid, Oid> dictionary, Text text) {
  return looked_up(frame.arena(), *open_dictionary(dictionary.value, statement_context(frame)), text);
}

constexpr auto functions = builtins(function<by_dictionary>(name).stable(), function<without_accents>(name).stable(),
                                    text_search::support_function(filter_template.init_function, 1).volatile_(),
                                    text_search::support_function(filter_template.lexize_function, 4).volatile_());

constexpr Module members{.functions = functions};
constexpr const Module* modules[] = {&members};
constexpr std::string_view versions[] = {"1.1"};

}  // namespace

extern constinit const ExtensionDescriptor unaccent_extension{.name = name,
                                                              .comment = "text search dictionary that removes accents",
                                                              .versions = versions,
                                                              .modules = modules,
                                                              .dictionary_template = &filter_template};

}  // namespace pgwisp
