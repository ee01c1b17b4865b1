#pragma once

#include "catalog/objects/object.h"
#include "types/search/words/dictionary.h"
#include "types/search/words/token_type.h"

namespace pgwisp::catalog {

inline constexpr Oid regconfig_oid = 3734;
inline constexpr Oid regdictionary_oid = 3769;
inline constexpr Oid default_text_parser = 3722;

/// Every parser is the default one, under some name.
struct TextParser : ObjectOf<ObjectKind::text_parser> {
  bool makes_headlines = true;
};

struct TextTemplate : ObjectOf<ObjectKind::text_template> {
  const text_search::Template* behaviour = nullptr;
};

struct TextDictionary : ObjectOf<ObjectKind::text_dictionary> {
  Oid text_template = oid::none;
  std::vector<text_search::Option> options;
};

struct TextConfiguration : ObjectOf<ObjectKind::text_configuration> {
  Oid parser = default_text_parser;
  text_search::ByTokenType<std::vector<Oid>> dictionaries;
};

}  // namespace pgwisp::catalog
