#include <algorithm>
#include <map>
#include <numeric>
#include <random>
#include "base/sql_error.h"

#include "catalog/bound/sample_method.h"
#include "catalog/transaction.h"
#include "runtime/interrupts.h"
#include "sql/context/statement_context.h"
#include "storage/table_scan.h"
#include "types/define.h"
#include "types/extension.h"

// The tsm_system_rows extension: a TABLESAMPLE of so many rows from each table, taken in random runs of neighbours.
namespace pgwisp {
namespace {

constexpr std::size_t run_size = 256;

struct Choice {
  std::int64_t count = -1;
  /// Sorted.
  std::vector<storage::RowId> rows;
};

std::vector<storage::RowId> choose_rows(StatementContext& context, Oid table, std::size_t count, double seed) {
  const catalog::Transaction& catalog = context.catalog();
  std::vector<storage::RowId> all;
  storage::TableScan scan(catalog.table_store(catalog.relation(table).store), context.snapshot());
  storage::RowBuffer<run_size> buffer;
  while (const std::size_t found = scan.next(buffer.batch())) all.insert(all.end(), buffer.ids, buffer.ids + found);

  std::vector<std::size_t> runs((all.size() + run_size - 1) / run_size);
  std::iota(runs.begin(), runs.end(), 0);
  std::ranges::shuffle(runs, std::mt19937_64(std::bit_cast<std::uint64_t>(seed) + table));
  std::vector<std::size_t> taken(runs.size());
  for (const std::size_t run : runs) {
    taken[run] = std::min({count, run_size, all.size() - run * run_size});
    count -= taken[run];
  }
  std::vector<storage::RowId> chosen;
  for (std::size_t run = 0; run < taken.size(); ++run) {
    check_interrupts();
    std::ranges::copy(std::span(all).subspan(run * run_size, taken[run]), std::back_inserter(chosen));
  }
  return chosen;
}

/// See `bound::sample_method_result`.
Datum is_sampled(CallFrame& frame) {
  if (frame.arity() == 1) return Datum::null();
  const Datum position = frame[0];
  const Datum count = frame[2];
  if (count.is_null()) throw SqlError(SqlState::invalid_tablesample_argument, "TABLESAMPLE parameter cannot be null");
  if (count.integer() < 0) throw SqlError(SqlState::invalid_tablesample_argument, "sample size must not be negative");
  if (position.is_null()) return position;
  const auto table = static_cast<Oid>(frame[1].integer());
  Choice& choice = frame.cache<std::map<Oid, Choice>>()[table];
  if (choice.count != count.integer())
    choice = {count.integer(), choose_rows(statement_context(frame), table, count.integer(), frame[3].real())};
  return Datum::of_bool(std::ranges::binary_search(choice.rows, storage::row_at_tid(position.integer())));
}

constexpr Oid parameters[] = {oid::internal};
constexpr Builtin functions[] = {{.name = "system_rows",
                                  .result = bound::sample_method_result,
                                  .parameters = parameters,
                                  .volatility = Volatility::is_volatile,
                                  .call = is_sampled}};

constexpr Module members{.functions = functions};
constexpr const Module* modules[] = {&members};
constexpr std::string_view versions[] = {"1.0"};

}  // namespace

extern constinit const ExtensionDescriptor tsm_system_rows_extension{
    .name = "tsm_system_rows",
    .comment = "TABLESAMPLE method which accepts number of rows as a limit",
    .versions = versions,
    .modules = modules};

}  // namespace pgwisp
