#include "sql/context/settings/switches.h"

#include <algorithm>
#include <cstdlib>

#include "base/ascii.h"
#include "base/sql_error.h"

namespace pgwisp {
namespace {

using SwitchSettings = std::vector<std::pair<std::string, std::string>>;

struct Switch {
  char letter;
  std::string_view setting;
  /// Empty if it is the switch's argument.
  std::string_view value = {};
  /// What the argument must begin with.
  std::string_view selector = {};
};

constexpr Switch switches[] = {
    {'B', "shared_buffers"},
    {'e', "DateStyle", "euro"},
    {'F', "fsync", "off"},
    {'f', "enable_bitmapscan", "off", "b"},
    {'f', "enable_hashjoin", "off", "h"},
    {'f', "enable_indexscan", "off", "i"},
    {'f', "enable_mergejoin", "off", "m"},
    {'f', "enable_nestloop", "off", "n"},
    {'f', "enable_indexonlyscan", "off", "o"},
    {'f', "enable_seqscan", "off", "s"},
    {'f', "enable_tidscan", "off", "t"},
    {'h', "listen_addresses"},
    {'i', "listen_addresses", "*"},
    {'k', "unix_socket_directories"},
    {'l', "ssl", "on"},
    {'N', "max_connections"},
    {'O', "allow_system_table_mods", "on"},
    {'P', "ignore_system_indexes", "on"},
    {'p', "port"},
    {'S', "work_mem"},
    {'s', "log_statement_stats", "on"},
    {'t', "log_executor_stats", "on", "e"},
    {'t', "log_parser_stats", "on", "pa"},
    {'t', "log_planner_stats", "on", "pl"},
    {'W', "post_auth_delay"},
};
constexpr std::string_view letters_with_argument = "BCcDdfhkNprStvW-";
/// These mean something only to a server that is being started.
constexpr std::string_view letters_without_effect = "bCDEjnrTv";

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

SqlError invalid_switch(std::string_view word) {
  return SqlError(SqlState::syntax_error, "invalid command-line argument for server process: {}", word)
      .hint("Write each setting as -c name=value.");
}

void add_assignment(char letter, const std::string& assignment, SwitchSettings& settings) {
  const std::size_t equals = assignment.find('=');
  if (equals == std::string::npos)
    throw SqlError(SqlState::syntax_error, "{}{} requires a value", letter == '-' ? "--" : "-c ", assignment);
  std::ranges::replace(settings.emplace_back(assignment.substr(0, equals), assignment.substr(equals + 1)).first, '-',
                       '_');
}

void add_debug_level(long level, SwitchSettings& settings) {
  settings.emplace_back("log_min_messages", level > 0 ? fmt::format("debug{}", level) : "notice");
  if (level >= 2) settings.emplace_back("log_statement", "all");
  if (level >= 3) settings.emplace_back("debug_print_parse", "on");
  if (level >= 4) settings.emplace_back("debug_print_plan", "on");
  if (level >= 5) settings.emplace_back("debug_print_rewritten", "on");
}

/// Returns whether there is such a switch.
bool add_switch(char letter, const std::string& argument, SwitchSettings& settings) {
  const auto* found = std::ranges::find_if(
      switches, [&](const Switch& each) { return each.letter == letter && argument.starts_with(each.selector); });
  if (found != std::end(switches)) {
    settings.emplace_back(found->setting, found->value.empty() ? std::string_view(argument) : found->value);
  } else if (letter == 'c' || letter == '-') {
    add_assignment(letter, argument, settings);
  } else if (letter == 'd') {
    add_debug_level(std::strtol(argument.c_str(), nullptr, 10), settings);
  } else {
    return letters_without_effect.find(letter) != std::string_view::npos;
  }
  return true;
}

}  // namespace

SwitchSettings settings_of_switches(std::string_view options) {
  const std::vector<std::string> words = split_words(options);
  SwitchSettings settings;
  for (std::size_t index = 0; index < words.size(); ++index) {
    const std::string& word = words[index];
    if (word == "--" && index + 1 < words.size()) throw invalid_switch(words[index + 1]);
    if (word == "--") break;
    if (word.size() < 2 || word[0] != '-') throw invalid_switch(word);
    for (std::size_t at = 1; at < word.size();) {
      const char letter = word[at++];
      std::string argument;
      if (letters_with_argument.find(letter) != std::string_view::npos) {
        if (at == word.size() && index + 1 == words.size()) throw invalid_switch(word);
        argument = at < word.size() ? word.substr(at) : words[++index];
        at = word.size();
      }
      if (!add_switch(letter, argument, settings)) throw invalid_switch(word);
    }
  }
  return settings;
}

}  // namespace pgwisp
