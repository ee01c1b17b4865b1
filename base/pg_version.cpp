#include "base/pg_version.h"

#include <fmt/core.h>

namespace pgwisp {

std::string Versions::hint() const {
  if (pg_version() > until) {
    return fmt::format("PostgreSQL {0} is the last to have this. Start pgwisp with --pg-version {0} to use it.", until);
  }
  return fmt::format("This is new in PostgreSQL {0}. Start pgwisp with --pg-version {0} or later to use it.", since);
}

}  // namespace pgwisp
