#include "types/search/analyzer.h"

#include "types/call_context.h"

namespace pgwisp::text_search {

Analyzer::Analyzer(CallContext& context) : context_(context), locale_(context.collation(oid::default_collation)) {}

bool Analyzer::refuse_long_token() const {
  context_.notice({.severity = Severity::notice,
                   .state = SqlState::program_limit_exceeded,
                   .message = "word is too long to be indexed",
                   .detail = fmt::format("Words longer than {} characters are ignored.", max_lexeme_size)});
  return false;
}

Lookup Analyzer::look_up(const Token& token) {
  const auto type = static_cast<std::size_t>(token.type);
  if (!is_mapped_[type]) {
    dictionaries_[type] = dictionaries_for(token.type);
    is_mapped_[type] = true;
  }
  std::string_view word = token.text;
  for (Dictionary* dictionary : dictionaries_[type]) {
    const Lookup found = dictionary->look_up(word);
    if (found.kind == Lookup::replaced) {
      word = replacement_ = found.text;
    } else if (found.kind != Lookup::unknown) {
      // A small letter can take more bytes than its capital.
      return admits(Token{token.type, found.text}) ? found : Lookup{Lookup::stop_word};
    }
  }
  return {};
}

void Analyzer::normalize(std::string_view text, LexemeSink& sink) {
  WordParser parser = parse(text);
  for (int place = 0; const Token token = parser.next();) {
    const Lookup found = admits(token) ? look_up(token) : Lookup{};
    if (found.kind != Lookup::unknown) place = std::min(place + 1, last_place);
    if (found.kind == Lookup::lexeme) sink.add(found.text, place);
  }
}

void Analyzer::begin_vector() {
  vector_.clear();
  place_ = 0;
}

void Analyzer::add_to_vector(std::string_view text, bool apart) {
  const std::size_t words_before = vector_.word_count();
  WordParser parser = parse(text);
  while (const Token token = parser.next()) {
    const Lookup found = admits(token) ? look_up(token) : Lookup{};
    if (found.kind != Lookup::unknown) ++place_;
    if (found.kind == Lookup::lexeme) vector_.add(found.text, Position::at(place_));
  }
  if (apart && vector_.word_count() > words_before) ++place_;
}

// A document gets one position fewer than a vector can hold, as in PostgreSQL.
TsVector Analyzer::finish_vector(Arena& arena) { return vector_.finish(arena, max_position_count - 1); }

}  // namespace pgwisp::text_search
