#pragma once

namespace pgwisp {

/// Makes the tasks of the calling thread answer for what they allocate, and give way during long copies.
void host_memory_on_this_thread() noexcept;

/// Raises 53200 if the running task took the count of memory past the budget, and it is still there.
void check_overdraft();

}  // namespace pgwisp
