#include "catalog/kinds/dependency_collector.h"
#include "catalog/kinds/kind.h"
#include "catalog/objects/text_search.h"

namespace pgwisp::catalog {
namespace {

void add_text_dictionary_needs(const Object& object, DependencyCollector& needs) {
  depend_on_schema(object, needs);
  needs.add({ObjectClass::text_template, object.as<TextDictionary>()->text_template});
}

void add_text_configuration_needs(const Object& object, DependencyCollector& needs) {
  const TextConfiguration& configuration = *object.as<TextConfiguration>();
  depend_on_schema(object, needs);
  needs.add({ObjectClass::text_parser, configuration.parser});
  for (const std::vector<Oid>& dictionaries : configuration.dictionaries) {
    for (const Oid dictionary : dictionaries) needs.add({ObjectClass::text_dictionary, dictionary});
  }
}

}  // namespace

constinit const Kind kind_text_parser{
    .noun = "text search parser",
    .home = Home::schema,
    .add_dependencies = depend_on_schema,
    .copy = copy_as<TextParser>,
    .has_owner = false,
};

constinit const Kind kind_text_template{
    .noun = "text search template",
    .home = Home::schema,
    .add_dependencies = depend_on_schema,
    .copy = copy_as<TextTemplate>,
    .has_owner = false,
};

constinit const Kind kind_text_dictionary{
    .noun = "text search dictionary",
    .home = Home::schema,
    .add_dependencies = add_text_dictionary_needs,
    .copy = copy_as<TextDictionary>,
};

constinit const Kind kind_text_configuration{
    .noun = "text search configuration",
    .home = Home::schema,
    .add_dependencies = add_text_configuration_needs,
    .copy = copy_as<TextConfiguration>,
};

}  // namespace pgwisp::catalog
