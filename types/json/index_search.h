#pragma once

#include "types/index_support.h"

/// A document has a token for each scalar in it: the hash of the keys that lead to it, and of its value. Arrays on the
/// way count for nothing, as they do in containment and in a lax path.
namespace pgwisp {

extern const SearchSupport jsonb_path_search;
/// It also has a token for each key that `?` finds.
extern const SearchSupport jsonb_key_and_path_search;

}  // namespace pgwisp
