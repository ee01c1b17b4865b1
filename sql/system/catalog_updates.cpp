#include "sql/system/catalog_updates.h"

#include "base/sql_error.h"
#include "sql/commands/tables/indexes.h"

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

void update_database(StatementContext& context, const UpdatedRow& row) {
  catalog::Transaction& catalog = context.catalog();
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

void update_constraint(StatementContext& context, const UpdatedRow& row) {
  catalog::Transaction& catalog = context.catalog();
  const bool is_validated = row["convalidated"].is_true();
  const catalog::Object* holder = catalog.objects().find_holder(row.oid());
  if (holder == nullptr) throw not_supported("changing this row of pg_constraint");
  if (holder->as<catalog::UserType>() != nullptr)
    return set_validated<catalog::UserType>(catalog, holder->oid, row.oid(), is_validated);
  set_validated<catalog::Relation>(catalog, holder->oid, row.oid(), is_validated);
}

/// An index goes on getting entries whatever its flags say, so no query misses a row.
void update_index(StatementContext& context, const UpdatedRow& row) {
  ddl::Command command(context);
  const auto* found = command.catalog.objects().find<catalog::Relation>(row.oid());
  if (found == nullptr) throw not_supported("changing this row of pg_index");
  const Oid table = found->index.table;
  if (!found->index.valid && found->store == 0) command.catalog.lock_relation(table, storage::LockMode::share);
  command.change<catalog::Relation>(row.oid(), [&](catalog::Relation& index) {
    const bool is_ready = row["indisready"].is_true();
    const bool is_valid = row["indisvalid"].is_true();
    if (!index.index.valid && index.store == 0 && (is_ready || is_valid)) {
      ddl::fill_index(command, command.catalog.relation(table), index, Uniqueness::assumed);
      index.index.has_been_suspended = true;
    }
    index.index.valid = is_valid;
    index.index.is_suspended = !is_ready;
    if (!is_ready) index.index.has_been_suspended = true;
  });
}

template <class Edit>
void change_labels(StatementContext& context, const UpdatedRow& row, const Edit& edit) {
  ddl::Command(context).change<catalog::UserType>(static_cast<Oid>(row["enumtypid"].integer()),
                                                  [&](catalog::UserType& type) { edit(type.labels); });
}

void rename_label(StatementContext& context, const UpdatedRow& row) {
  const std::string_view name = row["enumlabel"].bytes();
  change_labels(context, row, [&](std::vector<catalog::UserType::Label>& labels) {
    for (catalog::UserType::Label& label : labels) {
      if (label.oid == row.oid()) {
        label.name = name;
      } else if (label.name == name) {
        throw SqlError(SqlState::unique_violation,
                       "duplicate key value violates unique constraint \"pg_enum_typid_label_index\"");
      }
    }
  });
}

/// As in PostgreSQL, a stored value with that label can no longer be shown.
void delete_label(StatementContext& context, const UpdatedRow& row) {
  change_labels(context, row, [&](std::vector<catalog::UserType::Label>& labels) {
    std::erase_if(labels, [&](const catalog::UserType::Label& label) { return label.oid == row.oid(); });
  });
}

struct CatalogUpdate {
  std::string_view table;
  std::array<std::string_view, 3> columns;
  void (*apply)(StatementContext& context, const UpdatedRow& row);
  void (*remove)(StatementContext& context, const UpdatedRow& row) = nullptr;
};

constexpr CatalogUpdate catalog_updates[] = {
    {"pg_database", {"datistemplate", "datallowconn", "datconnlimit"}, update_database},
    {"pg_constraint", {"convalidated"}, update_constraint},
    {"pg_index", {"indisready", "indisvalid"}, update_index},
    {"pg_enum", {"enumlabel"}, rename_label, delete_label},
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

void update_catalog_row(StatementContext& context, const catalog::Relation& table, std::span<const Datum> row) {
  for (const CatalogUpdate& update : catalog_updates) {
    if (update.table == table.name) update.apply(context, {table, row});
  }
}

bool takes_catalog_deletes(const catalog::Relation& table) {
  return std::ranges::any_of(catalog_updates, [&](const CatalogUpdate& update) {
    return update.table == table.name && update.remove != nullptr;
  });
}

void delete_catalog_row(StatementContext& context, const catalog::Relation& table, std::span<const Datum> row) {
  std::ranges::find(catalog_updates, table.name, &CatalogUpdate::table)->remove(context, {table, row});
}

}  // namespace pgwisp
