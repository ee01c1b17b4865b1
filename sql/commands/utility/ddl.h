#pragma once

#include "sql/commands/utility/utility.h"

namespace pgwisp::commands {

/// Runs a DDL statement and returns its tag. CREATE TABLE AS EXECUTE first gets its query from the session.
std::string run_ddl(const syntax::DdlStatement& statement, const UtilityCall& call);

}  // namespace pgwisp::commands
