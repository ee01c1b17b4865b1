#include "types/builtin.h"

namespace pgwisp {

extern const Module boolean_module;
extern const Module byte_sizes_module;
extern const Module float_math_module;
extern const Module float_types_module;
extern const Module integer_arithmetic_module;
extern const Module integer_encodings_module;
extern const Module integer_types_module;
extern const Module log_position_module;
extern const Module money_module;
extern const Module null_counts_module;
extern const Module number_to_char_module;
extern const Module numeric_functions_module;
extern const Module numeric_powers_module;
extern const Module numeric_type_module;
extern const Module random_numbers_module;
extern const Module series_module;
extern const Module statistics_module;
extern const Module sums_module;
extern const Module system_identifiers_module;
extern const Module to_number_module;
extern const Module width_bucket_module;

Family number_family() {
  static constexpr const Module* modules[] = {
      &boolean_module,
      &byte_sizes_module,
      &float_math_module,
      &float_types_module,
      &integer_arithmetic_module,
      &integer_encodings_module,
      &integer_types_module,
      &log_position_module,
      &money_module,
      &null_counts_module,
      &number_to_char_module,
      &numeric_functions_module,
      &numeric_powers_module,
      &numeric_type_module,
      &random_numbers_module,
      &series_module,
      &statistics_module,
      &sums_module,
      &system_identifiers_module,
      &to_number_module,
      &width_bucket_module,
  };
  return modules;
}

}  // namespace pgwisp
