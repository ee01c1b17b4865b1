#pragma once

#include "types/builtin.h"

namespace pgwisp {

/// The types and functions that read the catalog. The first call also makes the system relations known to it.
Family system_family();

}  // namespace pgwisp
