// The cost of one call of a function that adds its arguments, by how the frame is made ready.
#include <benchmark/benchmark.h>

#include <cstring>

#include "tests/builtin_context.h"
#include "types/define.h"

namespace pgwisp {
namespace {

constexpr int most_arguments = 100;

/// A frame with room for any call.
struct WholeFrame {
  const void* function;
  const void* context;
  const void* result_details;
  std::uint32_t collation;
  bool result_is_null;
  std::int16_t arity;
  std::array<std::int64_t, most_arguments> values;
  std::array<bool, most_arguments> nulls;
};

template <int Arity>
std::int64_t add_whole(WholeFrame& frame) {
  std::int64_t sum = 0;
  for (int index = 0; index < Arity; ++index) {
    if (frame.nulls[index]) return frame.result_is_null = true, 0;
    sum += frame.values[index];
  }
  return sum;
}

void zero_by_words(WholeFrame& frame) {
  auto* words = reinterpret_cast<char*>(&frame);
  for (std::size_t offset = 0; offset < sizeof frame; offset += sizeof(std::uint64_t)) {
    std::memset(words + offset, 0, sizeof(std::uint64_t));
    benchmark::DoNotOptimize(words);  // keeps it a loop
  }
}

void zero_by_memset(WholeFrame& frame) { std::memset(&frame, 0, sizeof frame); }

template <int Arity>
void set_used_fields(WholeFrame& frame) {
  frame.function = frame.context = frame.result_details = nullptr;
  frame.collation = 0;
  frame.result_is_null = false;
  int arity = Arity;
  benchmark::DoNotOptimize(arity);
  for (int index = 0; index < arity; ++index) frame.nulls[index] = false;
}

template <int Arity, void (*Prepare)(WholeFrame&)>
void call_with_whole_frame(benchmark::State& state) {
  auto* function = &add_whole<Arity>;
  benchmark::DoNotOptimize(function);
  WholeFrame frame;
  for (std::int64_t row = 0; state.KeepRunning(); ++row) {
    Prepare(frame);
    frame.arity = Arity;
    for (int index = 0; index < Arity; ++index) frame.values[index] = row;
    benchmark::DoNotOptimize(function(frame));
  }
}

template <std::size_t>
using Argument = std::int64_t;

template <std::size_t... Index>
std::int64_t add(Argument<Index>... values) {
  return (values + ...);
}

template <int Arity>
void call_with_reused_frame(benchmark::State& state) {
  auto* entry = []<std::size_t... Index>(std::index_sequence<Index...>) {
    return function<add<Index...>>("add").call;
  }(std::make_index_sequence<Arity>());
  benchmark::DoNotOptimize(entry);
  BuiltinContext context;
  Arena arena;
  const std::array<const Type*, Arity> types{};
  const CallSite site{.argument_types = types};
  CallFrame& frame = CallFrame::make(site, context, arena, arena);
  for (std::int64_t row = 0; state.KeepRunning(); ++row) {
    for (int index = 0; index < Arity; ++index) frame[index] = Datum::of_integer(row);
    benchmark::DoNotOptimize(entry(frame).integer());
  }
}

template <int Arity>
bool register_arity() {
  const std::string group = "call frame/" + std::to_string(Arity) + " arguments/";
  benchmark::RegisterBenchmark((group + "pgwisp").c_str(), call_with_reused_frame<Arity>);
  benchmark::RegisterBenchmark((group + "zeroed by words").c_str(), call_with_whole_frame<Arity, zero_by_words>);
  benchmark::RegisterBenchmark((group + "zeroed by memset").c_str(), call_with_whole_frame<Arity, zero_by_memset>);
  benchmark::RegisterBenchmark((group + "used fields set").c_str(),
                               call_with_whole_frame<Arity, set_used_fields<Arity>>);
  return true;
}

const bool is_registered = register_arity<2>() && register_arity<3>() && register_arity<5>() && register_arity<9>();

}  // namespace
}  // namespace pgwisp
