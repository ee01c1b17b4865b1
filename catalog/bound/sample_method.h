#pragma once

#include "catalog/bound/query.h"

namespace pgwisp::bound {

/// `tsm_handler`. A built-in with this result is a TABLESAMPLE method of an extension, with a count as its argument.
/// Though it declares one `internal` parameter, it is called with a row's ctid and tableoid, the count and a seed, and
/// says whether the row is in the sample.
inline constexpr Oid sample_method_result = 3310;

/// For such a method, `Sample::percentage` is a call of it on the count. Null for SYSTEM and BERNOULLI.
inline const Call* sample_method(const Sample& sample) {
  return sample.percentage->type.oid == sample_method_result ? sample.percentage->as<Call>() : nullptr;
}

}  // namespace pgwisp::bound
