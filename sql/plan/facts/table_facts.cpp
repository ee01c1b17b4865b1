#include "sql/plan/facts/table_facts.h"

#include <algorithm>

#include "catalog/transaction.h"
#include "catalog/user_classes.h"
#include "runtime/interrupts.h"
#include "sql/context/statement_context.h"
#include "storage/database.h"
#include "storage/snapshot.h"
#include "storage/statistics/sampler.h"
#include "storage/transaction.h"

namespace pgwisp::plan {
namespace {

/// Each planning draws its own sample of a table with several stores.
constexpr std::size_t largest_family_sample = 2048;

std::vector<Oid> column_types(const catalog::Relation& relation) {
  std::vector<Oid> types(relation.columns.size());
  std::ranges::transform(relation.columns, types.begin(),
                         [](const catalog::Column& column) { return column.type.oid; });
  return types;
}

/// A fork, or a transaction that was rolled back, may have added another column in the same place.
bool fits(const storage::Sample& sample, const catalog::Relation& relation) {
  if (sample.types().size() < relation.columns.size()) return false;
  for (std::size_t position = 0; position < relation.columns.size(); ++position) {
    const catalog::Column& column = relation.columns[position];
    if (!column.dropped && column.type.oid != sample.types()[position]) return false;
  }
  return true;
}

void give_columns_of(const catalog::Relation& relation, const catalog::StoreSet::Member& member,
                     std::span<storage::StoredValues> rows) {
  std::vector<Datum> values(relation.columns.size());
  for (storage::StoredValues& row : rows) {
    check_interrupts();
    const std::size_t width = storage::StoredRow::of(row.get()).width;
    if (member.places == nullptr && width >= values.size()) continue;
    for (int position = 0; position < std::ssize(values); ++position) {
      const int place = member.places != nullptr ? member.places[position] : position;
      values[position] = place < 0 ? Datum::null()
                                   : storage::value_at(row, place, member.relation->columns[place].missing_value.get());
    }
    row.reset(storage::StoredRow::make(values));
  }
}

}  // namespace

std::shared_ptr<const storage::Sample> sample_of(const catalog::Relation& relation, StatementContext& context) {
  const storage::Sampler sampler(context.transaction().database(), relation.store);
  std::shared_ptr<const storage::Sample> kept = sampler.kept_sample();
  if (kept != nullptr && fits(*kept, relation)) return kept;
  return sampler.take_sample(column_types(relation), kept != nullptr);
}

std::vector<storage::StoredValues> draw_rows(const catalog::StoreSet& stores, std::size_t count,
                                             StatementContext& context, bool only_visible) {
  const storage::Database& database = context.transaction().database();
  std::size_t total = 1;
  for (const catalog::StoreSet::Member& member : stores.members())
    total += database.estimated_rows(member.relation->store);
  std::optional<storage::Snapshot> snapshot;
  if (only_visible) snapshot.emplace(context.transaction(), storage::Snapshot::Kind::latest);
  std::vector<storage::StoredValues> rows;
  for (const catalog::StoreSet::Member& member : stores.members()) {
    const std::size_t first = rows.size();
    storage::Sampler(database, member.relation->store)
        .draw(static_cast<double>(count) / static_cast<double>(total), rows,
              snapshot ? &snapshot->visibility() : nullptr);
    if (member.relation != &stores.relation())
      give_columns_of(stores.relation(), member, std::span(rows).subspan(first));
  }
  return rows;
}

storage::SampledColumn sampled_column(const catalog::Relation& relation, int number, Oid collation,
                                      StatementContext& context) {
  const catalog::Column& column = relation.column(number);
  return {number - 1, context.type(column.type.oid).ops,
          collation == oid::none ? nullptr : context.collation(collation), column.missing_value.get()};
}

bool is_plain_type(Oid oid, StatementContext& context) {
  const Type& type = context.base_type(oid);
  if (type.kind == TypeKind::composite || type.kind == TypeKind::pseudo || type.ops->names_objects) return false;
  if (type.element == oid::none || type.oid < oid::first_user_object) return type.element != oid::record;
  check_stack_depth();
  return context.type(type.element).kind != TypeKind::domain && is_plain_type(type.element, context);
}

bool is_sortable(Oid oid, StatementContext& context) {
  const Type& type = context.base_type(oid);
  return type.ops->compare != nullptr && is_plain_type(oid, context) && !user_order_of(context.catalog(), type) &&
         (!type.is_array() || is_sortable(type.element, context));
}

TableFacts::TableFacts(TableRegisters table, StatementContext& context) : table_(std::move(table)), context_(context) {
  std::size_t most = 0;
  for (const catalog::StoreSet::Member& member : table_.stores.members()) {
    const std::size_t rows = context.transaction().database().estimated_rows(member.relation->store);
    rows_ += static_cast<double>(rows);
    if (rows <= most) continue;
    most = rows;
    largest_ = member;
  }
  for (const Oid oid : relation().indexes) {
    const catalog::IndexDefinition& index = context.catalog().relation(oid).index;
    if (!index.unique || index.predicate || !index.valid) continue;
    std::vector<int>& key = keys_.emplace_back(index.keys.size());
    std::ranges::transform(index.keys, key.begin(), &catalog::IndexKey::column);
  }
}

int TableFacts::column_in(Slot slot) const {
  const int number = slot - table_.first + 1;
  return number >= 1 && number <= table_.column_count ? number : 0;
}

const storage::Sample& TableFacts::sample() {
  if (sample_ != nullptr) return *sample_;
  if (table_.stores.is_lone()) return *(sample_ = sample_of(relation(), context_));
  const auto total = static_cast<std::size_t>(rows_);
  std::vector<storage::StoredValues> rows =
      draw_rows(table_.stores, std::min(storage::Sampler::sample_size(total), largest_family_sample), context_);
  storage::shuffle(rows);
  return *(sample_ = std::make_shared<const storage::Sample>(std::move(rows), total, column_types(relation())));
}

bool TableFacts::is_key(std::span<const int> columns) const {
  const auto is_given = [&](int column) { return std::ranges::count(columns, column) > 0; };
  return std::ranges::any_of(keys_, [&](const std::vector<int>& key) { return std::ranges::all_of(key, is_given); });
}

std::optional<storage::Spread> TableFacts::spread(std::span<const int> columns) {
  const auto is_never_null = [&](int number) { return relation().column(number).not_null; };
  if (is_key(columns) && std::ranges::all_of(columns, is_never_null)) return storage::Spread{.distinct = rows_};
  std::vector<storage::SampledColumn> sampled;
  for (const int number : columns) {
    const bound::ValueType& type = relation().column(number).type;
    sampled.push_back(sampled_column(relation(), number, type.collation, context_));
    if (sampled.back().ops->hash == nullptr || !is_sortable(type.oid, context_)) return std::nullopt;
  }
  storage::Spread spread = sample().spread(sampled);
  spread.distinct = std::max(1.0, spread.distinct);
  return spread;
}

}  // namespace pgwisp::plan
