#pragma once

#include "catalog/objects/routine.h"

namespace pgwisp {

class StatementContext;

/// The types of one call: the routine's own, with the polymorphic ones resolved.
struct CallTypes {
  std::vector<Oid> inputs;
  Oid result = oid::none;
  /// The columns of a `record` result, if OUT parameters or the calling query give them. A column that may
  /// be of any type has none.
  std::vector<std::pair<std::string, bound::ValueType>> record_columns;
  /// That of the arguments, unless it is the default.
  Oid collation = oid::none;

  /// As declared.
  static CallTypes of(const catalog::Routine& routine, StatementContext& context);
  /// For arguments of these types.
  static CallTypes of(const catalog::Routine& routine, std::span<const Oid> arguments, Oid collation,
                      StatementContext& context);
  bool operator==(const CallTypes&) const = default;
};

bool is_polymorphic(Oid type);
/// With no modifier, and its default collation.
bound::ValueType plain_type(Oid type, StatementContext& context);

}  // namespace pgwisp
