#pragma once

#include <vector>

#include "types/oid.h"

namespace pgwisp {

class StatementContext;

/// Records the statistics of some of a locked table's columns, or of all if none is given, and of its statistics
/// objects. It leaves the catalog alone where they are the same as before.
void analyze_table(StatementContext& context, Oid table, std::vector<int> columns);

}  // namespace pgwisp
