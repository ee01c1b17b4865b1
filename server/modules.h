#pragma once

#include "types/registry.h"

namespace pgwisp {

/// Every family of built-ins and every extension, for `registry::install`.
registry::Assembly all_modules();

}  // namespace pgwisp
