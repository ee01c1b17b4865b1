#include "sql/session/start_up.h"

#include <algorithm>

#include "base/ascii.h"
#include "conversion/utf8.h"
#include "sql/session/session_state.h"
#include "sql/session/settings/commands.h"
#include "sql/session/settings/value.h"

namespace pgwisp {
namespace {

/// Splits at blanks, but for those after a backslash.
std::vector<std::string> split_words(std::string_view text) {
  std::vector<std::string> words;
  bool is_in_word = false;
  for (std::size_t index = 0; index < text.size(); ++index) {
    if (ascii::is_space(text[index])) {
      is_in_word = false;
      continue;
    }
    if (!std::exchange(is_in_word, true)) words.emplace_back();
    if (text[index] != '\\' || ++index < text.size()) words.back() += text[index];
  }
  return words;
}

void set_from_client(std::string_view name, std::string_view value, SessionState& session) {
  utf8::validate(name);
  if (name != "application_name") utf8::validate(value);
  change_setting(session.settings().find_or_define(name), value, SettingScope::start_up, SettingSource::client,
                 session);
}

/// `-c name=value`, `-cname=value` and `--name=value`.
void apply_options(std::string_view options, SessionState& session) {
  utf8::validate(options);
  const std::vector<std::string> words = split_words(options);
  for (std::size_t index = 0; index < words.size(); ++index) {
    const std::string& word = words[index];
    const bool takes_next = word == "-c" && index + 1 < words.size();
    if (!takes_next && (word.size() <= 2 || (!word.starts_with("-c") && !word.starts_with("--")))) {
      throw SqlError(SqlState::syntax_error, "invalid command-line argument for server process: {}", word)
          .hint("Write each setting as -c name=value.");
    }
    const std::string assignment = takes_next ? words[++index] : word.substr(2);
    const std::size_t equals = assignment.find('=');
    if (equals == std::string::npos) {
      throw SqlError(SqlState::syntax_error, "{}{} requires a value", word.starts_with("--") ? "--" : "-c ",
                     assignment);
    }
    std::string name = assignment.substr(0, equals);
    std::ranges::replace(name, '-', '_');
    set_from_client(name, std::string_view(assignment).substr(equals + 1), session);
  }
}

/// A stored value that is no longer valid must not keep anyone out.
void apply_stored_settings(SessionState& session) {
  for (const catalog::Option& option : session.connection().default_settings()) {
    try {
      change_setting(session.settings().find_or_define(option.name), option.value, SettingScope::start_up,
                     SettingSource::database, session);
    } catch (const SqlError& error) {
      session.reporter().warning(error.state(), error.what());
    }
  }
}

}  // namespace

void apply_start_up_settings(SessionState& session) {
  Settings& settings = session.settings();
  session.control().start_statement();
  const catalog::DatabaseDefinition& database = session.catalog().database();
  settings.assign(definition_of(Setting::lc_collate), {.text = database.collate}, SettingScope::start_up);
  settings.assign(definition_of(Setting::lc_ctype), {.text = database.ctype}, SettingScope::start_up);
  change_setting(definition_of(Setting::session_authorization),
                 session.catalog().get<catalog::Role>(session.connection().user()).name, SettingScope::start_up,
                 SettingSource::built_in, session);
  apply_stored_settings(session);

  const auto& parameters = session.options().parameters;
  for (const auto& [name, value] : parameters) {
    if (name == "options") apply_options(value, session);
  }
  for (const auto& [name, value] : parameters) {
    if (name == "replication") {
      if (parse_boolean_word(value) != false) throw not_supported("replication connections");
    } else if (name != "options") {
      set_from_client(name, value, session);
    }
  }
  session.control().commit_implicit();
}

}  // namespace pgwisp
