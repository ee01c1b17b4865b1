#include "sql/session/domain_checks.h"

#include <algorithm>

#include "base/sql_error.h"
#include "catalog/transaction.h"
#include "sql/context/statement_context.h"
#include "sql/exec/row_function.h"
#include "types/input_faults.h"

namespace pgwisp {
namespace {

SqlError about_domain(SqlError error, const Type& domain, StatementContext& context) {
  error.fields().schema = context.catalog().schema_name(context.catalog().schema_of(domain));
  error.fields().data_type = domain.name;
  return error;
}

Datum evaluate_check(const RowFunction& check, Datum value, StatementContext& context, Arena& arena) {
  try {
    return RowEvaluator::start(check, context, arena).evaluate({&value, 1})[0];
  } catch (const SqlError& error) {
    throw CheckFailure(error);
  }
}

}  // namespace

struct DomainChecks::Constraints {
  bool not_null = false;
  /// In the order of testing: a base domain's first, and each domain's by name.
  std::vector<std::pair<std::string, std::shared_ptr<const RowFunction>>> checks;
};

std::shared_ptr<const DomainChecks::Constraints> DomainChecks::constraints_of(Oid domain, StatementContext& context) {
  catalog::Transaction& catalog = context.catalog();
  if (std::exchange(catalog_version_, catalog.version()) != catalog.version()) planned_.clear();
  if (const auto found = planned_.find(domain); found != planned_.end()) return found->second;

  auto constraints = std::make_shared<Constraints>();
  for (const Type* type = &context.type(domain); type->kind == TypeKind::domain; type = &context.type(type->element)) {
    const auto& definition = catalog.get<catalog::UserType>(type->oid);
    constraints->not_null = constraints->not_null || definition.not_null;
    std::vector<catalog::Constraint> own = definition.constraints;
    std::erase_if(own, [](const catalog::Constraint& constraint) { return constraint.check == nullptr; });
    std::ranges::sort(own, std::greater(), &catalog::Constraint::name);
    for (const catalog::Constraint& constraint : own) {
      constraints->checks.emplace_back(constraint.name, plan_row_function({&constraint.check, 1}, context));
    }
  }
  std::ranges::reverse(constraints->checks);
  return planned_[domain] = std::move(constraints);
}

void DomainChecks::check(const Type& domain, Datum value, StatementContext& context) {
  const std::shared_ptr<const Constraints> constraints = constraints_of(domain.oid, context);
  if (constraints->not_null && value.is_null()) {
    throw about_domain(
        {SqlState::not_null_violation, "domain {} does not allow null values", context.type_name(domain.oid, -1)},
        domain, context);
  }
  Arena arena;
  for (const auto& [name, function] : constraints->checks) {
    const Datum result = evaluate_check(*function, value, context, arena);
    if (result.is_null() || result.is_true()) continue;
    throw about_domain({SqlState::check_violation, "value for domain {} violates check constraint \"{}\"",
                        context.type_name(domain.oid, -1), name},
                       domain, context)
        .on_constraint(name);
  }
}

}  // namespace pgwisp
