#pragma once

#include "sql/commands/command.h"

namespace pgwisp::ddl {

/// Puts a new routine in the catalog, in the place of the one with its name and input types if it may replace that.
void store_routine(Command& command, const std::shared_ptr<catalog::Routine>& routine, bool or_replace);
/// As `pg_proc.proparallel`.
char parallel_safety(const syntax::Option& option);

}  // namespace pgwisp::ddl
