#include "sql/system/descriptions.h"

#include "catalog/built_in/amendments.h"
#include "catalog/kinds/kind.h"
#include "catalog/objects/relation.h"

namespace pgwisp {

std::vector<Description> descriptions_of(const catalog::Object& object) {
  std::vector<Description> found;
  const auto add = [&](catalog::Address address, std::string_view text) {
    if (!text.empty()) found.push_back({address, text});
  };
  const auto* amendment = object.as<catalog::Amendment>();
  add(amendment != nullptr ? subject_of(*amendment) : catalog::address_of(object), object.comment);
  if (const auto* relation = object.as<catalog::Relation>()) {
    for (int number = 1; number <= relation->column_count(); ++number) {
      const catalog::Column& column = relation->column(number);
      if (!column.dropped) add({catalog::ObjectClass::relation, object.oid, number}, column.comment);
    }
  }
  for (const catalog::Part& part : catalog::parts_of(object)) add(part.address, part.comment);
  return found;
}

}  // namespace pgwisp
