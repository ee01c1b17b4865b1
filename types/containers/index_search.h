#pragma once

#include "types/index_support.h"

namespace pgwisp {

/// An array's tokens are the hashes of its elements.
extern const SearchSupport array_index_search;
/// The box of a range or a multirange lies between its outer bounds.
extern const SearchSupport range_index_search;
extern const SearchSupport multirange_index_search;

}  // namespace pgwisp
