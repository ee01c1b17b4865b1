#include "sql/statements/string_syntax.h"

#include "base/ascii.h"
#include "base/sql_error.h"
#include "catalog/objects/routine.h"
#include "conversion/encoding.h"
#include "runtime/interrupts.h"
#include "sql/context/settings/settings.h"
#include "sql/context/statement_context.h"
#include "sql/syntax/scanner.h"

namespace pgwisp {
namespace {

bool escapes_a_quote(std::string_view string) {
  for (std::size_t at = string.find('\\'); at != std::string_view::npos; at = string.find('\\', at + 2)) {
    if (string.substr(at + 1).starts_with('\'')) return true;
  }
  return false;
}

void warn_of_escape(char escaped, StatementContext& session) {
  if (session.setting("escape_string_warning") != "on") return;
  const std::string_view what = escaped == '\\' ? R"(\\)" : escaped == '\'' ? R"(\')" : "escape";
  session.warn(SqlState::nonstandard_use_of_escape_character,
               fmt::format("nonstandard use of {} in a string literal", what));
}

/// What to put before the quote that follows this text. The N of a national string becomes the name of its type.
std::string_view escape_prefix(std::string_view before) {
  if (before.empty() || !syntax::continues_word(before.back())) return "E";
  const bool is_one_letter = before.size() == 1 || !syntax::continues_word(before[before.size() - 2]);
  const char letter = is_one_letter ? ascii::to_lower(before.back()) : ' ';
  return letter == 'n' ? "CHAR E" : letter == 'b' || letter == 'x' ? "" : " E";
}

bool ends_with_unicode_prefix(std::string_view before) {
  if (!before.ends_with("U&") && !before.ends_with("u&")) return false;
  return before.size() == 2 || !syntax::continues_word(before[before.size() - 3]);
}

}  // namespace

std::optional<std::string> with_standard_strings(std::string_view text, StatementContext& session) {
  if (session.settings().integer(Setting::standard_conforming_strings) != 0) return std::nullopt;
  std::string changed;
  std::size_t copied = 0;
  // Where the plain string at hand begins, until it has its E.
  std::optional<std::size_t> start;
  syntax::Scanner scanner(text, 0, {.standard_strings = false});
  for (syntax::Token token = scanner.next_significant(); token.kind != syntax::Token::end_of_text;
       token = scanner.next_significant()) {
    check_interrupts();
    if (token.kind != syntax::Token::continuation)
      start = text[token.start] == '\'' ? std::optional(token.start) : std::nullopt;
    if (!start) continue;
    if (ends_with_unicode_prefix(text.substr(0, *start))) {
      throw SqlError(SqlState::feature_not_supported, "unsafe use of string constant with Unicode escapes")
          .detail("They need standard_conforming_strings to be on.");
    }
    const std::size_t backslash = token.in(text).find('\\');
    if (backslash == std::string_view::npos) continue;
    warn_of_escape(syntax::byte_at(token.in(text), backslash + 1), session);
    changed.append(text.substr(copied, *start - copied)).append(escape_prefix(text.substr(0, *start)));
    copied = *std::exchange(start, std::nullopt);
  }
  if (changed.empty()) return std::nullopt;
  return changed.append(text.substr(copied));
}

std::shared_ptr<const catalog::Routine> with_standard_strings(const catalog::Routine& routine,
                                                              StatementContext& session) {
  if (routine.body_form != catalog::Routine::BodyForm::string) return nullptr;
  std::optional<std::string> source = with_standard_strings(routine.source, session);
  if (!source) return nullptr;
  auto copy = std::make_shared<catalog::Routine>(routine);
  copy->source = std::move(*source);
  return copy;
}

void check_backslash_quotes(std::string_view text, StatementContext& session) {
  const std::string_view mode = session.settings()[Setting::backslash_quote].text;
  if (mode == "on" || (mode != "off" && session.settings()[Setting::client_encoding].encoding->is_server_encoding()))
    return;
  syntax::Scanner scanner(text);
  // The first piece of the string at hand.
  syntax::Token first;
  for (syntax::Token token = scanner.next_significant(); token.kind != syntax::Token::end_of_text;
       token = scanner.next_significant()) {
    check_interrupts();
    if (token.kind != syntax::Token::continuation) first = token;
    if (first.kind == syntax::Token::escape_string && escapes_a_quote(token.in(text))) {
      throw SqlError(SqlState::nonstandard_use_of_escape_character, R"(unsafe use of \' in a string literal)")
          .hint("Write a quote inside a string as ''.")
          .at(static_cast<int>(first.start));
    }
  }
}

}  // namespace pgwisp
