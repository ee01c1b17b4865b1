#pragma once

#include <span>
#include <string_view>

#include "base/arena.h"
#include "types/call_context.h"

namespace pgwisp {

/// Remembers how a row was written, for as long as the rows after it begin or end with the same values.
/// The rows of a join do: each outer row comes once for each of its matches.
class RepeatedColumns {
 public:
  /// The columns from `begin` up to `end` must be written, between the bytes of those before and after them.
  struct Match {
    std::size_t begin;
    std::size_t end;
    std::string_view before;
    std::string_view after;
  };

  /// Of `width` columns, those from `unstable_begin` up to `unstable_end` are always written. The bytes of the
  /// others must depend on nothing but their values and `formats`.
  RepeatedColumns(std::size_t width, std::size_t unstable_begin, std::size_t unstable_end,
                  const FormatSettings& formats)
      : width_(width), unstable_begin_(unstable_begin), unstable_end_(unstable_end), formats_(formats) {}

  Match match(const Datum* row) { return values_ == nullptr ? Match{0, width_} : compare(row); }

  /// Call it after each `match`, with the row's columns as they were written.
  void note(const Datum* row, std::string_view written) {
    if (values_ != nullptr || width_ <= fewest_saved || --rows_to_skip_ > 0) return;
    const bool repeats_first = std::exchange(first_word_, row[0].integer()) == row[0].integer();
    const bool repeats_last = std::exchange(last_word_, row[width_ - 1].integer()) == row[width_ - 1].integer();
    if (repeats_first || repeats_last) remember(row, written);
  }

 private:
  static constexpr std::size_t fewest_saved = 3;

  Match compare(const Datum* row);
  void remember(const Datum* row, std::string_view written);

  std::size_t width_;
  std::size_t unstable_begin_;
  std::size_t unstable_end_;
  const FormatSettings& formats_;
  /// Cheap signs that rows repeat: the last row's first and last values, or the addresses of their bytes.
  std::int64_t first_word_ = -1;
  std::int64_t last_word_ = -1;
  std::int64_t rows_to_skip_ = 0;

  Arena arena_;
  const Datum* values_ = nullptr;
  std::string_view bytes_;
  /// Where each column starts in `bytes_`, and then their end.
  std::span<std::size_t> starts_;
  FormatSettings formats_used_;
  std::size_t rows_matched_ = 0;
  /// The number of columns that the first match saved.
  std::size_t usual_saving_ = 0;
};

}  // namespace pgwisp
