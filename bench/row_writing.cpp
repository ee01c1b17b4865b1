// Turning a row of six integers of mixed lengths and two strings into a DataRow.
#include <benchmark/benchmark.h>

#include <charconv>
#include <random>

#include "sql/context/client_channel.h"
#include "sql/output/row_writer.h"
#include "tests/builtin_context.h"

namespace pgwisp {
namespace {

constexpr std::size_t integer_count = 6;
constexpr std::size_t column_count = 8;
constexpr std::size_t row_count = 4096;

class NullChannel final : public ClientChannel {
 public:
  void flush(std::string_view) override { output().clear(); }
  std::optional<std::string_view> read_copy_data() override { return std::nullopt; }
};

std::vector<const Datum*> make_rows(Arena& arena) {
  std::mt19937 random(1);
  std::vector<const Datum*> rows(row_count);
  for (const Datum*& row : rows) {
    std::array<Datum, column_count> values{};
    for (std::size_t column = 0; column < integer_count; ++column)
      values[column] = Datum::of_integer(static_cast<std::int32_t>(random() >> (1 + random() % 30)));
    const std::string name = "customer " + std::to_string(random());
    values[integer_count] = Datum::of_bytes(name);
    values[integer_count + 1] = Datum::of_bytes("a note of ordinary length, in plain text");
    row = copy_row(values, arena);
  }
  return rows;
}

void write_in_place(benchmark::State& state, std::int16_t format) {
  Arena arena;
  const std::vector<const Datum*> rows = make_rows(arena);
  std::vector<ResultColumn> columns(column_count, {.type = {oid::text}});
  std::fill_n(columns.begin(), integer_count, ResultColumn{.type = {oid::int4}});
  BuiltinContext context;
  NullChannel channel;
  RowSink& writer = make_data_row_writer(columns, {&format, 1}, channel, context, arena);
  while (state.KeepRunningBatch(row_count)) writer.accept(rows);
}

std::vector<char> value_buffer(Datum value, bool is_integer, bool is_binary) {
  if (!is_integer) return {value.bytes().begin(), value.bytes().end()};
  std::vector<char> bytes(12);
  const auto number = static_cast<std::int32_t>(value.integer());
  const char* end = is_binary ? store_big_endian(bytes.data(), number)
                              : std::to_chars(bytes.data(), bytes.data() + bytes.size(), number).ptr;
  bytes.resize(end - bytes.data());
  return bytes;
}

void write_through_buffers(benchmark::State& state, std::int16_t format) {
  Arena arena;
  const std::vector<const Datum*> rows = make_rows(arena);
  Buffer message;
  Buffer out;
  while (state.KeepRunningBatch(row_count)) {
    for (const Datum* row : rows) {
      message.clear();
      message.append_big_endian(std::int16_t{column_count});
      for (std::size_t column = 0; column < column_count; ++column) {
        const std::vector<char> value = value_buffer(row[column], column < integer_count, format == 1);
        message.append_big_endian(static_cast<std::int32_t>(value.size()));
        message.append({value.data(), value.size()});
      }
      out.append('D');
      out.append_big_endian(static_cast<std::int32_t>(message.size() + sizeof(std::int32_t)));
      out.append(message.view());
      if (out.size() >= ClientChannel::flush_threshold) out.clear();
    }
  }
}

BENCHMARK_CAPTURE(write_in_place, , 0)->Name("writing a row/text/pgwisp");
BENCHMARK_CAPTURE(write_through_buffers, , 0)->Name("writing a row/text/three buffers");
BENCHMARK_CAPTURE(write_in_place, , 1)->Name("writing a row/binary/pgwisp");
BENCHMARK_CAPTURE(write_through_buffers, , 1)->Name("writing a row/binary/three buffers");

}  // namespace
}  // namespace pgwisp
