#pragma once

#include "types/builtin.h"

namespace pgwisp {

/// The built-ins that only the executor can run: window functions and ordered-set aggregates.
Family executor_family();

}  // namespace pgwisp
