#include <random>

#include "base/sql_error.h"
#include "types/controlled_sources.h"
#include "types/define.h"
#include "types/extension.h"

namespace pgwisp {

namespace tablefunc {
extern const Module connectby_module, crosstab_module;
}

namespace {

struct NormalNumbers {
  std::optional<double> next(Arena&) {
    if (remaining == 0) return std::nullopt;
    --remaining;
    return mean + deviation * standard(generator);
  }

  std::int32_t remaining;
  double mean;
  double deviation;
  std::mt19937_64 generator{controlled_word()};
  std::normal_distribution<double> standard{};
};

NormalNumbers normal_numbers(std::int32_t count, double mean, double deviation) {
  if (count < 0) throw SqlError(SqlState::invalid_parameter_value, "number of rows cannot be negative");
  return {count, mean, deviation};
}

constexpr auto functions = builtins(set_function<normal_numbers>("normal_rand").volatile_());

constexpr std::string_view script = R"(
  CREATE TYPE tablefunc_crosstab_2 AS (row_name text, category_1 text, category_2 text);
  CREATE TYPE tablefunc_crosstab_3 AS (row_name text, category_1 text, category_2 text, category_3 text);
  CREATE TYPE tablefunc_crosstab_4 AS (row_name text, category_1 text, category_2 text, category_3 text, category_4 text);
  CREATE FUNCTION crosstab2(text) RETURNS SETOF tablefunc_crosstab_2 STABLE STRICT
    BEGIN ATOMIC SELECT * FROM crosstab($1) AS wide(name text, a text, b text); END;
  CREATE FUNCTION crosstab3(text) RETURNS SETOF tablefunc_crosstab_3 STABLE STRICT
    BEGIN ATOMIC SELECT * FROM crosstab($1) AS wide(name text, a text, b text, c text); END;
  CREATE FUNCTION crosstab4(text) RETURNS SETOF tablefunc_crosstab_4 STABLE STRICT
    BEGIN ATOMIC SELECT * FROM crosstab($1) AS wide(name text, a text, b text, c text, d text); END;
)";

constexpr Module members{.functions = functions};
constexpr const Module* modules[] = {&members, &tablefunc::crosstab_module, &tablefunc::connectby_module};
constexpr std::string_view versions[] = {"1.0"};

}  // namespace

extern constinit const ExtensionDescriptor tablefunc_extension{
    .name = "tablefunc",
    .comment = "functions that manipulate whole tables, including crosstab",
    .versions = versions,
    .modules = modules,
    .script = script};

}  // namespace pgwisp
