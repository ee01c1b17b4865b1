#include "sql/plan/lower/sample.h"

#include "catalog/bound/sample_method.h"
#include "sql/eval/sampling.h"
#include "sql/plan/expression_facts.h"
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
  if (sample_method(sample) != nullptr) return {sample.percentage->args[0], random_seed()};
  return {bound::make_constant(Datum::of_bool(sample.by_page), {oid::boolean}), sample.percentage,
          sample.seed ? sample.seed : random_seed()};
}

bound::ExprPtr sample_condition(const bound::Sample& sample, const TableRegisters& table,
                                const bound::ExprList& arguments) {
  if (const bound::Call* method = sample_method(sample)) {
    return bound::make_expr(
        *method, {oid::boolean},
        {register_expr(table.column(bound::column_number::ctid), {oid::tid}),
         register_expr(table.column(bound::column_number::tableoid), {oid::oid}), arguments[0], arguments[1]});
  }
  bound::ExprList operands{register_expr(table.row_id(), {oid::int8})};
  operands.insert(operands.end(), arguments.begin(), arguments.end());
  return call_of(eval::sampling_function, oid::boolean, std::move(operands));
}

}  // namespace pgwisp::plan
