#pragma once

#include "sql/commands/command.h"

namespace pgwisp::ddl {

/// Makes a materialized view's rows those of another store, by ordinary deletes and inserts of the rows that
/// differ, so that readers need not wait.
void apply_row_difference(Command& command, const Relation& view, catalog::StoreId wanted);

}  // namespace pgwisp::ddl
