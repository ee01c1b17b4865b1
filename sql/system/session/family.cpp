#include "types/builtin.h"

namespace pgwisp {

extern const Module administration_module;
extern const Module advisory_lock_module;
extern const Module session_control_module;
extern const Module session_information_module;
extern const Module session_snapshot_module;
extern const Module test_control_module;
extern const Module view_function_module;

Family session_family() {
  static constexpr const Module* modules[] = {
      &advisory_lock_module,  &session_control_module, &session_information_module, &session_snapshot_module,
      &administration_module, &view_function_module,   &test_control_module};
  return modules;
}

}  // namespace pgwisp
