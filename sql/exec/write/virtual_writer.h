#pragma once

#include "sql/exec/write/table_writer.h"

namespace pgwisp {

namespace catalog {
class VirtualTable;
}
class Arena;
class StatementContext;

/// Hands the rows of an UPDATE to a virtual table. It lives in `arena`.
TableWriter& start_virtual_writer(const catalog::VirtualTable& table, StatementContext& context, Arena& arena);

}  // namespace pgwisp
