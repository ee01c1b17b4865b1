#pragma once

#include "sql/commands/command.h"

namespace pgwisp::ddl {

/// The operator, or the shell, with exactly these operands; null if there is none.
const catalog::Operator* find_exact_operator(const Command& command, const catalog::QualifiedName& symbol, Oid left,
                                             Oid right);
/// The same, but raises 42883.
const catalog::Operator& exact_operator(const Command& command, const catalog::QualifiedName& symbol, Oid left,
                                        Oid right);

}  // namespace pgwisp::ddl
