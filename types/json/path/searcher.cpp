#include "types/json/path/searcher.h"

#include "types/call_context.h"
#include "types/registry.h"

namespace pgwisp::json_path {

const Path& Searcher::path_for(std::string_view text) {
  if (text == text_) return path_;
  text_.clear();
  arena_.reset();
  matcher_ = nullptr;
  path_ = parse(arena_, text);
  text_ = text;
  return path_;
}

// Asks the `~` operator.
bool Searcher::matches(const Node& match, std::string_view text) {
  const std::string pattern = match.regular_expression();
  if (matcher_ == nullptr) {
    argument_types_.fill(registry::find_type(oid::text));
    site_ = {registry::find_type(oid::boolean), argument_types_, context_.collation(oid::default_collation)};
    matcher_ = &CallFrame::make(site_, context_, arena_, results_);
  }
  (*matcher_)[0] = Datum::of_bytes(text);
  (*matcher_)[1] = Datum::of_bytes(pattern);
  return registry::functions_named("textregexeq")[0].builtin->call(*matcher_).is_true();
}

Found Searcher::find(const Search& search) {
  const Environment environment{
      results_,         search.document,
      search.variables, [&](const Node& match, std::string_view text) { return matches(match, text); },
      reader_,          context_,
      search.uses_zone};
  Found found;
  try {
    evaluate(path_for(search.path), environment, found, search.wants_one);
  } catch (const SqlError& error) {
    if (!search.is_silent || !is_suppressible(error)) throw;
    found.has_failed = true;
  }
  // A literal dies with its path.
  for (Jsonb& value : found.values) {
    if (value.is_scalar() && found.datetime_of(value) == nullptr) value = Jsonb(results_.copy(value.bytes()));
  }
  return found;
}

}  // namespace pgwisp::json_path
