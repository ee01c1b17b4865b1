#pragma once

#include <cstdint>

#include "sql/commands/copy/options.h"

/// The two halves of `execute_copy`.
namespace pgwisp {

std::uint64_t copy_from_client(const syntax::CopyStatement& statement, StatementContext& context);
std::uint64_t copy_to_client(const syntax::CopyStatement& statement, StatementContext& context);

/// Finds and locks the statement's table.
const catalog::Relation& open_copied_table(const syntax::CopyStatement& statement, StatementContext& context);

}  // namespace pgwisp
