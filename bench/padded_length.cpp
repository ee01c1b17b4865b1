// Finding the length of a char(n) value without its blanks. Each iteration tries all 64 alignments.
#include <benchmark/benchmark.h>

#include <string>
#include <vector>

#include "base/byte_order.h"
#include "types/text/padded_char.h"

namespace pgwisp {
namespace {

constexpr std::size_t alignments = 64;

std::size_t by_bytes(std::string_view text) {
  std::size_t size = text.size();
  while (size > 0 && text[size - 1] == ' ') --size;
  return size;
}

std::size_t by_words(std::string_view text) {
  constexpr std::uint64_t blanks = 0x2020202020202020;
  while (text.size() >= sizeof blanks && load<std::uint64_t>(text.end() - sizeof blanks) == blanks)
    text.remove_suffix(sizeof blanks);
  return by_bytes(text);
}

std::size_t by_vectors(std::string_view text) { return PaddedChar::of(text).trimmed.size(); }

template <std::size_t (*Measure)(std::string_view)>
void measure(benchmark::State& state, std::size_t width, std::size_t filled) {
  const std::size_t stride = (width / alignments + 1) * alignments + 1;
  std::string memory(alignments * stride, ' ');
  std::vector<std::string_view> values;
  values.reserve(alignments);
  for (std::size_t offset = 0; offset < memory.size(); offset += stride) {
    memory.replace(offset, filled, filled, 'x');
    values.emplace_back(memory.data() + offset, width);
  }
  while (state.KeepRunningBatch(alignments)) {
    for (const std::string_view value : values) benchmark::DoNotOptimize(Measure(value));
  }
}

const bool is_registered = [] {
  for (const std::size_t width : {1, 10, 120, 1000}) {
    for (const auto& [content, filled] :
         {std::pair("blank", std::size_t{0}), {"half full", width / 2}, {"full", width}}) {
      if (width == 1 && std::string_view(content) == "half full") continue;
      const std::string group = "char(n) length/" + std::string(content) + " char(" + std::to_string(width) + ")/";
      benchmark::RegisterBenchmark((group + "pgwisp").c_str(), measure<by_vectors>, width, filled);
      benchmark::RegisterBenchmark((group + "byte loop").c_str(), measure<by_bytes>, width, filled);
      benchmark::RegisterBenchmark((group + "word loop").c_str(), measure<by_words>, width, filled);
    }
  }
  return true;
}();

}  // namespace
}  // namespace pgwisp
