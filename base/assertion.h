#pragma once

namespace pgwisp {

/// Whether this build checks its invariants: all but a release do.
#ifdef NDEBUG
inline constexpr bool checks_invariants = false;
#else
inline constexpr bool checks_invariants = true;
#endif

/// Prints the invariant and its place on standard error, and aborts.
[[noreturn, gnu::cold]] void fail_assertion(const char* invariant, const char* file = __builtin_FILE(),
                                            int line = __builtin_LINE()) noexcept;

}  // namespace pgwisp

/// States what must hold whatever a client sends. A release compiles the condition but never evaluates it.
#define PGWISP_ASSERT(condition, invariant)                  \
  do {                                                       \
    if constexpr (::pgwisp::checks_invariants) {             \
      if (!(condition)) ::pgwisp::fail_assertion(invariant); \
    }                                                        \
  } while (false)
