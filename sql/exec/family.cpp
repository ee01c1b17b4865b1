#include <array>

#include "types/builtin.h"

namespace pgwisp {

namespace exec {
extern const Module window_function_module, ordered_set_module, trigger_module, vector_trigger_module;
}
namespace eval {
extern const Module sampling_module;
}

/// The built-ins that only the executor can run.
Family executor_family() {
  static constexpr std::array modules{&exec::window_function_module, &exec::ordered_set_module, &exec::trigger_module,
                                      &exec::vector_trigger_module, &eval::sampling_module};
  return modules;
}

}  // namespace pgwisp
