#pragma once

#include "types/sql_value.h"

namespace pgwisp {

/// In cents.
using Money = IntegerOf<790, std::int64_t>;

}  // namespace pgwisp
