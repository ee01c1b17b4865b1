#include "types/builtin.h"

namespace pgwisp {

extern const Module accumulator_module;
extern const Module any_value_module;
extern const Module regression_module;
extern const Module support_function_module;

/// The functions that PostgreSQL builds its aggregates, operators and classes from, and that users name in theirs.
Family support_family() {
  static constexpr const Module* modules[] = {&accumulator_module, &any_value_module, &regression_module,
                                              &support_function_module};
  return modules;
}

}  // namespace pgwisp
