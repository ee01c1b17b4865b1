#include "storage/indexes/index.h"

#include <algorithm>

#include "base/sql_error.h"
#include "storage/indexes/box_index.h"
#include "storage/indexes/inverted_index.h"
#include "storage/indexes/ordered_index.h"
#include "storage/rows/unsettled.h"
#include "storage/table.h"

namespace pgwisp::storage {

std::unique_ptr<Index> Index::make(StoreId id, Table& table, IndexDefinition definition) {
  switch (definition.structure) {
    case IndexStructure::ordered: return std::make_unique<OrderedIndex>(id, table, std::move(definition));
    case IndexStructure::inverted: return std::make_unique<InvertedIndex>(id, table, std::move(definition));
    case IndexStructure::boxes: return std::make_unique<BoxIndex>(id, table, std::move(definition));
    case IndexStructure::none: break;
  }
  throw SqlError(SqlState::internal_error, "an index that is only recorded has no store");
}

Index::Index(StoreId id, Table& table, IndexDefinition definition, OrderedIndex* ordered)
    : id_(id),
      table_(table),
      definition_(std::make_shared<const IndexDefinition>(std::move(definition))),
      ordered_(ordered) {}

Index::Index(const Index& source, Table& table, OrderedIndex* ordered)
    : id_(source.id_), table_(table), definition_(source.definition_), ordered_(ordered) {}

void Index::raise_unordered() const { throw SqlError(SqlState::internal_error, "index store {} is not ordered", id_); }

bool Index::has_null_operand(std::span<const KeyCondition> conditions) {
  return std::ranges::any_of(conditions, [](const KeyCondition& condition) { return condition.operand.is_null(); });
}

RowId Index::find_conflict(const Snapshot& snapshot, std::span<const KeyCondition> conditions, RowId except,
                           const std::function<bool(Row)>& recheck, Unsettled unsettled) const {
  if (has_null_operand(conditions)) return no_row;
  Transaction& transaction = snapshot.transaction();
  const auto passes = [&](RowId id) {
    SharedHold hold(table_.latch_);
    const Version* version = table_.versions_.find(id);
    if (!claim_on_key(version, transaction)) return false;
    // Its writer may roll back and free it during the test.
    StoredRow::retain(version->values);
    const StoredValues kept(version->values);
    const Row row = version->row(table_.id(), id);
    hold.unlock();
    return recheck(row);
  };
  Settlement settlement;
  std::unique_ptr<Candidates> candidates = search(conditions, std::nullopt);
  while (const RowId id = candidates->next().row) {
    if (id == except || !passes(id)) continue;
    SharedHold hold(table_.latch_);
    const std::optional<Stamp> claim = claim_on_key(table_.versions_.find(id), transaction);
    if (!claim) continue;
    if (*claim == never || unsettled == Unsettled::report) return id;
    settlement.await(*claim, transaction, hold);
    hold.unlock();
    candidates = search(conditions, std::nullopt);
  }
  return no_row;
}

}  // namespace pgwisp::storage
