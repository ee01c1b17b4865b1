#include "sql/copy/copy.h"

#include "base/sql_error.h"

namespace pgwisp {

std::uint64_t execute_copy(const syntax::CopyStatement&, StatementContext&) { throw not_supported("COPY"); }

}  // namespace pgwisp
