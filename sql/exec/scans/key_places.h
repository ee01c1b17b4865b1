#pragma once

#include "sql/exec/vocabulary.h"

namespace pgwisp::exec {

/// Where a value falls among the keys of an index.
struct KeyPlace {
  Datum key;
  /// Negative if it is just below that key, and positive if just above.
  int side = 0;
};

/// Makes keys of the values that an index is searched for, as `IndexSearch::Conversion` says.
struct KeyConverter {
  /// The value is not NULL. Where its place is in doubt, it errs upwards if `is_upper`, and else downwards.
  KeyPlace place_of(Datum value, bool is_upper, const CallContext& context, Arena& arena) const;
  bool converts() const { return conversion != IndexSearch::Conversion::none; }

  IndexSearch::Conversion conversion = IndexSearch::Conversion::none;
  /// Neither is a domain.
  Oid key_type = oid::none;
  Oid value_type = oid::none;
};

}  // namespace pgwisp::exec
