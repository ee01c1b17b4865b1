#pragma once

#include "types/builtin.h"

namespace pgwisp {

/// The built-ins that tell of sessions or act on them.
Family session_family();

}  // namespace pgwisp
