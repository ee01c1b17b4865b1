#pragma once

/// Annotations that Clang's `-Wthread-safety` checks, as the linter does. Other compilers see nothing.
#ifdef __clang__
#define PGWISP_THREAD_SAFETY(attribute) __attribute__((attribute))
#else
#define PGWISP_THREAD_SAFETY(attribute)
#endif

/// After a member: it is read under the latch, and written under it alone.
#define PGWISP_GUARDED_BY(latch) PGWISP_THREAD_SAFETY(guarded_by(latch))
/// After a function: its caller holds the latch.
#define PGWISP_REQUIRES(...) PGWISP_THREAD_SAFETY(requires_capability(__VA_ARGS__))
#define PGWISP_REQUIRES_SHARED(...) PGWISP_THREAD_SAFETY(requires_shared_capability(__VA_ARGS__))
/// After a function: it takes a latch and returns with it, or the other way round.
#define PGWISP_ACQUIRES(...) PGWISP_THREAD_SAFETY(acquire_capability(__VA_ARGS__))
#define PGWISP_ACQUIRES_SHARED(...) PGWISP_THREAD_SAFETY(acquire_shared_capability(__VA_ARGS__))
#define PGWISP_RELEASES(...) PGWISP_THREAD_SAFETY(release_capability(__VA_ARGS__))
#define PGWISP_RELEASES_SHARED(...) PGWISP_THREAD_SAFETY(release_shared_capability(__VA_ARGS__))
/// After a function whose safety the analysis cannot follow, as when it is handed a `Hold`, or reads what only its own
/// task changes.
#define PGWISP_UNCHECKED_LATCHING PGWISP_THREAD_SAFETY(no_thread_safety_analysis)
