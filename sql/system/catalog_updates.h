#pragma once

#include <span>

#include "catalog/transaction.h"
#include "sql/context/statement_context.h"

/// The writes to system tables that pgwisp takes, because test tools and migrations send them: the flags of databases,
/// constraints and indexes, and the labels of enums.
namespace pgwisp {

/// The numbers of the system table's columns that can be updated.
std::vector<int> updatable_catalog_columns(const catalog::Relation& table);
/// Changes the object that a row of such a table describes.
void update_catalog_row(StatementContext& context, const catalog::Relation& table, std::span<const Datum> row);

bool takes_catalog_deletes(const catalog::Relation& table);
void delete_catalog_row(StatementContext& context, const catalog::Relation& table, std::span<const Datum> row);

}  // namespace pgwisp
