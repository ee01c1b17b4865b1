#pragma once

#include <string_view>

/// What `pgwisp_pause` and `pgwisp_fail` do to a client's statement. Call these only while traps are set.
namespace pgwisp {

class SessionState;
struct CompiledStatement;

/// Call before the statement takes its locks and its snapshot.
void pause_if_asked(std::string_view text, SessionState& session);
/// Call just before it runs.
void fail_if_asked(std::string_view text, const CompiledStatement& statement, SessionState& session);

}  // namespace pgwisp
