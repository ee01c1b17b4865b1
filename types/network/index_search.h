#pragma once

#include "types/index_support.h"

namespace pgwisp {

/// A network's box lies between its first and last address.
extern const SearchSupport network_index_search;

}  // namespace pgwisp
