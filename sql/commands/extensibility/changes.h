#pragma once

#include "base/pg_version.h"

namespace pgwisp::changes {

/// ALTER OPERATOR can give an operator the commutator, the negator and the kinds of join that it lacks.
inline constexpr Versions later_operator_links = since(17);

}  // namespace pgwisp::changes
