#pragma once

#include <boost/unordered/unordered_flat_map.hpp>

#include "catalog/store_set.h"
#include "runtime/latch.h"
#include "sql/exec/partitions/partition_keys.h"
#include "sql/exec/triggers/trigger_plan.h"
#include "sql/exec/write/write_plan.h"

namespace pgwisp {

namespace catalog {
class Catalog;
}

struct RelationWritePlan {
  /// For the relation itself, or for a table under it.
  struct Member {
    const catalog::Relation* table = nullptr;
    /// Where it has the relation's columns: see `catalog::column_places`.
    std::vector<int> places;
    /// Null unless it has a store.
    std::shared_ptr<const WritePlan> writes;
    /// Null if none apply. Only the row triggers of a descendant fire.
    std::shared_ptr<const TriggerPlan> triggers;
    /// What an update needs, if the statement may make any.
    std::optional<storage::RowLockMode> update_lock;
    /// Over its own rows.
    PartitionCheckPlan bounds;
    /// Of a partitioned table, over the relation's rows.
    std::optional<PartitionKeyPlan> key;
    /// Of a descendant: what it points into, and the version of the catalog that it is right for.
    std::shared_ptr<const catalog::Catalog> catalog;
    std::uint64_t version = 0;
  };

  /// The plan for a table under the relation, which must be locked, as it is now. It is made on first use, since there
  /// may be thousands.
  std::shared_ptr<const Member> descendant(Oid table, StatementContext& context) const;

  catalog::StoreSet stores;
  std::vector<catalog::TriggerEvent> events;
  std::vector<int> assigned_columns;
  Member own;

 private:
  mutable Latch<LatchRank::leaf> latch_;
  mutable boost::unordered_flat_map<Oid, std::shared_ptr<const Member>> descendants_ PGWISP_GUARDED_BY(latch_);
};

}  // namespace pgwisp
