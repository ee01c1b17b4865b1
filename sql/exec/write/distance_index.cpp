#include "sql/exec/write/distance_index.h"

#include <algorithm>
#include <cmath>

#include "catalog/objects/operator_class.h"
#include "catalog/transaction.h"
#include "sql/context/statement_context.h"
#include "sql/exec/scans/relation_scan.h"
#include "sql/exec/scans/whole_rows.h"
#include "sql/exec/write/index_keys.h"
#include "sql/exec/write/own_snapshot.h"
#include "types/distance_support.h"
#include "types/index_support.h"
#include "types/numbers/floats/floating.h"

namespace pgwisp {
namespace {

class DescribedIndex final : public DistanceIndex {
 public:
  DescribedIndex(StatementContext& statement, const catalog::Relation& table, const catalog::Relation& index)
      : DistanceIndex(statement, index.columns.front().type.oid, index.columns.front().type.typmod),
        statement_(statement),
        table_(table),
        index_(index) {}

  std::int64_t option(std::string_view name, std::int64_t usual) const override {
    const auto found = std::ranges::find(index_.options, name, &catalog::Option::name);
    return found != index_.options.end() ? std::llrint(parse_float<double>(found->value)) : usual;
  }

  bool has_keys(std::int64_t least, bool (*counts)(Datum key)) const override {
    const OwnSnapshot snapshot(statement_, storage::Snapshot::Kind::latest);
    const IndexKeyPlan plan(index_, statement_);
    Arena arena;
    const IndexKeys keys(plan, statement_, arena);
    const catalog::StoreSet stores(table_);
    RelationScan scan(stores, statement_.catalog(), statement_.snapshot());
    for_each_row(stores, scan, arena.make_array<Datum>(table_.columns.size()).data(),
                 [&](storage::Row, std::span<const Datum> row) {
                   const std::optional<std::span<const Datum>> key = keys.of(row);
                   if (key && !key->front().is_null() && counts(key->front())) --least;
                   return least > 0;
                 });
    return least <= 0;
  }

 private:
  StatementContext& statement_;
  const catalog::Relation& table_;
  const catalog::Relation& index_;
};

}  // namespace

void check_distance_index(StatementContext& context, const catalog::Relation& table, const catalog::Relation& index) {
  const Oid searched = index.index.keys.front().searched_class;
  if (searched == oid::none) return;
  if (const DistanceSupport* support = context.catalog().get<catalog::OperatorClass>(searched).search->distances)
    support->check(DescribedIndex(context, table, index));
}

}  // namespace pgwisp
