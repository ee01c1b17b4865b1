#pragma once

#include "sql/exec/operators/operator.h"
#include "sql/exec/vocabulary.h"

namespace pgwisp::exec {

OperatorPtr make_table_scan(const TableRegisters& table, bound::ExprList conjuncts);
OperatorPtr make_index_scan(const TableRegisters& table, IndexSearch search, bound::ExprList conjuncts);
OperatorPtr make_search_scan(const plan::node::SearchScan& search);
OperatorPtr make_index_union(const TableRegisters& table, OperatorPtr searches, bound::ExprList conjuncts);
OperatorPtr make_position_scan(const TableRegisters& table, bound::ExprPtr position, bound::ExprList conjuncts);

OperatorPtr make_computed_scan(const TableRegisters& table, int key_column, bound::ExprPtr key);

}  // namespace pgwisp::exec
