#pragma once

#include <string>

#include "catalog/objects/statistics.h"

namespace pgwisp {

namespace catalog {
class Transaction;
}

/// What a `pg_mcv_list` holds: not a list, but where the catalog keeps one.
std::string combinations_reference(const catalog::StatisticsObject& object, const catalog::JointStatistics& data);
/// Empty if they are gone.
std::span<const catalog::JointStatistics::Combination> find_combinations(std::string_view reference,
                                                                         const catalog::Transaction& catalog);

/// As a `text[]`, and which of them are NULL as a `bool[]`.
Datum combination_values(const catalog::JointStatistics::Combination& combination, Arena& arena);
Datum combination_nulls(const catalog::JointStatistics::Combination& combination, Arena& arena);

}  // namespace pgwisp
