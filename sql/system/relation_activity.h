#pragma once

#include "catalog/objects/relation.h"

namespace pgwisp {

class SystemRows;

/// The columns that count, of a row of `pg_stat_all_tables` and of `pg_stat_all_indexes`.
void set_table_counts(SystemRows& rows, const catalog::Relation& table);
void set_index_counts(SystemRows& rows, Oid index);
/// Those of `pg_stat_xact_all_tables`.
void set_transaction_counts(SystemRows& rows, const catalog::Relation& table);

}  // namespace pgwisp
