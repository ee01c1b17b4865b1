#include "sql/system/common_combinations.h"

#include <fmt/format.h>

#include "catalog/transaction.h"
#include "types/containers/array.h"

namespace pgwisp {

using catalog::JointStatistics;

std::string combinations_reference(const catalog::StatisticsObject& object, const JointStatistics& data) {
  return fmt::format("{{REFERENCE {} {}}}", object.oid, data.inherited);
}

std::span<const JointStatistics::Combination> find_combinations(std::string_view reference,
                                                                const catalog::Transaction& catalog) {
  for (const auto* object : catalog.objects().all<catalog::StatisticsObject>()) {
    for (const JointStatistics& data : object->data) {
      if (combinations_reference(*object, data) == reference) return data.common;
    }
  }
  return {};
}

Datum combination_values(const JointStatistics::Combination& combination, Arena& arena) {
  ArrayBuilder values;
  for (const auto& value : combination.values) values.add(value ? Datum::of_bytes(*value) : Datum::null());
  return values.finish(arena, ElementType::builtin(oid::text));
}

Datum combination_nulls(const JointStatistics::Combination& combination, Arena& arena) {
  ArrayBuilder nulls;
  for (const auto& value : combination.values) nulls.add(Datum::of_bool(!value));
  return nulls.finish(arena, ElementType::builtin(oid::boolean));
}

}  // namespace pgwisp
