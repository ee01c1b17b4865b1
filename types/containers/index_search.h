#pragma once

#include "types/index_support.h"

namespace pgwisp {

/// An array's tokens are the hashes of its elements.
extern const SearchSupport array_index_search;
/// A range's box lies between its bounds.
extern const SearchSupport range_index_search;

}  // namespace pgwisp
