#include "types/numbers/number_errors.h"

#include "base/sql_error.h"

namespace pgwisp {

void raise_out_of_range(std::string_view type) {
  throw SqlError(SqlState::numeric_value_out_of_range, "{} out of range", type);
}

void raise_text_out_of_range(std::string_view type, std::string_view text) {
  throw SqlError(SqlState::numeric_value_out_of_range, "value \"{}\" is out of range for type {}", text, type);
}

void raise_invalid_text(std::string_view type, std::string_view text) {
  throw SqlError(SqlState::invalid_text_representation, "invalid input syntax for type {}: \"{}\"", type, text);
}

void raise_division_by_zero() { throw SqlError(SqlState::division_by_zero, "division by zero"); }

void raise_float_overflow() { throw SqlError(SqlState::numeric_value_out_of_range, "value out of range: overflow"); }

void raise_float_underflow() { throw SqlError(SqlState::numeric_value_out_of_range, "value out of range: underflow"); }

void raise_numeric_overflow() {
  throw SqlError(SqlState::numeric_value_out_of_range, "value overflows numeric format");
}

void raise_invalid_frame_offset() {
  throw SqlError(SqlState::invalid_preceding_or_following_size,
                 "invalid preceding or following size in window function");
}

void raise_zero_step() { throw SqlError(SqlState::invalid_parameter_value, "step size cannot equal zero"); }

void raise_root_of_negative() {
  throw SqlError(SqlState::invalid_argument_for_power_function, "cannot take square root of a negative number");
}

void raise_invalid_logarithm(bool of_zero) {
  throw SqlError(SqlState::invalid_argument_for_logarithm, "cannot take logarithm of {}",
                 of_zero ? "zero" : "a negative number");
}

void raise_zero_to_negative_power() {
  throw SqlError(SqlState::invalid_argument_for_power_function, "zero raised to a negative power is undefined");
}

void raise_complex_power() {
  throw SqlError(SqlState::invalid_argument_for_power_function,
                 "a negative number raised to a non-integer power yields a complex result");
}

}  // namespace pgwisp
