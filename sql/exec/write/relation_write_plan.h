#pragma once

#include <boost/unordered/unordered_flat_map.hpp>

#include "catalog/store_set.h"
#include "sql/exec/triggers/trigger_plan.h"
#include "sql/exec/write/write_plan.h"

namespace pgwisp {

struct RelationWritePlan {
  struct Member {
    std::shared_ptr<const WritePlan> writes;
    /// Null if none apply. Only the row triggers of a descendant fire.
    std::shared_ptr<const TriggerPlan> triggers;
    /// What an update needs, if the statement may make any.
    std::optional<storage::RowLockMode> update_lock;
  };

  catalog::StoreSet stores;
  /// Those of the relation itself; null if none apply.
  std::shared_ptr<const TriggerPlan> triggers;
  /// One for each of the set's.
  std::vector<Member> members;
  /// `Relation::routing`, and the members' places by the OIDs that it gives.
  std::shared_ptr<const RowFunction> routing;
  boost::unordered_flat_map<Oid, std::size_t> routes;
};

}  // namespace pgwisp
