#pragma once

#include <atomic>
#include <functional>

namespace pgwisp {

/// Runs a library's work of any length on a new thread, while this one serves its other fibers. A cancel or a timeout
/// sets the call's flag, and is raised once the call has returned. Otherwise the call's own exception, if any, is
/// rethrown here. The call must not use the session. Hold no latch.
void run_on_own_thread(const std::function<void(const std::atomic<bool>& must_stop)>& call);

}  // namespace pgwisp
