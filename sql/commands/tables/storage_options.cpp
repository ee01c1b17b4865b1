#include "sql/commands/tables/storage_options.h"

#include <charconv>
#include <cmath>

#include "base/ascii.h"
#include "catalog/operator_classes.h"
#include "sql/commands/tables/changes.h"

namespace pgwisp::ddl {
namespace {

struct Definition {
  std::string_view name;
  /// What takes it, each between blanks: a kind of relation, an index method, "toast" or "column".
  std::string_view takers;
  double minimum = 0;
  double maximum = 0;
  /// For one that is no number, its values, each between blanks.
  std::string_view words;
  Versions versions;
};

constexpr double most = INT32_MAX;
constexpr std::string_view booleans = " true false on off yes no t f y n 1 0 ";
constexpr std::string_view heap = " table toast ";

constexpr Definition definitions[] = {
    {"fillfactor", " table btree hash gist spgist ", 10, 100},
    {"toast_tuple_target", " table ", 128, 8160},
    {"parallel_workers", " table ", 0, 1024},
    {.name = "user_catalog_table", .takers = " table ", .words = booleans},
    {.name = "autovacuum_enabled", .takers = heap, .words = booleans},
    {.name = "vacuum_truncate", .takers = heap, .words = booleans},
    {.name = "vacuum_index_cleanup", .takers = heap, .words = " auto true false on off yes no 1 0 "},
    {"autovacuum_vacuum_threshold", heap, 0, most},
    {"autovacuum_vacuum_max_threshold", heap, -1, most, {}, since(18)},
    {"vacuum_max_eager_freeze_failure_rate", heap, 0, 1, {}, since(18)},
    {"autovacuum_vacuum_scale_factor", heap, 0, 100},
    {"autovacuum_vacuum_insert_threshold", heap, -1, most},
    {"autovacuum_vacuum_insert_scale_factor", heap, 0, 100},
    {"autovacuum_analyze_threshold", " table ", 0, most},
    {"autovacuum_analyze_scale_factor", " table ", 0, 100},
    {"autovacuum_vacuum_cost_delay", heap, 0, 100},
    {"autovacuum_vacuum_cost_limit", heap, 1, 10'000},
    {"autovacuum_freeze_min_age", heap, 0, 1e9},
    {"autovacuum_freeze_max_age", heap, 100'000, 2e9},
    {"autovacuum_freeze_table_age", heap, 0, 2e9},
    {"autovacuum_multixact_freeze_min_age", heap, 0, 1e9},
    {"autovacuum_multixact_freeze_max_age", heap, 10'000, 2e9},
    {"autovacuum_multixact_freeze_table_age", heap, 0, 2e9},
    {"log_autovacuum_min_duration", heap, -1, most},
    {.name = "deduplicate_items", .takers = " btree ", .words = booleans},
    {"vacuum_cleanup_index_scale_factor", " btree ", 0, 1e10},
    {.name = "buffering", .takers = " gist ", .words = " auto on off "},
    {.name = "fastupdate", .takers = " gin ", .words = booleans},
    {"gin_pending_list_limit", " gin ", 64, most},
    {"pages_per_range", " brin ", 1, 131'072},
    {.name = "autosummarize", .takers = " brin ", .words = booleans},
    {"length", " bloom ", 1, 4096},
    {"col#", " bloom ", 1, 4095},
    {"m", " hnsw ", 2, 100},
    {"ef_construction", " hnsw ", 4, 1000},
    {"lists", " ivfflat ", 1, 32'768},
    {.name = "check_option", .takers = " view ", .words = " local cascaded "},
    {.name = "security_barrier", .takers = " view ", .words = booleans},
    {.name = "security_invoker", .takers = " view ", .words = booleans},
    {"n_distinct", " column ", -1, HUGE_VAL},
    {"n_distinct_inherited", " column ", -1, HUGE_VAL},
};

bool has_word(std::string_view words, std::string_view word) {
  return word.find(' ') == std::string_view::npos && words.find(fmt::format(" {} ", word)) != std::string_view::npos;
}

/// A # at the end of a name stands for the number of any column of an index.
bool has_name(const Definition& definition, std::string_view name) {
  if (!definition.name.ends_with('#')) return definition.name == name;
  const std::string_view stem = definition.name.substr(0, definition.name.size() - 1);
  for (std::size_t column = 1; name.starts_with(stem) && column <= catalog::max_index_columns; ++column) {
    if (name.substr(stem.size()) == std::to_string(column)) return true;
  }
  return false;
}

SqlError unrecognized_option(std::string_view name) {
  return {SqlState::invalid_parameter_value, "unrecognized parameter \"{}\"", name};
}

SqlError invalid_option(std::string_view name, std::string_view value) {
  return {SqlState::invalid_parameter_value, "invalid value for option \"{}\": {}", name, value};
}

double number_within(double minimum, double maximum, std::string_view name, std::string_view value) {
  double number = 0;
  const auto parsed = std::from_chars(value.begin(), value.end(), number);
  if (parsed.ptr != value.end() || parsed.ec != std::errc()) throw invalid_option(name, value);
  if (!(number >= minimum && number <= maximum))
    throw SqlError(SqlState::invalid_parameter_value, "value {} out of bounds for option \"{}\"", value, name);
  return number;
}

void check_value(std::string_view taker, std::string_view name, std::string_view value) {
  if (taker == "partitioned" && changes::partitioned_parameters_refused.apply()) {
    throw SqlError(SqlState::wrong_object_type, "cannot specify storage parameters for a partitioned table")
        .hint("Specify storage parameters for its leaf partitions instead.");
  }
  const auto* definition =
      std::ranges::find_if(definitions, [&](const Definition& one) { return has_name(one, name); });
  if (definition == std::end(definitions) || !has_word(definition->takers, taker)) throw unrecognized_option(name);
  if (!definition->versions.apply()) throw unrecognized_option(name).hint("{}", definition->versions.hint());
  if (definition->words.empty()) {
    number_within(definition->minimum, definition->maximum, name, value);
  } else if (!has_word(definition->words, ascii::to_lower(value))) {
    throw invalid_option(name, value);
  }
}

void add_option(std::vector<catalog::Option>& stored, std::string_view name, std::string_view value) {
  if (std::ranges::count(stored, name, &catalog::Option::name) != 0)
    throw SqlError(SqlState::invalid_parameter_value, "parameter \"{}\" specified more than once", name);
  stored.push_back({std::string(name), std::string(value)});
}

void set_options(std::string_view taker, std::vector<catalog::Option>& stored, syntax::List<syntax::Option> options) {
  const bool is_for_table = taker == "table" || taker == "partitioned";
  reset_options(stored, options);
  for (const syntax::Option& option : options) {
    if (option.name == "oids" && is_for_table) {
      if (option.as_boolean())
        throw SqlError(SqlState::feature_not_supported, "tables declared WITH OIDS are not supported");
      continue;
    }
    if (!option.prefix.empty() && (option.prefix != "toast" || !is_for_table))
      throw SqlError(SqlState::invalid_parameter_value, "unrecognized parameter namespace \"{}\"", option.prefix);
    const std::string_view value = option.kind == syntax::Option::none ? "true" : option.text;
    check_value(option.prefix.empty() ? taker : option.prefix, option.name, value);
    if (option.prefix.empty()) add_option(stored, option.name, value);
  }
}

void derive_check_option(Relation& relation) {
  const auto found = std::ranges::find(relation.options, "check_option", &catalog::Option::name);
  relation.check_option = found == relation.options.end()                     ? catalog::CheckOption::none
                          : ascii::equal_ignoring_case(found->value, "local") ? catalog::CheckOption::local
                                                                              : catalog::CheckOption::cascaded;
}

}  // namespace

void set_storage_options(Relation& relation, syntax::List<syntax::Option> options) {
  std::string_view taker = relation.kind == RelationKind::view ? "view" : "table";
  if (relation.kind == RelationKind::partitioned_table) taker = "partitioned";
  if (relation.is_index()) taker = relation.index.method;
  set_options(taker, relation.options, options);
  derive_check_option(relation);
}

void reset_storage_options(Relation& relation, syntax::List<syntax::Option> options) {
  for (const syntax::Option& option : options) {
    if (option.kind != syntax::Option::none)
      throw SqlError(SqlState::syntax_error, "RESET must not include values for parameters");
  }
  reset_options(relation.options, options);
  derive_check_option(relation);
}

void set_column_options(Column& column, syntax::List<syntax::Option> options) {
  set_options("column", column.options, options);
}

std::vector<catalog::Option> class_options(const catalog::OperatorClass& taker, syntax::List<syntax::Option> options) {
  const std::span<const ClassOption> known = options_of(taker);
  std::vector<catalog::Option> stored;
  for (const syntax::Option& option : options) {
    if (!option.prefix.empty())
      throw SqlError(SqlState::invalid_parameter_value, "unrecognized parameter namespace \"{}\"", option.prefix);
    if (known.empty())
      throw SqlError(SqlState::invalid_parameter_value, "operator class {} has no options", taker.name);
    const auto found = std::ranges::find(known, option.name, &ClassOption::name);
    if (found == known.end()) throw unrecognized_option(option.name);
    const std::string_view value = option.kind == syntax::Option::none ? "true" : option.text;
    const double number = number_within(found->minimum, found->maximum, option.name, value);
    if (found->step > 1 && std::lrint(number) % found->step != 0)
      throw SqlError(SqlState::invalid_parameter_value, "{} value must be a multiple of {}", option.name, found->step);
    add_option(stored, option.name, value);
  }
  return stored;
}

void reset_options(std::vector<catalog::Option>& stored, syntax::List<syntax::Option> options) {
  for (const syntax::Option& option : options)
    std::erase_if(stored, [&](const catalog::Option& one) { return option.prefix.empty() && one.name == option.name; });
}

}  // namespace pgwisp::ddl
