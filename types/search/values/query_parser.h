#pragma once

#include "types/search/values/query.h"

namespace pgwisp::text_search {

enum class QuerySyntax : std::uint8_t {
  /// That of the type, and of `to_tsquery`.
  operators,
  /// All the text is one operand, whose words are joined by AND.
  all_words,
  phrase,
  web_search,
};

class LexemeSink {
 public:
  /// Places count from 1, and skip those of stop words. The text is valid during the call only.
  virtual void add(std::string_view lexeme, int place) = 0;

 protected:
  ~LexemeSink() = default;
};

class Normalizer {
 public:
  virtual void normalize(std::string_view text, LexemeSink& sink) = 0;

 protected:
  ~Normalizer() = default;
};

/// With no normalizer, each operand is one lexeme as it stands. A query that comes out empty gives a notice.
TsQuery parse_query(std::string_view text, QuerySyntax syntax, Normalizer* normalizer, CallContext& context,
                    Arena& arena);

/// Raises 22023 unless a phrase may have it.
std::int16_t checked_distance(std::int64_t distance);

}  // namespace pgwisp::text_search
