#include "sql/output/repeated_columns.h"

#include <algorithm>
#include <tuple>

#include "base/byte_order.h"

namespace pgwisp {
namespace {

/// After a row was remembered for little gain, this many go by before another is.
constexpr std::int64_t pause_rows = 64;
constexpr std::size_t fewest_worthwhile_matches = 3;
constexpr std::size_t longest_remembered = 4 << 10;

auto fields_of(const FormatSettings& formats) {
  return std::tie(formats.time_zone, formats.date_style, formats.date_order, formats.interval_style,
                  formats.extra_float_digits, formats.bytea_escape);
}

bool is_same(const Datum& known, const Datum& value) {
  return known.borrows() ? known.identical(value) : std::memcmp(&known, &value, sizeof value) == 0;
}

}  // namespace

RepeatedColumns::Match RepeatedColumns::compare(const Datum* row) {
  std::size_t begin = 0;
  std::size_t end = width_;
  while (begin < unstable_begin_ && is_same(values_[begin], row[begin])) ++begin;
  while (end > std::max(begin, unstable_end_) && is_same(values_[end - 1], row[end - 1])) --end;
  const std::size_t saving = width_ - (end - begin);
  if (rows_matched_ == 0) usual_saving_ = saving;
  if (saving >= std::max(fewest_saved, usual_saving_ / 2) && fields_of(formats_) == fields_of(formats_used_)) {
    ++rows_matched_;
    return {begin, end, bytes_.substr(0, starts_[begin]), bytes_.substr(starts_[end])};
  }
  values_ = nullptr;
  rows_to_skip_ = rows_matched_ < fewest_worthwhile_matches ? pause_rows : 0;
  return {0, width_};
}

void RepeatedColumns::remember(const Datum* row, std::string_view written) {
  if (written.size() > longest_remembered) return;
  arena_.reset();
  starts_ = arena_.make_array<std::size_t>(width_ + 1);
  starts_[0] = 0;
  for (std::size_t column = 0; column < width_; ++column) {
    starts_[column + 1] = starts_[column] + sizeof(std::int32_t) +
                          std::max(0, load_big_endian<std::int32_t>(written.data() + starts_[column]));
  }
  bytes_ = arena_.copy(written);
  values_ = copy_row({row, width_}, arena_);
  formats_used_ = formats_;
  rows_matched_ = 0;
}

}  // namespace pgwisp
