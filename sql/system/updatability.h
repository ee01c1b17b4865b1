#pragma once

#include "catalog/transaction.h"

/// Which writes a relation takes, whatever the user's privileges.
namespace pgwisp {

struct Writes {
  bool insert = false;
  bool update = false;
  bool remove = false;

  /// What the SQL standard calls updatable.
  bool can_change_rows() const { return update && remove; }
};

/// Those for which a view has an INSTEAD OF trigger.
Writes writes_by_triggers(const catalog::Relation& view);
/// Those that reach a table or an INSTEAD rule through any views, or with `counts_triggers` such a trigger. An insert
/// or an update must be able to set the given column, or with 0 any.
Writes possible_writes(const catalog::Transaction& catalog, const catalog::Relation& relation,
                       bool counts_triggers = false, int column = 0);

}  // namespace pgwisp
