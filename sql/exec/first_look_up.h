#pragma once

#include <span>

#include "storage/row.h"
#include "types/oid.h"

namespace pgwisp {

struct Plan;

/// An index in which a plan begins by looking up one of its parameters.
struct FirstLookUp {
  storage::StoreId index = storage::no_store;
  std::size_t parameter = 0;
};

/// None unless it is worth prefetching: the table is large, and the parameter is read quickly and with no effects.
FirstLookUp first_look_up_of(const Plan& plan, std::span<const Oid> parameter_types);

}  // namespace pgwisp
