#pragma once

#include <span>

#include "catalog/transaction.h"

/// The writes to system tables that pgwisp takes, because test tools send them: UPDATE of the flags in pg_database,
/// in place of ALTER DATABASE, and of `pg_constraint.convalidated`, to have a constraint validated again.
namespace pgwisp {

/// The numbers of the system table's columns that can be updated.
std::vector<int> updatable_catalog_columns(const catalog::Relation& table);
/// Changes the object that a row of such a table describes.
void update_catalog_row(catalog::Transaction& catalog, const catalog::Relation& table, std::span<const Datum> row);

}  // namespace pgwisp
