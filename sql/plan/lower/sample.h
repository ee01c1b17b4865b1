#pragma once

#include "catalog/bound/query.h"
#include "sql/plan/nodes/table_registers.h"

namespace pgwisp::plan {

/// The arguments of the sampling function after the row, still to be lowered.
bound::ExprList sample_arguments(const bound::Sample& sample);
/// The test of one row, from lowered operands.
bound::ExprPtr sample_condition(const bound::Sample& sample, const TableRegisters& table,
                                const bound::ExprList& arguments);

}  // namespace pgwisp::plan
