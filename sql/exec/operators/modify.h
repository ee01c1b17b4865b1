#pragma once

#include <optional>

#include "catalog/bound/query.h"
#include "sql/exec/operators/operator.h"
#include "sql/exec/vocabulary.h"

namespace pgwisp::exec {

OperatorPtr make_modify(OperatorPtr input, Modification modification);
/// The same for a view, whose INSTEAD OF triggers take the rows.
OperatorPtr make_modify_view(OperatorPtr input, Modification modification);

OperatorPtr make_lock_rows(OperatorPtr input, std::vector<LockedTable> tables, std::vector<OptionalMatch> matches,
                           bound::ExprList recheck);

}  // namespace pgwisp::exec
