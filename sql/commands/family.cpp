#include <array>

#include "types/builtin.h"

namespace pgwisp {

namespace ddl {
extern const Module sequence_module, object_function_module, event_function_module, foreign_function_module,
    large_object_module, extension_function_module, statistics_import_module;
}

/// The functions that share code with DDL.
Family command_family() {
  static constexpr std::array modules{&ddl::sequence_module,         &ddl::object_function_module,
                                      &ddl::event_function_module,   &ddl::foreign_function_module,
                                      &ddl::large_object_module,     &ddl::extension_function_module,
                                      &ddl::statistics_import_module};
  return modules;
}

}  // namespace pgwisp
