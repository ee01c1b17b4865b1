#pragma once

#include "base/sql_error.h"

namespace pgwisp {

namespace catalog {
class Database;
}
class Instance;

/// Has the fork's transactions give way, and then puts back what it was made with. The caller has none open.
void reset_fork(catalog::Database& fork, Instance& instance);

/// The 40001 error of a transaction that has given way.
SqlError lost_to_reset();

}  // namespace pgwisp
