// Clearing memory. pgwisp leaves that to memset, which the compiler writes out in line for a known small size.
#include <benchmark/benchmark.h>

#include <array>
#include <cstdint>
#include <cstring>
#include <string>

namespace pgwisp {
namespace {

[[gnu::always_inline]] inline void clear_by_memset(char* memory, std::size_t size) { std::memset(memory, 0, size); }

[[gnu::always_inline]] inline void clear_by_words(char* memory, std::size_t size) {
  std::size_t offset = 0;
  for (; offset + sizeof(std::uint64_t) <= size; offset += sizeof(std::uint64_t)) {
    std::memset(memory + offset, 0, sizeof(std::uint64_t));
    benchmark::DoNotOptimize(memory);  // keeps it a loop
  }
  if (offset < size) std::memset(memory + offset, 0, sizeof(std::uint32_t));
}

template <void (*Clear)(char*, std::size_t), std::size_t Size, bool IsKnown>
void clear(benchmark::State& state) {
  alignas(64) std::array<char, Size> memory{};
  std::size_t size = Size;
  while (state.KeepRunning()) {
    char* start = memory.data();
    benchmark::DoNotOptimize(start);
    if (!IsKnown) benchmark::DoNotOptimize(size);
    Clear(start, IsKnown ? Size : size);
    benchmark::ClobberMemory();
  }
}

template <std::size_t Size, bool IsKnown>
bool register_size() {
  const std::string group =
      std::string(IsKnown ? "clearing, size known/" : "clearing, size unknown/") + std::to_string(Size) + " bytes/";
  benchmark::RegisterBenchmark((group + "pgwisp").c_str(), clear<clear_by_memset, Size, IsKnown>);
  benchmark::RegisterBenchmark((group + "word loop").c_str(), clear<clear_by_words, Size, IsKnown>);
  return true;
}

template <std::size_t... Sizes>
bool register_sizes() {
  return (register_size<Sizes, true>() && ...) && (register_size<Sizes, false>() && ...);
}

const bool is_registered = register_sizes<4, 16, 64, 256, 1024, 4096>();

}  // namespace
}  // namespace pgwisp
