#include "types/builtin.h"

namespace pgwisp {

extern const Module extract_module;
extern const Module interval_arithmetic_module;
extern const Module interval_type_module;
extern const Module moment_arithmetic_module;
extern const Module moment_types_module;
extern const Module time_constructors_module;
extern const Module time_conversions_module;
extern const Module time_from_char_module;
extern const Module time_to_char_module;
extern const Module truncation_module;

Family time_family() {
  static constexpr const Module* modules[] = {
      &extract_module,      &interval_arithmetic_module, &interval_type_module,    &moment_arithmetic_module,
      &moment_types_module, &time_constructors_module,   &time_conversions_module, &time_from_char_module,
      &time_to_char_module, &truncation_module,
  };
  return modules;
}

}  // namespace pgwisp
