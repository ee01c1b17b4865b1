#pragma once

#include "sql/exec/vocabulary.h"

namespace pgwisp {
class StatementContext;
}

namespace pgwisp::exec {

/// Has each `count` of a NOT NULL column count its table's row ids, which a scan knows without fetching the row.
Grouping counting_row_ids(Grouping grouping, const plan::Node& input, StatementContext& context);

}  // namespace pgwisp::exec
