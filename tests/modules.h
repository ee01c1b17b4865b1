#pragma once

#include "server/modules.h"

namespace pgwisp {

/// A program that includes this has the server's built-ins.
inline const bool has_modules = [] {
  registry::install(all_modules());
  return true;
}();

}  // namespace pgwisp
