#pragma once

#include <cstddef>

namespace pgwisp {

/// Look-ups in much data mostly wait for page tables, so a large server asks for huge pages where its rows and nodes
/// grow; being advice, it does no harm to whatever else lies there. A query's large blocks get none: a huge page's
/// first touch can take milliseconds in a virtual machine, and a query may touch several in one time slice.
void grow_in_huge_pages(void* block, std::size_t size);
/// Lets that begin at once, in a server that is known to be about to grow large.
void expect_large_heap();

/// For the whole huge pages inside a block that is about to be filled, while no client waits.
void ask_for_huge_pages(void* block, std::size_t size);

}  // namespace pgwisp
