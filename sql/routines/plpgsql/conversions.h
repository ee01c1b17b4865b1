#pragma once

#include <map>
#include <tuple>

#include "catalog/bound/expression.h"

namespace pgwisp {
class RoutineContext;
class StatementContext;
}  // namespace pgwisp

namespace pgwisp::plpgsql {

/// The value as one of the type: by an assignment cast, or through its text where there is none.
bound::ExprPtr converted(const bound::ExprPtr& value, const bound::ValueType& type, StatementContext& context);

/// The same for values whose types are known only when they come.
class Conversions {
 public:
  explicit Conversions(RoutineContext& session) : session_(session) {}

  /// The result is `value` itself, or lies in `scratch`.
  Datum convert(Datum value, const bound::ValueType& from, const bound::ValueType& to, Arena& scratch) {
    if (from.oid == to.oid && (to.typmod < 0 || from.typmod == to.typmod)) return value;
    return convert_by_plan(value, from, to, scratch);
  }

 private:
  struct Planned;

  Datum convert_by_plan(Datum value, const bound::ValueType& from, const bound::ValueType& to, Arena& scratch);

  RoutineContext& session_;
  std::uint64_t catalog_version_ = 0;
  std::map<std::tuple<Oid, Oid, std::int32_t>, std::shared_ptr<Planned>> planned_;
};

}  // namespace pgwisp::plpgsql
