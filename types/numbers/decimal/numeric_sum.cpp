#include "types/numbers/decimal/numeric_sum.h"

#include "base/arena.h"

namespace pgwisp {

void NumericSum::add_uncommon(Numeric value) {
  if (!value.is_finite()) {
    special_ = !special_ || special_->sign() == value.sign() ? value : Numeric::nan();
  } else if (value.is_small() && value.scale() > scale_) {
    if (recent_ != 0) earlier_ = finite_total();
    recent_ = value.coefficient();
    scale_ = value.scale();
  } else if (const int gap = scale_ - value.scale();
             value.is_small() && gap + count_digits(std::abs(value.coefficient())) <= max_word_power) {
    recent_ += value.coefficient() * powers_of_ten[gap];
  } else {
    earlier_ = earlier_ + BigDecimal(value);
  }
}

void NumericSum::add_square(Numeric value) {
  std::int64_t square = 0;
  if (value.is_small() && 2 * value.scale() <= Numeric::max_scale &&
      !__builtin_mul_overflow(value.coefficient(), value.coefficient(), &square))
    return add(Numeric::small(square, 2 * value.scale()));
  const BigDecimal root(value);
  earlier_ = earlier_ + root * root;
}

Numeric NumericSum::total(Arena& arena) const {
  if (special_) return *special_;
  if (earlier_.sign() == 0 && earlier_.scale <= scale_) return numeric::of_integer(arena, recent_, scale_);
  return finite_total().to_numeric(arena);
}

}  // namespace pgwisp
