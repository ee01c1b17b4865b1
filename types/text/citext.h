#pragma once

#include "types/oid.h"

namespace pgwisp {

// In PostgreSQL these differ from one installation to the next, but are always among the users' OIDs.
inline constexpr Oid citext_oid = oid::first_user_object + 1;
inline constexpr Oid citext_array_oid = oid::first_user_object + 2;

}  // namespace pgwisp
