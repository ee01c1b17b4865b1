#include "server/process/allocator.h"

#ifdef PGWISP_MIMALLOC
#include <mimalloc.h>

#include "runtime/huge_pages.h"
#endif

namespace pgwisp::server::allocator {

#ifdef PGWISP_MIMALLOC

// A thread's first segment is otherwise made writable in pieces that are too small for a huge page.
void expect_growth() {
  expect_large_heap();
  mi_option_set(mi_option_eager_commit_delay, 0);
}

bool can_release() { return true; }

// In mimalloc 2.0, `mi_collect` alone keeps the free pages of every segment that its thread still owns.
void disown_heap() {
#if MI_MALLOC_VERSION < 210
  // A segment may be adopted again at once, so its free pages must go now.
  mi_option_enable(mi_option_abandoned_page_decommit);
#endif
  mi_thread_done();
  mi_thread_init();
}

void release_free_memory() {
#if MI_MALLOC_VERSION < 210
  // With no delay it also waits for threads that are looking at a segment, before it unmaps that.
  const long delay = mi_option_get(mi_option_segment_decommit_delay);
  mi_option_set(mi_option_segment_decommit_delay, 0);
  mi_collect(true);
  mi_option_set(mi_option_segment_decommit_delay, delay);
#else
  mi_collect(true);
#endif
}

#else

void expect_growth() {}
bool can_release() { return false; }
void disown_heap() {}
void release_free_memory() {}

#endif

}  // namespace pgwisp::server::allocator
