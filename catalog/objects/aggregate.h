#pragma once

#include <optional>
#include <string>

#include "types/oid.h"

namespace pgwisp::catalog {

/// One way of computing a user's aggregate.
struct AggregateSteps {
  Oid transition = oid::none;
  /// Takes a row out of the state again.
  Oid inverse = oid::none;
  Oid final_function = oid::none;
  /// The final function takes a NULL for each aggregated argument.
  bool final_extra = false;
  /// As `pg_aggregate.aggfinalmodify`.
  char final_modify = 'r';
  Oid state_type = oid::none;
  std::int32_t state_size = 0;
  /// Input text; absent for NULL.
  std::optional<std::string> initial_state;
};

struct AggregateDefinition {
  AggregateSteps plain;
  /// For window frames whose start moves. It may have no functions.
  AggregateSteps moving;

  // These are only recorded.
  Oid combine = oid::none;
  Oid serialize = oid::none;
  Oid deserialize = oid::none;
  Oid sort_operator = oid::none;
};

}  // namespace pgwisp::catalog
