// The client's own processor time to read pgbench_accounts, from the server at $DATABASE_URL.
// Every way touches each value once, so that only getting the rows differs.
#include <benchmark/benchmark.h>
#include <libpq-fe.h>

#include <cstdlib>
#include <memory>

#include "client/connection.h"

namespace pgwisp {
namespace {

constexpr const char* query = "SELECT * FROM pgbench_accounts";

using Libpq = std::unique_ptr<PGconn, decltype(&PQfinish)>;
using LibpqResult = std::unique_ptr<PGresult, decltype(&PQclear)>;

std::size_t read_by_callback(client::Connection& connection) {
  std::size_t bytes = 0;
  connection.query(query, {}, [&](const client::Row& row) {
    for (std::size_t column = 0; column < row.size(); ++column) bytes += row.raw(column).value_or("").size();
  });
  return bytes;
}

std::size_t bytes_in(const LibpqResult& result) {
  std::size_t bytes = 0;
  const int columns = PQnfields(result.get());
  for (int row = 0, rows = PQntuples(result.get()); row < rows; ++row) {
    for (int column = 0; column < columns; ++column) bytes += PQgetlength(result.get(), row, column);
  }
  return bytes;
}

std::size_t read_whole(Libpq& connection) { return bytes_in({PQexec(connection.get(), query), PQclear}); }

std::size_t read_single_rows(Libpq& connection) {
  PQsendQuery(connection.get(), query);
  PQsetSingleRowMode(connection.get());
  std::size_t bytes = 0;
  while (const LibpqResult result{PQgetResult(connection.get()), PQclear}) bytes += bytes_in(result);
  return bytes;
}

client::Connection connect_client(const char* url) { return client::Connection(url); }
Libpq connect_libpq(const char* url) { return {PQconnectdb(url), PQfinish}; }

template <auto Connect, auto Read>
void read_accounts(benchmark::State& state) {
  const char* url = std::getenv("DATABASE_URL");
  if (url == nullptr) return state.SkipWithError("DATABASE_URL is not set");
  auto connection = Connect(url);
  while (state.KeepRunning()) {
    if (Read(connection) == 0) state.SkipWithError("no rows came");
  }
}

BENCHMARK(read_accounts<connect_client, read_by_callback>)->Name("client CPU/pgbench_accounts/pgwisp")->Iterations(5);
BENCHMARK(read_accounts<connect_libpq, read_whole>)->Name("client CPU/pgbench_accounts/PQexec")->Iterations(5);
BENCHMARK(read_accounts<connect_libpq, read_single_rows>)
    ->Name("client CPU/pgbench_accounts/single-row mode")
    ->Iterations(5);

}  // namespace
}  // namespace pgwisp
