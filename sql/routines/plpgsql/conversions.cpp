#include "sql/routines/plpgsql/conversions.h"

#include "sql/bind/binder.h"
#include "sql/routines/plpgsql/evaluator.h"

namespace pgwisp::plpgsql {

bound::ExprPtr converted(const bound::ExprPtr& value, const bound::ValueType& type, StatementContext& context) {
  // The fields of such a value are not known yet, and a cast would need them.
  const bool is_opaque = (value->type.oid == oid::record && !value->is<bound::RowConstructor>()) ||
                         value->type.oid == oid::record_array || value->type.oid == oid::unknown;
  if (!is_opaque || type.oid == value->type.oid) {
    if (bound::ExprPtr cast = coerce(value, type, CastContext::assignment, context)) return cast;
  }
  const Type& target = context.type(type.oid);
  const bound::ExprPtr read =
      bound::make_expr(bound::Cast{bound::Cast::through_text}, {type.oid, -1, target.collation}, {value});
  return coerce(read, type, CastContext::assignment, context);
}

struct Conversions::Planned : Evaluator {
  using Evaluator::Evaluator;
};

Datum Conversions::convert_by_plan(Datum value, const bound::ValueType& from, const bound::ValueType& to,
                                   Arena& scratch) {
  if (std::exchange(catalog_version_, session_.catalog().version()) != session_.catalog().version()) planned_.clear();
  const std::tuple key(from.oid, to.oid, to.typmod);
  const auto found = planned_.find(key);
  // A domain's check can come back here, and empty the map.
  std::shared_ptr<Planned> plan = found != planned_.end() ? found->second : nullptr;
  if (plan == nullptr) {
    const bound::ExprPtr input =
        bound::make_expr(bound::Parameter{0}, {from.oid, -1, session_.type(from.oid).collation});
    planned_[key] = plan = std::make_shared<Planned>(bound::ExprList{converted(input, to, session_)}, session_);
  }
  if (session_.type(to.oid).kind == TypeKind::domain) value = value.copy(scratch);
  Arena own;
  return plan->evaluate({&value, 1}, own, session_)[0].copy(scratch);
}

}  // namespace pgwisp::plpgsql
