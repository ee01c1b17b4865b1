#pragma once

#include "types/json/json_text.h"
#include "types/search/headline.h"

/// Text search in json and jsonb.
namespace pgwisp::text_search {

/// Which parts of a document count.
struct JsonParts {
  /// From a word such as "all", or an array of such words; raises 22023 for anything else.
  static JsonParts listed_in(Jsonb filter);

  bool strings = false;
  bool numbers = false;
  bool booleans = false;
  bool keys = false;
};

/// Adds the parts to the vector that the analyzer is making.
void add_document(Analyzer& analyzer, Json document, JsonParts parts, Arena& arena);
void add_document(Analyzer& analyzer, Jsonb document, JsonParts parts, Arena& arena);

/// The document with a headline in place of each string.
Json with_headlines(Json document, Headliner& headliner, Arena& arena);
Jsonb with_headlines(Jsonb document, Headliner& headliner, Arena& arena);

}  // namespace pgwisp::text_search
