#pragma once

#include "sql/commands/command.h"
#include "sql/exec/write/table_rebuild.h"

/// Giving a table other rows. That is apart from showing a rewrite in `relfilenode`, since PostgreSQL does not rewrite
/// at quite the same times.
namespace pgwisp::ddl {

/// Swaps in other rows for a table, and builds its indexes again. The old rows' missing values go with them.
/// An invalid index becomes valid, unless it is unique and that is only assumed.
/// With `shows_rewrite`, it does what `show_rewrite` does in the same change of each description.
void replace_rows(Command& command, Oid table, catalog::StoreId rows, Uniqueness uniqueness = Uniqueness::checked,
                  bool shows_rewrite = false);

/// Gives the relation and its indexes another `relfilenode`.
void show_rewrite(Command& command, Oid relation);
/// Whether PostgreSQL would leave a table's file alone when it gives the column this value over the old row.
bool keeps_stored_values(const Command& command, const bound::Expr& value, int column);
/// Whether the stored values are also what pgwisp would store for it.
bool keeps_representation(const Command& command, const bound::Expr& value, int column);
/// Whether the type is a domain that has, or inherits, a check or NOT NULL.
bool is_constrained_domain(const Command& command, Oid type);

}  // namespace pgwisp::ddl
