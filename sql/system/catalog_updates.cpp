#include "sql/system/catalog_updates.h"

#include "base/sql_error.h"

namespace pgwisp {
namespace {

struct UpdatedRow {
  Datum operator[](std::string_view column) const {
    const Datum value = values[table.find_column(column) - 1];
    if (!value.is_null()) return value;
    throw SqlError(SqlState::not_null_violation,
                   "null value in column \"{}\" of relation \"{}\" violates not-null constraint", column, table.name);
  }
  Oid oid() const { return static_cast<Oid>(values.front().integer()); }

  const catalog::Relation& table;
  std::span<const Datum> values;
};

void update_database(catalog::Transaction& catalog, const UpdatedRow& row) {
  const auto database = catalog.edit<catalog::DatabaseDefinition>(row.oid());
  database->is_template = row["datistemplate"].is_true();
  database->allow_connections = row["datallowconn"].is_true();
  database->connection_limit = static_cast<int>(row["datconnlimit"].integer());
  catalog.put(database);
}

template <class Holder>
void set_validated(catalog::Transaction& catalog, Oid holder, Oid constraint, bool is_validated) {
  const auto changed = catalog.edit<Holder>(holder);
  for (catalog::Constraint& one : changed->constraints) {
    if (one.oid == constraint) one.validated = is_validated;
  }
  catalog.put(changed);
}

void update_constraint(catalog::Transaction& catalog, const UpdatedRow& row) {
  const bool is_validated = row["convalidated"].is_true();
  const catalog::Object* holder = catalog.objects().find_holder(row.oid());
  if (holder == nullptr) throw not_supported("changing this row of pg_constraint");
  if (holder->as<catalog::UserType>() != nullptr)
    return set_validated<catalog::UserType>(catalog, holder->oid, row.oid(), is_validated);
  set_validated<catalog::Relation>(catalog, holder->oid, row.oid(), is_validated);
}

struct CatalogUpdate {
  std::string_view table;
  std::array<std::string_view, 3> columns;
  void (*apply)(catalog::Transaction& catalog, const UpdatedRow& row);
};

constexpr CatalogUpdate catalog_updates[] = {
    {"pg_database", {"datistemplate", "datallowconn", "datconnlimit"}, update_database},
    {"pg_constraint", {"convalidated"}, update_constraint},
};

}  // namespace

std::vector<int> updatable_catalog_columns(const catalog::Relation& table) {
  std::vector<int> numbers;
  for (const CatalogUpdate& update : catalog_updates) {
    for (const std::string_view column : update.columns) {
      if (update.table == table.name && !column.empty()) numbers.push_back(table.find_column(column));
    }
  }
  return numbers;
}

void update_catalog_row(catalog::Transaction& catalog, const catalog::Relation& table, std::span<const Datum> row) {
  for (const CatalogUpdate& update : catalog_updates) {
    if (update.table == table.name) update.apply(catalog, {table, row});
  }
}

}  // namespace pgwisp
