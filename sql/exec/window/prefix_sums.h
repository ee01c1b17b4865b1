#pragma once

#include <optional>
#include <vector>

#include "sql/eval/function_info.h"
#include "sql/exec/window/window_position.h"
#include "types/numbers/decimal/numeric.h"

namespace pgwisp::exec {

/// Answers `count`, and `sum` and `avg` of exact numbers, for any frame of a partition in constant time.
class PrefixSums {
 public:
  /// Nothing for another function.
  static std::optional<PrefixSums> of(const eval::Callable& function);

  /// Adds up a partition, whose rows have the argument, if there is one, and then the filter from `column` on.
  /// False if its numbers are too large or differ in scale, in which case `result` must not be called.
  bool load(const WindowPosition& at, std::size_t column, bool has_filter);
  Datum result(const WindowPosition& at, Arena& arena) const;

 private:
  enum class Kind : std::uint8_t { count, sum, average };
  struct Total {
    Int128 sum = 0;
    std::int64_t count = 0;
  };

  PrefixSums(Kind kind, const eval::Callable& function);

  Kind kind_;
  bool has_argument_;
  bool reads_numerics_;
  bool gives_integer_;
  int scale_ = 0;
  /// Of the rows before each position.
  std::vector<Total> totals_;
};

}  // namespace pgwisp::exec
