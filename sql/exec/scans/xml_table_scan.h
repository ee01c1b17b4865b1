#pragma once

#include "sql/exec/operators/operator.h"
#include "sql/exec/vocabulary.h"

namespace pgwisp::exec {

/// The rows of XMLTABLE; null if the item is anything else.
OperatorPtr try_xml_table_scan(const SetItem& item);

}  // namespace pgwisp::exec
