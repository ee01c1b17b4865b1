#pragma once

#include <string_view>
#include <vector>

#include "catalog/kinds/dependencies.h"

namespace pgwisp {

/// What COMMENT has said of something. The text is the catalog's.
struct Description {
  catalog::Address address;
  std::string_view text;
};

/// Those of the object, of its columns and of its parts.
std::vector<Description> descriptions_of(const catalog::Object& object);

}  // namespace pgwisp
