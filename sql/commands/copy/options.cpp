#include "sql/commands/copy/options.h"

#include <algorithm>
#include <optional>

#include "base/ascii.h"
#include "base/sql_error.h"
#include "catalog/objects/relation.h"
#include "conversion/encoding.h"
#include "sql/commands/copy/changes.h"
#include "sql/context/statement_context.h"

namespace pgwisp {
namespace {

using syntax::Option;
using Text = std::optional<std::string_view>;

/// The options whose defaults depend on the format.
struct Characters {
  Text delimiter;
  Text null_text;
  Text quote;
  Text escape;
};

void refuse_if(bool condition, SqlState state, std::string_view message) {
  if (condition) throw SqlError(state, "{}", message);
}

CopyOptions::Format format_from(const Option& option) {
  const std::string_view name = option.as_text();
  if (name == "text") return CopyOptions::Format::text;
  if (name == "csv") return CopyOptions::Format::csv;
  if (name == "binary") return CopyOptions::Format::binary;
  throw SqlError(SqlState::invalid_parameter_value, R"(COPY format "{}" not recognized)", name).at(option.location);
}

CopyOptions::Header header_from(const Option& option, bool is_from) {
  if (ascii::equal_ignoring_case(option.text, "match")) {
    if (is_from) return CopyOptions::Header::match;
    throw SqlError(SqlState::feature_not_supported, R"(cannot use "{}" with HEADER in COPY TO)", option.text);
  }
  try {
    return option.as_boolean() ? CopyOptions::Header::present : CopyOptions::Header::none;
  } catch (const SqlError&) {
    throw SqlError(SqlState::syntax_error, R"({} requires a Boolean value or "match")", option.name);
  }
}

SqlError bad_argument(const Option& option, std::string_view expected) {
  return SqlError(SqlState::invalid_parameter_value, R"(argument to option "{}" must be {})", option.name, expected)
      .at(option.location);
}

const Option* column_list(const Option& option, bool allow_star) {
  if (option.kind == Option::list || (allow_star && option.kind == Option::star)) return &option;
  throw bad_argument(option, "a list of column names");
}

SqlError wrong_direction(std::string_view option, bool is_from, SqlState state = SqlState::invalid_parameter_value) {
  if (changes::copy_option_errors.apply())
    return {state, "COPY {} cannot be used with COPY {}", option, is_from ? "FROM" : "TO"};
  return {SqlState::feature_not_supported, "COPY {} only available using COPY {}", option, is_from ? "TO" : "FROM"};
}

SqlError unknown_choice(const Option& option) {
  return SqlError(SqlState::invalid_parameter_value, R"(COPY {} "{}" not recognized)", ascii::to_upper(option.name),
                  option.text)
      .at(option.location);
}

bool skips_from(const Option& option, bool is_from) {
  const std::string choice = ascii::to_lower(option.as_text());
  if (!is_from) throw wrong_direction("ON_ERROR", is_from).at(option.location);
  if (choice != "stop" && choice != "ignore") throw unknown_choice(option);
  return choice == "ignore";
}

CopyOptions::Verbosity verbosity_from(const Option& option) {
  const std::string choice = ascii::to_lower(option.as_text());
  if (choice == "default") return CopyOptions::Verbosity::usual;
  if (choice == "verbose") return CopyOptions::Verbosity::verbose;
  if (choice == "silent" && changes::copy_reject_limit.apply()) return CopyOptions::Verbosity::silent;
  throw unknown_choice(option);
}

std::int64_t reject_limit_from(Option option) {
  if (option.kind == Option::string) option.kind = Option::number;
  const std::int64_t limit = option.as_integer();
  if (limit <= 0)
    throw SqlError(SqlState::invalid_parameter_value, "REJECT_LIMIT ({}) must be greater than zero", limit);
  return limit;
}

SqlError unknown_option(const Option& option) {
  return SqlError(SqlState::syntax_error, R"(option "{}" not recognized)", option.name).at(option.location);
}

void require_known_option(const Option& option) {
  static constexpr std::pair<std::string_view, Versions> later[] = {{"default", changes::copy_default},
                                                                    {"on_error", changes::copy_on_error},
                                                                    {"log_verbosity", changes::copy_on_error},
                                                                    {"reject_limit", changes::copy_reject_limit}};
  for (const auto& [name, versions] : later) {
    if (option.name == name && !versions.apply()) throw unknown_option(option).hint("{}", versions.hint());
  }
}

void read_option(const Option& option, bool is_from, CopyOptions& options, Characters& characters) {
  require_known_option(option);
  if (option.name == "format") {
    options.format = format_from(option);
  } else if (option.name == "freeze") {
    options.freeze = option.as_boolean();
  } else if (option.name == "delimiter") {
    characters.delimiter = option.as_text();
  } else if (option.name == "null") {
    characters.null_text = option.as_text();
  } else if (option.name == "header") {
    options.header = header_from(option, is_from);
  } else if (option.name == "quote") {
    characters.quote = option.as_text();
  } else if (option.name == "escape") {
    characters.escape = option.as_text();
  } else if (option.name == "force_quote") {
    options.force_quote = column_list(option, true);
  } else if (option.name == "force_not_null") {
    options.force_not_null = column_list(option, changes::copy_forces_all.apply());
  } else if (option.name == "force_null") {
    options.force_null = column_list(option, changes::copy_forces_all.apply());
  } else if (option.name == "encoding") {
    options.encoding = Encoding::find(option.as_text());
    if (options.encoding == nullptr) throw bad_argument(option, "a valid encoding name");
  } else if (option.name == "default") {
    options.default_text = option.as_text();
  } else if (option.name == "on_error") {
    options.skips_bad_rows = skips_from(option, is_from);
  } else if (option.name == "log_verbosity") {
    options.verbosity = verbosity_from(option);
  } else if (option.name == "reject_limit") {
    options.reject_limit = reject_limit_from(option);
  } else {
    throw unknown_option(option);
  }
}

char single_byte(Text text, char otherwise, std::string_view what) {
  if (text && text->size() != 1) {
    throw SqlError(SqlState::feature_not_supported, "COPY {} must be a single one-byte character", what);
  }
  return text ? text->front() : otherwise;
}

/// An option's name as the version's messages have it.
std::string spelled(std::string_view words) {
  if (!changes::copy_option_errors.apply()) return std::string(words);
  std::string keyword = ascii::to_upper(words);
  std::ranges::replace(keyword, ' ', '_');
  return keyword;
}

void require_csv(const CopyOptions& options, bool given, std::string_view what) {
  if (!given || options.is_csv()) return;
  throw SqlError(SqlState::feature_not_supported, "COPY {} {} CSV mode", spelled(what),
                 changes::copy_option_errors.apply() ? "requires" : "available only in");
}

void check_forcing(const CopyOptions& options, const Option* option, std::string_view what, bool needs_from,
                   bool is_from) {
  require_csv(options, option != nullptr, what);
  if (option == nullptr || needs_from == is_from) return;
  throw wrong_direction(spelled(what), is_from,
                        needs_from ? SqlState::invalid_parameter_value : SqlState::feature_not_supported);
}

/// The text for NULL or for DEFAULT must read as one field.
void check_marker(const CopyOptions& options, std::string_view marker, std::string_view what, SqlState state) {
  if (marker.find(options.delimiter) != std::string_view::npos) {
    throw SqlError(state, "COPY delimiter {}must not appear in the {} specification",
                   changes::copy_option_errors.apply() ? "character " : "", what);
  }
  if (options.is_csv() && marker.find(options.quote) != std::string_view::npos)
    throw SqlError(state, "CSV quote character must not appear in the {} specification", what);
}

void check_loading(const CopyOptions& options, bool is_from) {
  if (options.freeze && !is_from && changes::copy_option_errors.apply()) throw wrong_direction("FREEZE", is_from);
  if (options.default_text) {
    if (!is_from) throw wrong_direction("DEFAULT", is_from, SqlState::feature_not_supported);
    check_marker(options, *options.default_text, "DEFAULT", SqlState::feature_not_supported);
    refuse_if(options.default_text == options.null_text, SqlState::feature_not_supported,
              "NULL specification and DEFAULT specification cannot be the same");
  }
  refuse_if(options.is_binary() && options.skips_bad_rows, SqlState::syntax_error,
            "only ON_ERROR STOP is allowed in BINARY mode");
  refuse_if(options.reject_limit != 0 && !options.skips_bad_rows, SqlState::invalid_parameter_value,
            "COPY REJECT_LIMIT requires ON_ERROR to be set to IGNORE");
}

void apply_characters(const Characters& given, CopyOptions& options) {
  constexpr SqlState invalid = SqlState::invalid_parameter_value;
  refuse_if(options.is_binary() && given.delimiter, SqlState::syntax_error, "cannot specify DELIMITER in BINARY mode");
  refuse_if(options.is_binary() && given.null_text, SqlState::syntax_error, "cannot specify NULL in BINARY mode");
  refuse_if(options.is_binary() && options.default_text, SqlState::syntax_error,
            "cannot specify DEFAULT in BINARY mode");
  options.delimiter = single_byte(given.delimiter, options.is_csv() ? ',' : '\t', "delimiter");
  options.null_text = given.null_text.value_or(options.is_csv() ? "" : "\\N");
  const char delimiter = options.delimiter;
  refuse_if(delimiter == '\r' || delimiter == '\n', invalid, "COPY delimiter cannot be newline or carriage return");
  refuse_if(options.null_text.find_first_of("\r\n") != std::string_view::npos, invalid,
            "COPY null representation cannot use newline or carriage return");
  refuse_if(options.default_text.value_or("").find_first_of("\r\n") != std::string_view::npos, invalid,
            "COPY default representation cannot use newline or carriage return");
  // These could follow a backslash with a meaning of their own.
  const bool reserved =
      delimiter == '\\' || delimiter == '.' || (delimiter >= 'a' && delimiter <= 'z') || ascii::is_digit(delimiter);
  if (reserved && !options.is_csv()) throw SqlError(invalid, R"(COPY delimiter cannot be "{}")", delimiter);
  refuse_if(options.is_binary() && options.header != CopyOptions::Header::none, SqlState::feature_not_supported,
            "cannot specify HEADER in BINARY mode");
  require_csv(options, given.quote.has_value(), "quote");
  options.quote = single_byte(given.quote, '"', "quote");
  refuse_if(options.is_csv() && delimiter == options.quote, invalid, "COPY delimiter and quote must be different");
  require_csv(options, given.escape.has_value(), "escape");
  options.escape = single_byte(given.escape, options.quote, "escape");
}

int named_column(const catalog::Relation& table, std::string_view name) {
  const int number = table.find_column(name);
  if (number <= 0) {
    throw SqlError(SqlState::undefined_column, R"(column "{}" of relation "{}" does not exist)", name, table.name);
  }
  if (table.column(number).generated) {
    throw SqlError(SqlState::invalid_column_reference, R"(column "{}" is a generated column)", name)
        .detail("Generated columns cannot be used in COPY.");
  }
  return number;
}

SqlError repeated_column(std::string_view name) {
  return {SqlState::duplicate_column, R"(column "{}" specified more than once)", name};
}

}  // namespace

CopyOptions::CopyOptions(const syntax::CopyStatement& statement, StatementContext& context)
    : encoding(context.formats().client_encoding) {
  Characters characters;
  for (auto option = statement.options.begin(); option != statement.options.end(); ++option) {
    if (std::ranges::count(statement.options.begin(), option, option->name, &Option::name) > 0) {
      throw SqlError(SqlState::syntax_error, "conflicting or redundant options").at(option->location);
    }
    read_option(*option, statement.is_from, *this, characters);
  }
  apply_characters(characters, *this);
  check_forcing(*this, force_quote, "force quote", false, statement.is_from);
  check_forcing(*this, force_not_null, "force not null", true, statement.is_from);
  check_forcing(*this, force_null, "force null", true, statement.is_from);
  check_marker(
      *this, null_text, "NULL",
      changes::copy_option_errors.apply() ? SqlState::invalid_parameter_value : SqlState::feature_not_supported);
  check_loading(*this, statement.is_from);
  if (encoding == nullptr) encoding = &Encoding::utf8();
  encoding->require_supported();
}

std::vector<int> copied_columns(const catalog::Relation& table, syntax::Names names) {
  std::vector<int> numbers;
  for (const std::string_view name : names) {
    const int number = named_column(table, name);
    if (std::ranges::count(numbers, number) > 0) throw repeated_column(name);
    numbers.push_back(number);
  }
  for (int number = 1; names.empty() && number <= table.column_count(); ++number) {
    if (!table.column(number).dropped && !table.column(number).generated) numbers.push_back(number);
  }
  return numbers;
}

std::vector<bool> columns_in_option(const Option* option, std::span<const std::string_view> copied,
                                    const catalog::Relation* table) {
  std::vector<bool> named(copied.size(), option != nullptr && option->kind == Option::star);
  for (const std::string_view name : option != nullptr ? option->names : syntax::Names()) {
    if (table != nullptr) named_column(*table, name);
    const std::size_t position = std::ranges::find(copied, name) - copied.begin();
    if (position == copied.size()) {
      if (table == nullptr) throw SqlError(SqlState::undefined_column, R"(column "{}" does not exist)", name);
      std::string keyword(option->name);
      for (char& letter : keyword) letter = ascii::to_upper(letter);
      throw SqlError(SqlState::invalid_column_reference, R"({} column "{}" not referenced by COPY)", keyword, name);
    }
    if (named[position]) throw repeated_column(name);
    named[position] = true;
  }
  return named;
}

}  // namespace pgwisp
