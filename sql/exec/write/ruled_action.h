#pragma once

#include "catalog/objects/relation.h"
#include "types/datum.h"

namespace pgwisp {

class StatementContext;
struct Plan;

/// The action of a foreign key whose table has rules for it: a DELETE or an UPDATE by that table's owner.
class RuledAction {
 public:
  /// Whether a rule is there for the action that follows a delete of a parent row, or else an update.
  static bool is_needed(const catalog::Relation& child, const catalog::Constraint& key, bool after_delete);

  RuledAction(const catalog::Relation& child, const catalog::Constraint& key, const catalog::Relation& parent,
              bool after_delete, StatementContext& context);

  /// For one parent row, with all its columns. After a delete there is no new one.
  void run(std::span<const Datum> old_row, std::span<const Datum> new_row) const;

 private:
  const catalog::Relation& child_;
  const catalog::Constraint& key_;
  const catalog::Relation& parent_;
  StatementContext& context_;
  /// Its parameters are the old key and then the new one.
  std::shared_ptr<const Plan> plan_;
};

}  // namespace pgwisp
