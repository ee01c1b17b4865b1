#pragma once

#include <cstdint>

namespace pgwisp {

namespace syntax {
struct CopyStatement;
}
class StatementContext;

/// Runs COPY to or from the client, all its protocol messages but CommandComplete included, and returns the number
/// of rows. It takes its own locks, and then its own snapshot.
std::uint64_t execute_copy(const syntax::CopyStatement& statement, StatementContext& context);

}  // namespace pgwisp
