#pragma once

#include <functional>

#include "sql/exec/plan.h"
#include "sql/exec/row_sink.h"

namespace pgwisp {

class RunContext;

/// For a built-in that is given the text of a query. The query reads with the calling statement's snapshot, and
/// raises 0A000 if it would write or lock rows, or is some other statement.
///
/// `open` is called before each statement of the text runs, and gives the sink for its rows.
void run_read_only(std::string_view text, RunContext& session,
                   const std::function<RowSink&(std::span<const ResultColumn>)>& open);
/// The columns that a cursor over the text would have. Raises 42P11 if there could be no such cursor.
std::vector<ResultColumn> describe_read_only(std::string_view text, RunContext& session);

}  // namespace pgwisp
