#pragma once

#include "sql/plan/ordering.h"

/// `pgwisp.row_order`. Rows are disturbed only where their order is about to be seen, and only once, since a second
/// reversal would undo the first. Without the setting, each of these leaves its path as it is.
namespace pgwisp::plan {

/// The queries of drivers and tools, which read nothing but system tables, are spared.
inline bool disturbs_rows(const Planner& planner) {
  return planner.enabled.row_order != RowOrder::natural && !(planner.reads_system_tables && planner.relations.empty());
}

/// One place in a statement where rows may be disturbed. It is the same however often its block is planned.
struct DisturbanceSite {
  Slot block = 0;
  int stage = 0;
};

/// For a reader of rows that has no order of its own. Returns whether they have lost the order that they had.
bool disturb_rows(Path& path, DisturbanceSite site, Planner& planner);
/// For a stable sort, of whose keys the rows are in the order of `presorted` already. They keep that order.
void disturb_ties(Path& path, std::span<const bound::SortKey> presorted, DisturbanceSite site, Planner& planner);
/// `path` as the last reader of a block sees it.
Path seen(Path path, const Block& block, Planner& planner);

Flow flow_of(const NodePtr& node, const Planner& planner);
void note_flow(const Path& path, Flow flow, Planner& planner);

}  // namespace pgwisp::plan
