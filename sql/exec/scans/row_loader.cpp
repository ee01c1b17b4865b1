#include "sql/exec/scans/row_loader.h"

#include <algorithm>

#include "catalog/built_in/virtual_table.h"
#include "catalog/transaction.h"
#include "sql/context/statement_context.h"
#include "sql/exec/scans/whole_rows.h"
#include "storage/table.h"

namespace pgwisp::exec {

namespace {

/// For a row that went to a store which its partition has got since the plan was made.
Oid partition_with(const storage::Row& row, Oid table, const catalog::Transaction& catalog) {
  const auto latest = [&](Oid oid) { return &catalog.relation(oid); };
  return catalog::StoreSet(*latest(table), catalog::Reach::routed, latest).member_of(row).relation->oid;
}

}  // namespace

RowLoader::RowLoader(const TableRegisters& table, Compiler& compiler)
    : table_(table), has_extras_(std::ranges::any_of(table.stores.members(), &catalog::StoreSet::Member::places)) {
  for (Slot slot = table.first; slot < table.end(); ++slot) {
    if (!compiler.is_used(slot)) continue;
    compiler.define(slot);
    if (slot < table.row_id()) {
      columns_.push_back(slot - table.first);
      needed_width_ = columns_.back() + 1;
    } else {
      has_extras_ = true;
      has_system_columns_ = slot > table.stored_row();
    }
  }
}

void RowLoader::load_with_extras(Run& run, const storage::Row& row) const {
  const catalog::StoreSet::Member& member = table_.stores.member_of(row);
  for (const int column : columns_) run[table_.first + column] = column_value(member, row, column);
  run[table_.row_id()] = Datum::of_words(static_cast<std::int64_t>(row.id), row.store);
  run[table_.stored_row()] = Datum::of_words(reinterpret_cast<std::intptr_t>(row.values), row.width);
  if (has_system_columns_) load_system_columns(run, row);
}

void RowLoader::load_system_columns(Run& run, const storage::Row& row) const {
  namespace number = bound::column_number;
  const catalog::Relation& relation = *table_.stores.member_of(row).relation;
  // Row security sees a row before it has a place.
  constexpr std::int64_t no_place = std::int64_t{0xFFFFFFFF} << 16;
  const bool is_unplaced = row.store != storage::no_store && row.id == storage::no_row;
  const bool is_stored = row.store != storage::no_store && !is_unplaced;
  storage::RowHistory history =
      is_stored ? run.context().catalog().table_store(row.store).history(row.id) : storage::RowHistory{.xmin = 1};
  if (row && relation.virtual_table != nullptr)
    history.xmin = relation.virtual_table->changed_in(run.context().catalog(), row.values);
  run[table_.column(number::ctid)] = Datum::of_integer(is_unplaced ? no_place : storage::tid_of(row.id));
  run[table_.column(number::xmin)] = Datum::of_integer(history.xmin);
  run[table_.column(number::xmax)] = Datum::of_integer(history.xmax);
  run[table_.column(number::cmin)] = run[table_.column(number::cmax)] = Datum::of_integer(history.command);
  const bool is_unplanned = row.store != storage::no_store && relation.is_partitioned();
  run[table_.column(number::tableoid)] =
      Datum::of_integer(is_unplanned ? partition_with(row, relation.oid, run.context().catalog()) : relation.oid);
}

storage::Row RowLoader::row_in(const Run& run, const TableRegisters& table) {
  const Datum stored = run[table.stored_row()];
  if (stored.is_null()) return {};
  const Datum id = run[table.row_id()];
  return {static_cast<storage::RowId>(id.integer()), reinterpret_cast<const Datum*>(stored.integer()),
          static_cast<std::uint16_t>(stored.second_word()), id.second_word()};
}

void RowLoader::use_row(const TableRegisters& table, Compiler& compiler) {
  compiler.use(table.row_id());
  compiler.use(table.stored_row());
}

}  // namespace pgwisp::exec
