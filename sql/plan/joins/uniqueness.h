#pragma once

#include "sql/plan/planner.h"

namespace pgwisp::plan::joins {

/// The item inside the group that an outer or a semi-join makes of its side, if that is all there is to it; or else the
/// item itself.
const JoinItem& unwrapped(const JoinItem& item);

/// Whether no two of the table's rows that a statement sees have the same keys in this index, NULLs aside.
bool guarantees_uniqueness(const TableRegisters& table, const catalog::Relation& index);

/// Whether at most one row of the item satisfies the conjuncts, whatever the registers outside it hold.
bool matches_once(const JoinItem& item, const ExprList& conjuncts, const Planner& planner);

/// Removes the left joins that match once and whose columns nothing reads.
void remove_unused_joins(Block& block, const Planner& planner);

}  // namespace pgwisp::plan::joins
