#include "sql/system/descriptions.h"

#include "catalog/built_in/amendments.h"
#include "catalog/objects/user_type.h"

namespace pgwisp {

std::vector<Description> descriptions_of(const catalog::Object& object) {
  std::vector<Description> found;
  const auto add = [&](catalog::Address address, std::string_view text) {
    if (!text.empty()) found.push_back({address, text});
  };
  const auto add_constraints = [&](const std::vector<catalog::Constraint>& constraints) {
    for (const auto& constraint : constraints)
      add({catalog::ObjectClass::constraint, constraint.oid}, constraint.comment);
  };
  const auto* amendment = object.as<catalog::Amendment>();
  add(amendment != nullptr ? subject_of(*amendment) : catalog::address_of(object), object.comment);
  if (const auto* relation = object.as<catalog::Relation>()) {
    for (int number = 1; number <= relation->column_count(); ++number) {
      const catalog::Column& column = relation->column(number);
      if (!column.dropped) add({catalog::ObjectClass::relation, object.oid, number}, column.comment);
    }
    add_constraints(relation->constraints);
    for (const catalog::Trigger& trigger : relation->triggers)
      add({catalog::ObjectClass::trigger, trigger.oid}, trigger.comment);
  } else if (const auto* type = object.as<catalog::UserType>()) {
    add_constraints(type->constraints);
  }
  return found;
}

}  // namespace pgwisp
