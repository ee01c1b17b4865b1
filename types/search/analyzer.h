#pragma once

#include <vector>

#include "types/search/values/query_parser.h"
#include "types/search/words/dictionary.h"
#include "types/search/words/word_parser.h"

namespace pgwisp::text_search {

/// A configuration at work: it turns text into lexemes. It serves one statement.
class Analyzer : public Normalizer {
 public:
  explicit Analyzer(CallContext& context);
  virtual ~Analyzer() = default;

  WordParser parse(std::string_view text) const { return {text, locale_}; }
  /// Gives a notice for a token that is too long to count.
  bool admits(const Token& token) const { return token.text.size() <= max_lexeme_size || refuse_long_token(); }
  /// What the first dictionary that knows the token makes of it. It is never `replaced`.
  Lookup look_up(const Token& token);

  void normalize(std::string_view text, LexemeSink& sink) final;

  /// A vector of any number of texts. No phrase reaches from one into the next if they are `apart`.
  void begin_vector();
  void add_to_vector(std::string_view text, bool apart = false);
  TsVector finish_vector(Arena& arena);

 protected:
  const Collation* locale() const { return locale_; }
  /// Those to ask about a type of token, in order. It is called once for each type, and they must outlive the analyzer.
  virtual std::vector<Dictionary*> dictionaries_for(TokenType type) = 0;

 private:
  bool refuse_long_token() const;

  CallContext& context_;
  const Collation* locale_;
  ByTokenType<bool> is_mapped_{};
  ByTokenType<std::vector<Dictionary*>> dictionaries_;
  std::string replacement_;
  VectorBuilder vector_;
  std::int64_t place_ = 0;
};

}  // namespace pgwisp::text_search
