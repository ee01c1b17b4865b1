#include "sql/eval/sampling.h"

#include <bit>

#include "base/sql_error.h"
#include "types/define.h"

namespace pgwisp::eval {
namespace {

constexpr std::uint64_t rows_per_page = 64;

std::uint64_t scrambled(std::uint64_t bits) {
  bits = (bits ^ (bits >> 32)) * 0x9E3779B97F4A7C15;
  bits = (bits ^ (bits >> 29)) * 0xBF58476D1CE4E5B9;
  return bits ^ (bits >> 32);
}

std::optional<bool> is_sampled(std::optional<IntegerOf<oid::internal, std::int64_t>> row, std::optional<bool> by_page,
                               std::optional<float> percentage, std::optional<double> seed) {
  if (!percentage) throw SqlError(SqlState::invalid_tablesample_argument, "TABLESAMPLE parameter cannot be null");
  if (!seed) throw SqlError(SqlState::invalid_tablesample_repeat, "TABLESAMPLE REPEATABLE parameter cannot be null");
  if (!(*percentage >= 0 && *percentage <= 100))
    throw SqlError(SqlState::invalid_tablesample_argument, "sample percentage must be between 0 and 100");
  if (!row) return std::nullopt;
  const std::uint64_t unit = static_cast<std::uint64_t>(row->value) / (by_page == true ? rows_per_page : 1);
  const std::uint64_t draw = scrambled(scrambled(unit + 1) ^ scrambled(std::bit_cast<std::uint64_t>(*seed) + 1));
  return static_cast<double>(draw >> 11) * 0x1p-53 * 100 < *percentage;
}

constexpr auto sampling_functions = builtins(function<is_sampled>(sampling_function));

}  // namespace

extern constinit const Module sampling_module{.functions = sampling_functions};

}  // namespace pgwisp::eval
