#include "sql/plan/lower/sample.h"

#include "sql/eval/sampling.h"
#include "types/registry.h"

namespace pgwisp::plan {
namespace {

bound::ExprPtr call_of(std::string_view name, Oid result, bound::ExprList args) {
  return bound::make_expr(bound::Call{registry::functions_named(name).front().oid}, {result}, std::move(args));
}

/// `(SELECT random())`, which is drawn once for each run.
bound::ExprPtr random_seed() {
  const auto query = std::make_shared<bound::Query>();
  query->targets.push_back({"seed", call_of("random", oid::float8, {})});
  return bound::make_expr(bound::Subquery{bound::Subquery::scalar, query}, {oid::float8});
}

}  // namespace

bound::ExprList sample_arguments(const bound::Sample& sample) {
  return {bound::make_constant(Datum::of_bool(sample.by_page), {oid::boolean}), sample.percentage,
          sample.seed ? sample.seed : random_seed()};
}

bound::ExprPtr sample_condition(const bound::ExprPtr& row_id, const bound::ExprList& arguments) {
  bound::ExprList operands{row_id};
  operands.insert(operands.end(), arguments.begin(), arguments.end());
  return call_of(eval::sampling_function, oid::boolean, std::move(operands));
}

}  // namespace pgwisp::plan
