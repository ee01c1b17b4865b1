#pragma once

#include "sql/exec/operators/operator.h"
#include "sql/exec/vocabulary.h"

namespace pgwisp::exec {

/// The rows of JSON_TABLE; null if the item is anything else.
OperatorPtr try_json_table_scan(const SetItem& item);

}  // namespace pgwisp::exec
