// Converting a name and an address between UTF-8 and Shift JIS, one value at a time.
#include <benchmark/benchmark.h>
#include <unicode/ucnv.h>

#include <array>
#include <string>

#include "base/buffer.h"
#include "conversion/encoding.h"

namespace pgwisp {
namespace {

using Values = std::array<std::string, 2>;

Values values_in(bool shift_jis) {
  Values values{"山田太郎12345", "東京都千代田区丸の内42丁目 ｻﾝﾌﾟﾙ ビル、表示能力の検証用データ"};
  for (std::string& value : values) {
    Buffer out;
    (shift_jis ? *Encoding::find("SJIS") : Encoding::utf8()).encode(value, out);
    value = out.view();
  }
  return values;
}

void convert_by_tables(benchmark::State& state, bool decodes) {
  const Encoding& encoding = *Encoding::find("SJIS");
  const Values values = values_in(decodes);
  Buffer out;
  while (state.KeepRunningBatch(values.size())) {
    out.clear();
    for (const std::string& value : values) decodes ? encoding.decode(value, out) : encoding.encode(value, out);
    benchmark::DoNotOptimize(out.data());
  }
}

// The converters are opened once, so that only converting is timed.
void convert_by_icu(benchmark::State& state, bool decodes) {
  UErrorCode status = U_ZERO_ERROR;
  const icu::LocalUConverterPointer shift_jis(ucnv_open("ibm-943_P15A-2003", &status));
  const icu::LocalUConverterPointer utf8(ucnv_open("UTF-8", &status));
  const Values values = values_in(decodes);
  std::array<char, 512> out{};
  while (state.KeepRunningBatch(values.size())) {
    for (const std::string& value : values) {
      char* target = out.data();
      const char* source = value.data();
      ucnv_convertEx((decodes ? utf8 : shift_jis).getAlias(), (decodes ? shift_jis : utf8).getAlias(), &target,
                     out.end(), &source, source + value.size(), nullptr, nullptr, nullptr, nullptr, true, true,
                     &status);
      benchmark::DoNotOptimize(target);
    }
  }
  if (U_FAILURE(status)) state.SkipWithError(u_errorName(status));
}

BENCHMARK_CAPTURE(convert_by_tables, , false)->Name("Shift JIS/from UTF-8/pgwisp");
BENCHMARK_CAPTURE(convert_by_icu, , false)->Name("Shift JIS/from UTF-8/ICU");
BENCHMARK_CAPTURE(convert_by_tables, , true)->Name("Shift JIS/to UTF-8/pgwisp");
BENCHMARK_CAPTURE(convert_by_icu, , true)->Name("Shift JIS/to UTF-8/ICU");

}  // namespace
}  // namespace pgwisp
