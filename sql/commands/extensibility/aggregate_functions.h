#pragma once

#include "sql/commands/command.h"

namespace pgwisp::ddl {

struct AggregateFunction {
  const catalog::Routine& routine;
  /// As far as the inputs resolve it.
  Oid result;
};

/// The function that takes values of these types, which may be polymorphic, as they are. Raises 42883 if the name finds
/// none, and 42804 if it would need a conversion.
AggregateFunction find_aggregate_function(const Command& command, const catalog::QualifiedName& name,
                                          std::span<const Oid> inputs);

}  // namespace pgwisp::ddl
