#include <array>

#include "types/builtin.h"

namespace pgwisp {

namespace text_search {
extern const Module conversion_module, inspection_module, nested_query_module;
}

/// The functions of text search that need the catalog or the session.
Family configured_search_family() {
  static constexpr std::array modules{&text_search::conversion_module, &text_search::inspection_module,
                                      &text_search::nested_query_module};
  return modules;
}

}  // namespace pgwisp
