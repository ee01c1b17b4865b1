#include "sql/exec/family.h"

#include <array>

namespace pgwisp {

namespace exec {
extern const Module window_function_module;
}

Family executor_family() {
  static constexpr std::array modules{&exec::window_function_module};
  return modules;
}

}  // namespace pgwisp
