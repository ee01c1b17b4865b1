#include "sql/exec/write/table_rebuild.h"

#include <algorithm>
#include <charconv>

#include "catalog/bound/walk.h"
#include "catalog/function_keys.h"
#include "catalog/objects/operator_class.h"
#include "catalog/operator_classes.h"
#include "catalog/transaction.h"
#include "runtime/interrupts.h"
#include "sql/exec/partitions/partition_keys.h"
#include "sql/exec/scans/relation_scan.h"
#include "sql/exec/scans/whole_rows.h"
#include "sql/exec/write/distance_index.h"
#include "sql/exec/write/exclusion.h"
#include "sql/exec/write/foreign_key.h"
#include "sql/exec/write/index_keys.h"
#include "sql/exec/write/own_snapshot.h"
#include "sql/exec/write/table_oid.h"
#include "sql/exec/write/violations.h"
#include "storage/indexes/index_builder.h"
#include "storage/table.h"
#include "storage/transaction.h"
#include "types/containers/dropped_fields.h"
#include "types/index_support.h"

namespace pgwisp {
namespace {

using catalog::Relation;
using Values = std::span<const Datum>;

constexpr auto latest = storage::Snapshot::Kind::latest;
constexpr TypeOps all_equal{.compare = [](Datum, Datum, const Collation*) { return 0; }};

void define_search(StatementContext& context, const catalog::IndexKey& key, storage::KeyColumn& column) {
  const SearchSupport& support = *context.catalog().get<catalog::OperatorClass>(key.searched_class).search;
  column.tokens = support.tokens;
  column.boxes = support.boxes;
  column.locale = context.collation(oid::default_collation);
  if (!support.options.empty()) column.option = support.options.front().usual;
  for (const auto& [name, value] : key.class_options) {
    if (name == support.options.front().name) std::from_chars(value.data(), value.data() + value.size(), column.option);
  }
  const Type& own = context.base_type(key.expr->type.oid);
  const Type& type = own.kind == TypeKind::multirange ? context.type(own.element) : own;
  if (type.kind != TypeKind::range) return;
  column.ops = context.base_type(type.element).ops;
  column.collation = type.bound_collation != oid::none ? context.collation(type.bound_collation) : nullptr;
}

storage::IndexDefinition define_store(StatementContext& context, const Relation& table, const Relation& index) {
  storage::IndexDefinition definition{.nulls_equal = index.index.nulls_not_distinct,
                                      .structure = index_method(index.index.method).structure};
  definition.columns.reserve(index.index.keys.size());
  for (const catalog::IndexKey& key : index.index.keys) {
    const bool plain = key.column > 0;
    definition.columns.push_back({context.base_type(key.expr->type.oid).ops,
                                  catalog::key_collation(context.catalog(), key), key.order.descending,
                                  key.order.nulls_first, plain ? key.column - 1 : storage::KeyColumn::computed,
                                  plain ? table.column(key.column).missing_value : OwnedDatum()});
    if (is_function_key(context.catalog(), key)) definition.columns.back().ops = &all_equal;
    if (key.searched_class != oid::none) define_search(context, key, definition.columns.back());
    if (definition.structure == IndexStructure::boxes && definition.columns.back().boxes == nullptr)
      definition.structure = IndexStructure::inverted;
  }
  return definition;
}

/// Visits each row of the table's own store that the context's snapshot sees.
template <class Visit>
void scan_table(StatementContext& context, const Relation& table, const Visit& visit) {
  std::vector<Datum> room(table.columns.size());
  const catalog::StoreSet stores(table);
  RelationScan scan(stores, context.catalog(), context.snapshot());
  for_each_row(stores, scan, room.data(), [&](storage::Row, Values row) {
    visit(row);
    return true;
  });
}

/// Whether the column was added after every row was written, so that they all have its missing value.
bool is_in_no_row(StatementContext& context, const Relation& table, int column) {
  return table.store != storage::no_store &&
         std::cmp_less(context.catalog().table_store(table.store).widest_row(), column);
}

/// Whether a check that is not false leaves the column no way to be NULL.
bool rules_out_null(const bound::Expr& check, int column) {
  check_stack_depth();
  const auto holds_in = [&](const bound::ExprPtr& part) { return rules_out_null(*part, column); };
  const auto tests_column = [&](const bound::Expr& test, bool negated) {
    return test.node == bound::Node(bound::Test{bound::Test::null, negated}) &&
           bound::unlabelled(*test.args[0]).node == bound::Node(bound::Column{.number = column});
  };
  const auto* logic = check.as<bound::Logic>();
  if (logic == nullptr) return tests_column(check, true);
  if (logic->kind == bound::Logic::negation) return tests_column(*check.args[0], false);
  return logic->kind == bound::Logic::conjunction ? std::ranges::any_of(check.args, holds_in)
                                                  : std::ranges::all_of(check.args, holds_in);
}

void validate_exclusion(StatementContext& context, const Relation& table, const IndexKeyPlan& plan,
                        const storage::Index& store) {
  Arena arena;
  const IndexKeys keys(plan, context, arena);
  ExclusionCheck check(plan, table, store, context, arena);
  const catalog::StoreSet stores(table);
  RelationScan scan(stores, context.catalog(), context.snapshot());
  for_each_row(stores, scan, arena.make_array<Datum>(table.columns.size()).data(),
               [&](storage::Row row, Values values) {
                 const std::optional<Values> key = keys.of(values);
                 if (!key || check.find_conflict(*key, row.id, ExclusionCheck::Unsettled::await) == storage::no_row)
                   return true;
                 if (plan.index->index.unique) throw duplicated_key(context, table, *plan.index, *key);
                 throw conflicting_keys(context, table, *plan.index, *key, check.conflicting_key());
               });
}

}  // namespace

catalog::StoreId create_index_store(StatementContext& context, const Relation& table, const Relation& index) {
  return context.transaction().create_index(table.store, define_store(context, table, index));
}

catalog::StoreId build_index(StatementContext& context, const Relation& table, const Relation& index,
                             Uniqueness uniqueness, std::span<const std::uint32_t> expected_order) {
  check_distance_index(context, table, index);
  const OwnSnapshot snapshot(context, latest);
  const IndexKeyPlan plan(index, context);
  Arena arena;
  const IndexKeys keys(plan, context, arena);
  Datum* room = arena.make_array<Datum>(table.columns.size()).data();

  const catalog::StoreId store = create_index_store(context, table, index);
  storage::Table& rows = context.catalog().table_store(table.store);
  storage::IndexBuilder builder(context.transaction(), context.catalog().index_store(store));
  builder.expect_order(expected_order);
  for_each_row(catalog::StoreSet(table), builder, room, [&](storage::Row row, Values values) {
    const std::optional<Values> key = keys.of(values);
    if (!key) return true;
    try {
      keys.require_fit(context, *key, values);
    } catch (const SqlError& error) {
      // Deleting the rows that are too large is how one makes way for the index.
      if (error.fields().state != SqlState::program_limit_exceeded || rows.fetch(snapshot, row.id)) throw;
    }
    builder.add(*key, row.id);
    return true;
  });
  if (const storage::Row duplicate =
          builder.finish(index.index.unique && plan.exclusion == nullptr && uniqueness == Uniqueness::checked)) {
    throw duplicated_key(context, table, index, *keys.of(whole_row(table, duplicate, room)));
  }
  if (plan.exclusion != nullptr && uniqueness == Uniqueness::checked)
    validate_exclusion(context, table, plan, context.catalog().index_store(store));
  return store;
}

catalog::StoreId rewrite_table(StatementContext& context, const Relation& table, const bound::ExprList& values) {
  const OwnSnapshot snapshot(context, latest);
  bound::ExprList expressions = values;
  for (bound::ExprPtr& expression : expressions) {
    expression = expression ? with_table_oid(expression, table.oid) : bound::make_constant(Datum::null(), {oid::int4});
  }
  const auto function = plan_row_function(expressions, context);
  Arena arena;
  RowEvaluator& new_row = RowEvaluator::start(*function, context, arena);

  const catalog::StoreId store = context.transaction().create_table();
  storage::Table& rewritten = context.catalog().table_store(store);
  scan_table(context, table, [&](Values row) { rewritten.insert(snapshot, new_row.evaluate(row)); });
  return store;
}

catalog::StoreId copy_without_dropped_fields(StatementContext& context, const Relation& table) {
  const OwnSnapshot snapshot(context, latest);
  const catalog::StoreId store = context.transaction().create_table();
  storage::Table& copy = context.catalog().table_store(store);
  std::vector<Datum> values(table.columns.size());
  Arena arena;
  scan_table(context, table, [&](Values row) {
    arena.reset();
    for (std::size_t index = 0; index < values.size(); ++index)
      values[index] = without_dropped_fields(arena, context, table.columns[index].type.oid, row[index]);
    copy.insert(snapshot, values);
  });
  return store;
}

bool fits_partition(StatementContext& context, const Relation& table, const Relation& partition) {
  const OwnSnapshot snapshot(context, latest);
  const PartitionCheckPlan plan(partition, table, context);
  Arena arena;
  PartitionCheck bounds(plan, context, arena);
  bool fits = true;
  scan_table(context, table, [&](Values row) { fits = fits && bounds.admits(row); });
  return fits;
}

void validate_not_null(StatementContext& context, const Relation& table, int column, Checks checks) {
  const auto proves_it = [&](const catalog::Constraint& constraint) {
    return constraint.check && constraint.validated && rules_out_null(*constraint.check, column);
  };
  if (checks == Checks::hold && std::ranges::any_of(table.constraints, proves_it)) return;
  if (!table.column(column).missing_value.get().is_null() && is_in_no_row(context, table, column)) return;
  const OwnSnapshot snapshot(context, latest);
  const bound::ExprPtr test = table.column(column).is_virtual ? virtual_not_null(table, column) : nullptr;
  const auto function = test ? plan_row_function({&test, 1}, context) : nullptr;
  Arena arena;
  RowEvaluator* computed = test ? &RowEvaluator::start(*function, context, arena) : nullptr;
  scan_table(context, table, [&](Values row) {
    if (computed != nullptr ? computed->evaluate(row)[0].is_true() : !row[column - 1].is_null()) return;
    const std::string& name = table.column(column).name;
    const SqlError error(SqlState::not_null_violation, R"(column "{}" of relation "{}" contains null values)", name,
                         table.name);
    throw about_table(error, context, table).on_column(name);
  });
}

void validate_check(StatementContext& context, const Relation& table, const catalog::Constraint& check) {
  const OwnSnapshot snapshot(context, latest);
  const bound::ExprPtr test = over_stored_row(check.check, table);
  const auto function = plan_row_function({&test, 1}, context);
  Arena arena;
  RowEvaluator& condition = RowEvaluator::start(*function, context, arena);
  scan_table(context, table, [&](Values row) {
    const Datum passed = condition.evaluate(row)[0];
    if (passed.is_null() || passed.is_true()) return;
    const SqlError error(SqlState::check_violation, R"(check constraint "{}" of relation "{}" is violated by some row)",
                         check.name, table.name);
    throw about_table(error, context, table).on_constraint(check.name);
  });
}

void validate_foreign_key(StatementContext& context, const Relation& table, const catalog::Constraint& key) {
  if (!key.enforced || !key.references.has_checks()) return;
  const auto is_always_null = [&](int column) {
    return table.column(column).missing_value.get().is_null() && is_in_no_row(context, table, column);
  };
  if (std::ranges::all_of(key.columns, is_always_null)) return;
  const Oid parent = key.references.table;
  ForeignKeyEnforcer(
      context, table, key,
      parent == table.oid ? table : context.catalog().open_relation(parent, storage::LockMode::row_share))
      .check_all_children();
}

}  // namespace pgwisp
