#include "catalog/built_in/text_search_objects.h"

#include <fmt/format.h>

#include "catalog/built_in/amendments.h"
#include "catalog/objects/text_search.h"
#include "catalog/transaction.h"
#include "types/extension.h"
#include "types/registry.h"

namespace pgwisp::catalog {
namespace {

using text_search::TokenType;

constexpr Oid simple_template_oid = 3727;
constexpr Oid simple_configuration_oid = 3748;
constexpr Oid simple_dictionary_oid = 3765;
/// Each language's dictionary and configuration follow it.
constexpr Oid snowball_template_oid = 13150;
constexpr Oid english_dictionary_oid = 13163;
/// For those that the oldest version lacks, since information_schema follows its last.
constexpr Oid before_later_languages = 14800;
/// Each extension's template and dictionary follow it.
constexpr Oid before_extension_templates = 14900;

class TextSearchObjects {
 public:
  TextSearchObjects() {
    add<TextParser>(default_text_parser, "default", "default word parser");
    constexpr std::string_view simple = "simple dictionary: just lower case and check for stopword";
    add_template(simple_template_oid, text_search::simple_template, simple);
    add_template(3730, text_search::synonym_template, "synonym dictionary: replace word by its synonym");
    add_template(3733, text_search::ispell_template, "ispell dictionary");
    add_template(3742, text_search::thesaurus_template, "thesaurus dictionary: phrase by phrase substitution");
    add_template(snowball_template_oid, text_search::snowball_template, "snowball stemmer");
    add<TextDictionary>(simple_dictionary_oid, "simple", simple).text_template = simple_template_oid;
    map_words(add<TextConfiguration>(simple_configuration_oid, "simple", "simple configuration"), simple_dictionary_oid,
              simple_dictionary_oid);
    for (const text_search::StemmedLanguage& language : text_search::stemmed_languages()) {
      if (language.versions.since != oldest_version) last_oid_ = std::max(last_oid_, before_later_languages);
      if (language.versions.apply()) add_language(language);
    }
    last_oid_ = before_extension_templates;
    for (const ExtensionDescriptor* extension : registry::extensions()) {
      if (extension->dictionary_template != nullptr) add_members(*extension);
    }
  }

  std::span<const ObjectPtr> all() const { return objects_; }

 private:
  template <class T>
  T& add(Oid oid, std::string_view name, std::string_view comment) {
    const auto object = std::make_shared<T>();
    object->oid = oid;
    object->schema = system_schema;
    object->name = name;
    object->comment = comment;
    objects_.push_back(object);
    return *object;
  }

  TextTemplate& add_template(Oid oid, const text_search::Template& behaviour, std::string_view comment) {
    auto& added = add<TextTemplate>(oid, behaviour.name, comment);
    added.behaviour = &behaviour;
    return added;
  }

  static void map_words(TextConfiguration& configuration, Oid for_ascii, Oid for_others) {
    const auto map = [&](std::initializer_list<TokenType> types, Oid dictionary) {
      for (const TokenType type : types) configuration.dictionaries[static_cast<std::size_t>(type)] = {dictionary};
    };
    using enum TokenType;
    map({ascii_word, ascii_compound, ascii_part}, for_ascii);
    map({word, compound, part}, for_others);
    map({word_with_digits, compound_with_digits, part_with_digits, email, url, host, url_path, file, scientific,
         version, decimal, signed_integer, unsigned_integer},
        simple_dictionary_oid);
  }

  void add_language(const text_search::StemmedLanguage& language) {
    const std::string name(language.name);
    auto& stemmer =
        add<TextDictionary>(++last_oid_, name + "_stem", fmt::format("snowball stemmer for {} language", name));
    stemmer.text_template = snowball_template_oid;
    stemmer.options.push_back({"language", name});
    if (language.has_stop_words) stemmer.options.push_back({"stopwords", name});
    map_words(add<TextConfiguration>(++last_oid_, name, fmt::format("configuration for {} language", name)),
              language.borrows_english ? english_dictionary_oid : stemmer.oid, stemmer.oid);
  }

  void add_members(const ExtensionDescriptor& extension) {
    const text_search::Template& behaviour = *extension.dictionary_template;
    TextTemplate& model = add_template(++last_oid_, behaviour, "");
    auto& dictionary = add<TextDictionary>(++last_oid_, behaviour.name, "");
    dictionary.text_template = model.oid;
    dictionary.options.push_back({std::string(behaviour.option_name), std::string(behaviour.option_value)});
    model.schema = dictionary.schema = oid::none;
    model.extension = dictionary.extension = extension.name;
  }

  std::vector<ObjectPtr> objects_;
  Oid last_oid_ = snowball_template_oid;
};

}  // namespace

std::span<const ObjectPtr> text_search_objects() {
  static const TextSearchObjects objects;
  return objects.all();
}

const Object* find_text_search_object(Oid oid) {
  const bool is_in_range = (oid >= default_text_parser && oid <= simple_dictionary_oid) || oid >= snowball_template_oid;
  if (!is_in_range) return nullptr;
  for (const ObjectPtr& object : text_search_objects()) {
    if (object->oid == oid) return object.get();
  }
  return nullptr;
}

const Object* find_text_search_object(const Transaction& catalog, ObjectKind kind, Oid schema, std::string_view name) {
  for (const ObjectPtr& object : text_search_objects()) {
    if (object->object_kind == kind && object->name == name && catalog.schema_of(*object) == schema)
      return object.get();
  }
  return nullptr;
}

bool has_built_in_comment(const Transaction& catalog, const Object& object) {
  return !object.comment.empty() && has_as_built(catalog, object) && find_amendment(catalog, object.oid) == nullptr;
}

bool has_as_built(const Transaction& catalog, const Object& object) {
  return catalog.is_installed(object) && catalog.objects().find(object.oid) == nullptr;
}

}  // namespace pgwisp::catalog
