#pragma once

/// How to make the allocator take memory from the system, and give it back.
namespace pgwisp::server::allocator {

/// For a process that is about to grow large: threads that start later get huge pages from their first allocation on.
void expect_growth();

/// False under a sanitizer, whose own allocator cannot be asked.
bool can_release();
/// Only a heap's own thread can reuse or release its memory, whoever freed it. This leaves the calling thread's heap
/// to whichever thread needs it next, and starts an empty one.
void disown_heap();
/// Releases what is free in disowned heaps and in the allocator's caches. Not for the main thread, which would adopt
/// those heaps.
void release_free_memory();

}  // namespace pgwisp::server::allocator
