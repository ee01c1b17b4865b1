#pragma once

#include "types/index_support.h"

/// Lets the indexes that are not ordered take any type that has an order, and search it by its comparisons.
namespace pgwisp {

/// Only equality narrows a search.
extern const SearchSupport scalar_token_search;
/// It has no other operator than equality.
extern const SearchSupport scalar_equality_search;
/// The second has `<>` too.
extern const SearchSupport scalar_box_search;
extern const SearchSupport scalar_box_search_with_inequality;

/// A finite number that is never smaller for a greater value, and is the same for equal ones.
double coordinate_of(Datum value, KeyType type);

}  // namespace pgwisp
