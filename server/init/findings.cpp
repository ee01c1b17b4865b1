#include "server/init/findings.h"

#include <algorithm>

#include "base/text_cursor.h"
#include "server/init/script.h"

namespace pgwisp::server {
namespace {

/// What a statement meets when an earlier one has failed to make, fill or remove something.
constexpr SqlState after_absence[] = {
    SqlState::undefined_table,          SqlState::undefined_object,    SqlState::undefined_function,
    SqlState::undefined_column,         SqlState::invalid_schema_name, SqlState::invalid_catalog_name,
    SqlState::invalid_column_reference, SqlState::invalid_foreign_key, SqlState::foreign_key_violation};
constexpr SqlState after_presence[] = {SqlState::duplicate_table,  SqlState::duplicate_object,
                                       SqlState::duplicate_column, SqlState::duplicate_function,
                                       SqlState::duplicate_schema, SqlState::dependent_objects_still_exist};
/// Those end the names that PostgreSQL makes from a table's.
constexpr std::string_view made_suffixes[] = {"_seq", "_pkey", "_key", "_idx", "_fkey", "_check", "_excl", "_not_null"};

/// Also those in quotes, where a routine's body has its names.
std::vector<std::string> words_in(std::string_view text) {
  const auto is_letter = [](char c) { return c != '$' && syntax::continues_word(c); };
  std::vector<std::string> words;
  for (TextCursor cursor(text); !cursor.at_end(); cursor.take_bytes(1)) {
    if (const std::string_view word = cursor.take_while(is_letter); !word.empty())
      words.push_back(ascii::to_lower(word));
  }
  return words;
}

/// The name of what an error is about, without its schema or table; empty if it names nothing.
std::string_view subject_of(const Diagnostic& error) {
  std::string_view name = error.message;
  if (error.state == SqlState::foreign_key_violation) {
    name = std::string_view(error.detail).substr(0, error.detail.rfind('"'));
    name.remove_prefix(name.rfind('"') + 1);
  } else if (name.starts_with("operator does not")) {
    return {};
  } else if (const std::size_t quote = name.find('"'); quote < name.find('(')) {
    name.remove_prefix(quote + 1);
    name = name.substr(0, name.find('"'));
  } else {
    const std::size_t end = std::min(name.find('('), name.find(" does not exist"));
    if (end == name.npos) return {};
    name = name.substr(0, end);
    name.remove_prefix(name.rfind(' ') + 1);
  }
  return name.substr(name.rfind('.') + 1);
}

std::string counted(std::size_t count, std::string_view noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

}  // namespace

void Findings::add(const Diagnostic& error, std::string_view statement, const std::function<std::string()>& place) {
  const bool needs_version = error.hint.find("--pg-version") != std::string::npos;
  const bool is_lack = error.state == SqlState::feature_not_supported || needs_version;
  const std::string text = needs_version ? fmt::format("{}. {}", error.message, error.hint)
                           : is_lack     ? error.message
                                         : fmt::format("ERROR {}: {}", sql_state_code(error.state), error.message);
  if (const auto known = numbers_by_text_.find(text); known != numbers_by_text_.end()) {
    ++found_[known->second].count;
  } else if (!is_lack && follows(error)) {
    ++followers_;
  } else {
    numbers_by_text_.emplace(text, found_.size());
    found_.push_back({text, place(), is_lack});
  }
  lacks_extension_ = lacks_extension_ || (is_lack && begins_with(statement, "CREATE EXTENSION"));
  for (std::string& word : words_in(statement)) words_.insert(std::move(word));
}

bool Findings::follows(const Diagnostic& error) const {
  if (found_.empty()) return false;
  if (error.state == SqlState::in_failed_sql_transaction) return true;
  const bool may_be_member = error.state == SqlState::undefined_object || error.state == SqlState::undefined_function ||
                             error.state == SqlState::invalid_schema_name;
  if (lacks_extension_ && may_be_member && !error.message.starts_with("role ")) return true;
  if (std::ranges::count(after_absence, error.state) == 0 && std::ranges::count(after_presence, error.state) == 0)
    return false;
  return was_mentioned(subject_of(error));
}

bool Findings::was_mentioned(std::string_view name) const {
  return std::ranges::all_of(words_in(name), [&](const std::string& word) {
    if (std::ranges::any_of(made_suffixes, [&](std::string_view suffix) { return word.ends_with(suffix); })) {
      for (std::size_t end = word.find('_'); end != word.npos; end = word.find('_', end + 1)) {
        if (words_.contains(word.substr(0, end))) return true;
      }
    }
    return words_.contains(word);
  });
}

std::vector<std::string> Findings::report() const {
  if (found_.empty()) return {"Every statement ran: pgwisp lacks nothing that they need."};
  std::vector<Finding> ordered = found_;
  const auto errors = std::ranges::stable_partition(ordered, &Finding::is_lack);
  std::vector<std::string> lines;
  lines.reserve(ordered.size() + 1);
  for (const Finding& finding : ordered)
    lines.push_back(fmt::format("{}: {} ({})", finding.place, finding.text, counted(finding.count, "statement")));
  std::string summary = fmt::format("{} missing, {}", counted(ordered.size() - errors.size(), "feature"),
                                    counted(errors.size(), "other error"));
  if (followers_ > 0) summary += fmt::format("; {} failed as a result", counted(followers_, "more statement"));
  lines.push_back(summary + ".");
  return lines;
}

}  // namespace pgwisp::server
