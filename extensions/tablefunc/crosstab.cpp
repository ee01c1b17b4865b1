#include <algorithm>
#include <unordered_map>

#include "base/sql_error.h"
#include "extensions/tablefunc/changes.h"
#include "extensions/tablefunc/declared_rows.h"
#include "runtime/interrupts.h"
#include "sql/context/statement_context.h"

// `crosstab`: each run of source rows with one name becomes a row.
namespace pgwisp::tablefunc {
namespace {

/// An error as it was, and as it has become.
struct Fault {
  SqlState former_state;
  std::string_view former_message;
  SqlState state;
  std::string_view message;

  SqlError error() const {
    const bool is_classed = changes::classed_tablefunc_errors.apply();
    return {is_classed ? state : former_state, "{}", is_classed ? message : former_message};
  }
};

constexpr std::string_view one_column_wanted = "provided \"categories\" SQL must return 1 column of at least one row";
constexpr Fault wide_categories{SqlState::syntax_error, one_column_wanted, SqlState::invalid_parameter_value,
                                "invalid crosstab categories query"};
constexpr Fault no_categories{SqlState::syntax_error, one_column_wanted, SqlState::cardinality_violation,
                              "crosstab categories query must return at least one row"};
constexpr Fault null_category{SqlState::syntax_error, "provided \"categories\" SQL must not return NULL values",
                              SqlState::null_value_not_allowed, "crosstab category value must not be null"};

SqlError bad_source() {
  return Fault{SqlState::invalid_parameter_value, "invalid source data SQL statement",
               SqlState::invalid_parameter_value, "invalid crosstab source data query"}
      .error()
      .detail("It must return a row's name, a category and a value.");
}

SqlError bad_result(SqlState former_state, std::string_view former_message) {
  return Fault{former_state, former_message, SqlState::datatype_mismatch, "invalid crosstab return type"}.error();
}

/// Values fill the columns from the left, whatever their categories.
DeclaredRows by_position(CallFrame& frame, Text sql) {
  const TextQuery source(sql, statement_context(frame), frame.arena());
  if (!source.rows.empty() && source.types.size() != 3) throw bad_source();
  DeclaredRows result(frame);
  if (source.rows.empty()) return result;
  if (result.width() > 1 && result.column(0).type != source.types[0].oid) {
    throw bad_result(SqlState::datatype_mismatch, "invalid return type")
        .detail("The first column must have the type of the rows' names.");
  }
  bool fits = result.width() > 1;
  for (std::size_t column = 1; column < result.width(); ++column)
    fits = fits && result.column(column).type == source.types[2].oid;
  if (!fits) throw bad_result(SqlState::syntax_error, "return and sql tuple descriptions are incompatible");

  std::span<Cell> row;
  std::size_t filled = 0;
  for (const std::span<const Cell> given : source.rows) {
    check_interrupts();
    if (row.empty() || row[0] != given[0]) {
      row = result.add();
      row[0] = given[0];
      filled = 1;
    }
    if (filled < row.size()) row[filled++] = given[2];
  }
  return result;
}

DeclaredRows by_position_with_count(CallFrame& frame, Text sql, std::int32_t) { return by_position(frame, sql); }

std::unordered_map<std::string_view, std::size_t> places_of_categories(CallFrame& frame, Text sql) {
  std::unordered_map<std::string_view, std::size_t> places;
  for (const std::span<const Cell> row : TextQuery(sql, statement_context(frame), frame.arena()).rows) {
    check_interrupts();
    if (row.size() != 1) throw wide_categories.error();
    const Cell& category = row[0];
    if (!category) throw null_category.error();
    if (!places.emplace(*category, places.size()).second)
      throw SqlError(SqlState::duplicate_object, "duplicate category name");
  }
  return places;
}

/// The source's last two columns are the category and the value. The others are taken from the first row of a run.
DeclaredRows by_category(CallFrame& frame, Text sql, Text category_sql) {
  DeclaredRows result(frame);
  if (result.width() < 2)
    throw bad_result(SqlState::syntax_error, "query-specified return tuple and crosstab function are not compatible");
  const auto places = places_of_categories(frame, category_sql);
  const TextQuery source(sql, statement_context(frame), frame.arena());
  if (source.rows.empty()) return result;
  if (places.empty()) throw no_categories.error();
  if (source.types.size() < 3) throw bad_source();
  const std::size_t leading = source.types.size() - 2;
  if (result.width() != leading + places.size()) {
    throw bad_result(SqlState::syntax_error, "invalid return type")
        .detail("{} columns were declared, but there are {}.", result.width(), leading + places.size());
  }

  std::span<Cell> row;
  for (const std::span<const Cell> given : source.rows) {
    check_interrupts();
    if (row.empty() || row[0] != given[0]) {
      row = result.add();
      std::ranges::copy(given.first(leading), row.begin());
    }
    const Cell& category = given[leading];
    const auto place = category ? places.find(*category) : places.end();
    if (place != places.end()) row[leading + place->second] = given.back();
  }
  return result;
}

constexpr auto functions =
    builtins(set_function<by_position>("crosstab").stable(), set_function<by_position_with_count>("crosstab").stable(),
             set_function<by_category>("crosstab").stable());

}  // namespace

extern constinit const Module crosstab_module{.functions = functions};

}  // namespace pgwisp::tablefunc
