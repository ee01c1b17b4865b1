#include <array>

#include "types/families.h"

namespace pgwisp {

extern const Module bytea_module;
extern const Module digest_module;
extern const Module formatting_module;
extern const Module internal_char_module;
extern const Module keyword_module;
extern const Module like_module;
extern const Module splitting_module;
extern const Module string_function_module;
extern const Module string_type_module;

Family text_family() {
  static constexpr std::array modules{&bytea_module,         &digest_module,          &formatting_module,
                                      &internal_char_module, &keyword_module,         &like_module,
                                      &splitting_module,     &string_function_module, &string_type_module};
  return modules;
}

}  // namespace pgwisp
