#pragma once

#include <span>

#include "types/datum.h"

namespace pgwisp {

class StatementContext;
namespace catalog {
struct Relation;
}

/// Raises 54000 if the B-tree entry for this key of the row would, once compressed, take more than the third of a page
/// that PostgreSQL allows. Indexes here have no such limit, but a test must not pass on what production refuses.
void require_entry_fit(StatementContext& context, const catalog::Relation& index, std::span<const Datum> key,
                       std::span<const Datum> row);

}  // namespace pgwisp
