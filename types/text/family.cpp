#include <array>

#include "types/builtin.h"

namespace pgwisp {

extern const Module bit_function_module;
extern const Module bit_string_module;
extern const Module bytea_module;
extern const Module character_module;
extern const Module digest_module;
extern const Module formatting_module;
extern const Module internal_char_module;
extern const Module keyword_module;
extern const Module like_module;
extern const Module regex_module;
extern const Module similar_module;
extern const Module splitting_module;
extern const Module string_function_module;
extern const Module string_type_module;

Family text_family() {
  static constexpr std::array modules{
      &bit_function_module, &bit_string_module,    &bytea_module,           &character_module,  &digest_module,
      &formatting_module,   &internal_char_module, &keyword_module,         &like_module,       &regex_module,
      &similar_module,      &splitting_module,     &string_function_module, &string_type_module};
  return modules;
}

}  // namespace pgwisp
