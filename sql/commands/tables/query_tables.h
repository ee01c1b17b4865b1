#pragma once

#include "sql/commands/command.h"

namespace pgwisp::ddl {

/// Writes the query's rows to a new store, which has no indexes yet, and counts them.
std::uint64_t fill(Command& command, catalog::StoreId store, const bound::Query& query, bool reads_latest = false);

}  // namespace pgwisp::ddl
