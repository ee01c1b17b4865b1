#pragma once

namespace pgwisp {

class SessionState;

/// Gives a new session its identity and its settings: those of its database and role, then those of
/// `options`, then the other start-up parameters.
void apply_start_up_settings(SessionState& session);

}  // namespace pgwisp
