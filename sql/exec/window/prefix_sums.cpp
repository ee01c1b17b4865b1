#include "sql/exec/window/prefix_sums.h"

#include "runtime/interrupts.h"

namespace pgwisp::exec {

PrefixSums::PrefixSums(Kind kind, const eval::Callable& function)
    : kind_(kind),
      has_argument_(!function.parameters.empty()),
      reads_numerics_(has_argument_ && function.parameters[0] == oid::numeric),
      gives_integer_(function.result == oid::int8) {}

std::optional<PrefixSums> PrefixSums::of(const eval::Callable& function) {
  switch (function.intrinsic) {
    case Intrinsic::count: return PrefixSums(Kind::count, function);
    case Intrinsic::exact_sum: return PrefixSums(Kind::sum, function);
    case Intrinsic::exact_average: return PrefixSums(Kind::average, function);
    default: return std::nullopt;
  }
}

bool PrefixSums::load(const WindowPosition& at, std::size_t column, bool has_filter) {
  totals_.reserve(at.partition_size + 1);
  totals_.assign(1, {});
  scale_ = 0;
  for (std::int64_t position = 0; position < at.partition_size; ++position) {
    check_interrupts();
    const Datum* row = at.row(position) + column;
    Total& total = totals_.emplace_back(Total(totals_.back()));
    if ((has_argument_ && row[0].is_null()) || (has_filter && !row[has_argument_ ? 1 : 0].is_true())) continue;
    if (reads_numerics_) {
      const Numeric value = Numeric::from(row[0]);
      if (!value.is_small() || (total.count > 0 && value.scale() != scale_)) return false;
      scale_ = value.scale();
    }
    ++total.count;
    if (kind_ != Kind::count) total.sum += reads_numerics_ ? Numeric::from(row[0]).coefficient() : row[0].integer();
  }
  return true;
}

Datum PrefixSums::result(const WindowPosition& at, Arena& arena) const {
  Total total;
  for (const RowRange& piece : at.frame) {
    total.sum += totals_[piece.end].sum - totals_[piece.begin].sum;
    total.count += totals_[piece.end].count - totals_[piece.begin].count;
  }
  if (kind_ == Kind::count) return Datum::of_integer(total.count);
  if (total.count == 0) return Datum::null();
  if (gives_integer_) return Datum::of_integer(static_cast<std::int64_t>(total.sum));
  const Numeric sum = numeric::of_integer(arena, total.sum, scale_);
  return (kind_ == Kind::sum ? sum : numeric::divide(arena, sum, Numeric::small(total.count))).to_datum();
}

}  // namespace pgwisp::exec
