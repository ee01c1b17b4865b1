#pragma once

#include "sql/eval/key_order.h"
#include "sql/eval/run.h"
#include "sql/plan/query_plan.h"

/// The words of the two layers beneath that operators use throughout.
namespace pgwisp::exec {

using eval::assert_set;
using eval::Code;
using eval::compare_keys;
using eval::Computed;
using eval::describe_function;
using eval::equal_keys;
using eval::equality_keys;
using eval::has_null;
using eval::have_one_order;
using eval::KeyOrder;
using eval::KeyOrders;
using eval::lasting_scratch;
using eval::no_value;
using eval::Operation;
using eval::PlannedCall;
using eval::PlannedCallSite;
using eval::Program;
using eval::RowCounter;
using eval::RowCounters;
using eval::Run;
using eval::Scratch;
using eval::Slot;
using eval::SlotList;
using eval::sort_and_merge;
using plan::Columns;
using plan::GroupCall;
using plan::Grouping;
using plan::IndexSearch;
using plan::JoinKeys;
using plan::JoinType;
using plan::LimitClause;
using plan::LockedTable;
using plan::Modification;
using plan::OptionalMatch;
using plan::SetItem;
using plan::TableRegisters;

}  // namespace pgwisp::exec
