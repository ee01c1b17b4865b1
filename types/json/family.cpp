#include <array>

#include "types/builtin.h"

namespace pgwisp {

extern const Module json_types_module, json_extraction_module, json_containment_module, json_editing_module,
    to_json_module, from_json_module, json_path_module;
namespace sql_json {
extern const Module form_module;
}

Family json_family() {
  static constexpr std::array modules{&json_types_module,   &json_extraction_module, &json_containment_module,
                                      &json_editing_module, &to_json_module,         &from_json_module,
                                      &json_path_module,    &sql_json::form_module};
  return modules;
}

}  // namespace pgwisp
