// num_nulls and num_nonnulls.
#include <algorithm>

#include "types/containers/array.h"
#include "types/define.h"

namespace pgwisp {
namespace {

template <bool Nulls>
std::optional<std::int32_t> count_arguments(CallFrame& frame, std::optional<DatumOf<oid::any>> first) {
  std::span<const Datum> values = frame.arguments();
  if (frame.site().variadic_array) {
    if (!first) return std::nullopt;
    values = Array(first->datum).unpack(frame.arena());
  }
  return static_cast<std::int32_t>(std::ranges::count(values, Nulls, &Datum::is_null));
}

constexpr auto functions = builtins(function<count_arguments<true>>("num_nulls").variadic(),
                                    function<count_arguments<false>>("num_nonnulls").variadic());

}  // namespace

extern constinit const Module null_counts_module{.functions = functions};

}  // namespace pgwisp
