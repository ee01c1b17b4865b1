#include <array>

#include "types/builtin.h"

namespace pgwisp {

extern const Module array_function_module;
extern const Module array_order_module;
extern const Module array_search_module;
extern const Module array_type_module;
extern const Module enum_module;
extern const Module multirange_function_module;
extern const Module multirange_type_module;
extern const Module pseudo_type_module;
extern const Module range_function_module;
extern const Module range_type_module;
extern const Module record_module;

Family container_family() {
  static constexpr std::array modules{&array_function_module, &array_search_module,        &array_type_module,
                                      &enum_module,           &multirange_function_module, &multirange_type_module,
                                      &pseudo_type_module,    &range_function_module,      &range_type_module,
                                      &record_module,         &array_order_module};
  return modules;
}

}  // namespace pgwisp
