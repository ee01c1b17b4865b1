#include "sql/exec/write/foreign_key.h"

#include <algorithm>

#include "catalog/objects/inheritance.h"
#include "catalog/objects/partition.h"
#include "catalog/transaction.h"
#include "runtime/interrupts.h"
#include "sql/bind/binder.h"
#include "sql/context/statement_context.h"
#include "sql/exec/scans/relation_scan.h"
#include "sql/exec/scans/whole_rows.h"
#include "sql/exec/triggers/trigger_state.h"
#include "sql/exec/write/after_queue.h"
#include "sql/exec/write/column_default.h"
#include "sql/exec/write/exclusion.h"
#include "sql/exec/write/own_snapshot.h"
#include "sql/exec/write/relation_writer.h"
#include "sql/exec/write/violations.h"
#include "storage/indexes/search_scan.h"
#include "storage/table.h"
#include "storage/transaction.h"
#include "types/text/collation.h"

namespace pgwisp {
namespace {

using catalog::ReferentialAction;
using storage::Outcome;
using storage::Row;
using storage::RowLockMode;
using storage::Snapshot;

bound::ExprPtr read_column(const catalog::Relation& table, int number) {
  return bound::make_expr(bound::Column{0, 0, number}, table.column(number).type);
}

bool have_one_equality(const Collation* left, const Collation* right) {
  return left == right || (is_deterministic(left) && is_deterministic(right));
}

}  // namespace

ForeignKeyEnforcer::ForeignKeyEnforcer(StatementContext& context, const catalog::Relation& child,
                                       const catalog::Constraint& constraint, const catalog::Relation& parent)
    : context_(context),
      child_(child),
      constraint_(constraint),
      parent_(parent),
      parent_stores_(parent),
      equal_pairs_(constraint.columns.size() - (constraint.has_period ? 1 : 0)),
      child_room_(arena_.make_array<Datum>(child.columns.size()).data()),
      parent_room_(arena_.make_array<Datum>(parent.columns.size()).data()) {
  const catalog::ForeignKey& reference = constraint.references;
  pairs_.reserve(constraint.columns.size());
  for (std::size_t pair = 0; pair < constraint.columns.size(); ++pair) {
    const bound::ValueType type = parent.column(reference.columns[pair]).type;
    const Collation* const of_parent = context.collation(type.collation);
    const Collation* const of_child = context.collation(child.column(constraint.columns[pair]).type.collation);
    pairs_.push_back({constraint.columns[pair], reference.columns[pair], context.base_type(type.oid).ops, of_parent,
                      is_deterministic(of_parent) ? of_child : of_parent, of_child});
  }
  if (constraint.has_period)
    has_multiranges_ = context.base_type(parent.column(reference.columns.back()).type.oid).kind == TypeKind::multirange;
  if (!parent.is_partitioned())
    parent_lookup_ = lookup_by(parent_stores_, context.catalog().relation(constraint.index), &Pair::parent_column);
  if (std::ranges::any_of(reference.conversions, [](const bound::ExprPtr& each) { return each != nullptr; })) {
    bound::ExprList values = reference.conversions;
    for (std::size_t pair = 0; pair < values.size(); ++pair) {
      if (values[pair] == nullptr) values[pair] = read_column(child, constraint.columns[pair]);
    }
    conversions_ = plan_row_function(values, context);
    convert_ = &RowEvaluator::start(*conversions_, context, arena_);
  }
}

storage::Table& ForeignKeyEnforcer::store_of(const Row& row) const { return context_.catalog().table_store(row.store); }

ForeignKeyEnforcer::Lookup ForeignKeyEnforcer::lookup_by(const catalog::StoreSet& stores,
                                                         const catalog::Relation& index, int Pair::* side) const {
  Lookup lookup;
  if (index.index.predicate != nullptr) return lookup;
  for (const catalog::IndexKey& key : index.index.keys) {
    const auto pair = std::ranges::find(pairs_, key.column, side);
    if (pair == pairs_.end() || context_.base_type(key.expr->type.oid).ops->compare != pair->ops->compare) break;
    const Collation* const wanted = side == &Pair::child_column ? pair->child_collation : pair->parent_collation;
    if (!have_one_equality(context_.collation(key.collation), wanted)) break;
    const std::size_t position = pair - pairs_.begin();
    if (position >= equal_pairs_) break;
    const bound::ExprList& conversions = constraint_.references.conversions;
    if (side == &Pair::child_column && position < conversions.size() && conversions[position] != nullptr) break;
    lookup.pairs.push_back(position);
  }
  if (!lookup.pairs.empty()) lookup.index = stores.ordered_index(index, context_.catalog());
  if (!lookup.index) lookup.pairs.clear();
  return lookup;
}

const catalog::StoreSet& ForeignKeyEnforcer::child_stores() {
  if (!child_stores_)
    child_stores_.emplace(child_, catalog::Reach::routed, context_.catalog(), storage::LockMode::row_share);
  return *child_stores_;
}

// The columns of a partition key are among those of every unique key.
ForeignKeyEnforcer* ForeignKeyEnforcer::partition_for(const Key& key) {
  const catalog::Partitioning& level = *parent_.partitioning;
  Key place;
  std::ranges::transform(level.keys, place.begin(), [&](const catalog::PartitionKey& part) {
    return key[std::ranges::find(pairs_, part.column, &Pair::parent_column) - pairs_.begin()];
  });
  const Oid oid = level.route({place.data(), level.keys.size()});
  if (oid == oid::none || oid == level.detaching) return nullptr;
  ForeignKeyEnforcer*& enforcer = partitions_[oid];
  if (enforcer != nullptr) return enforcer;
  const catalog::Relation& partition = context_.catalog().open_relation(oid, storage::LockMode::row_share);
  catalog::Constraint& part = *arena_.make<catalog::Constraint>(constraint_);
  part.index = part_of_index(context_.catalog(), constraint_.index, partition);
  for (int& column : part.references.columns) column = partition.find_column(parent_.column(column).name);
  part.references.conversions.clear();
  return enforcer = arena_.make<ForeignKeyEnforcer>(context_, child_, part, partition);
}

const ForeignKeyEnforcer::Lookup& ForeignKeyEnforcer::child_lookup() {
  if (child_lookup_) return *child_lookup_;
  child_lookup_ = Lookup{};
  for (const Oid index : child_.indexes) {
    Lookup lookup = lookup_by(child_stores(), context_.catalog().relation(index), &Pair::child_column);
    if (lookup.pairs.size() > child_lookup_->pairs.size()) child_lookup_ = std::move(lookup);
  }
  return *child_lookup_;
}

ForeignKeyEnforcer::Key ForeignKeyEnforcer::key_of_child(Values row) {
  Key key;
  const Values converted = convert_ != nullptr ? convert_->evaluate(row) : Values();
  for (std::size_t pair = 0; pair < pairs_.size(); ++pair) {
    key[pair] = convert_ != nullptr ? converted[pair] : row[pairs_[pair].child_column - 1];
  }
  return key;
}

ForeignKeyEnforcer::Key ForeignKeyEnforcer::key_of_parent(Values row) const {
  Key key;
  for (std::size_t pair = 0; pair < pairs_.size(); ++pair) key[pair] = row[pairs_[pair].parent_column - 1];
  return key;
}

bool ForeignKeyEnforcer::equal(const Key& left, const Key& right, const Collation* Pair::* collation) const {
  for (std::size_t pair = 0; pair < pairs_.size(); ++pair) {
    if (left[pair].is_null() || right[pair].is_null()) return false;
    if (pair == equal_pairs_) return period_of(left).overlaps(period_of(right));
    if (pairs_[pair].ops->compare(left[pair], right[pair], pairs_[pair].*collation) != 0) return false;
  }
  return true;
}

void ForeignKeyEnforcer::check_child(storage::RowId id) {
  const OwnSnapshot snapshot(context_);
  const Row row = context_.catalog().table_store(child_.store).fetch_current(snapshot, id);
  if (row.id == id) require_parent(whole_row(child_, row, child_room_), snapshot, true);
}

void ForeignKeyEnforcer::check_all_children() {
  const OwnSnapshot snapshot(context_, Snapshot::Kind::latest);
  RelationScan scan(child_stores(), context_.catalog(), snapshot);
  for_each_row(child_stores(), scan, child_room_, [&](Row, Values row) {
    require_parent(row, snapshot, false);
    return true;
  });
}

void ForeignKeyEnforcer::forbid_all_children() {
  const OwnSnapshot snapshot(context_, Snapshot::Kind::latest);
  RelationScan scan(child_stores(), context_.catalog(), snapshot);
  for_each_row(child_stores(), scan, child_room_, [&](Row, Values row) {
    const bool has_null =
        std::ranges::any_of(pairs_, [&](const Pair& pair) { return row[pair.child_column - 1].is_null(); });
    if (!has_null && has_parent(key_of_child(row), snapshot, false))
      throw partition_still_referenced(context_, child_, constraint_, parent_, row);
    return true;
  });
}

/// Visits the rows that the look-up finds for the key, or with no index every row.
template <class Visit>
void ForeignKeyEnforcer::visit_candidates(const catalog::StoreSet& stores, const Lookup& lookup, const Key& key,
                                          const Snapshot& snapshot, Datum* room, const Visit& visit) const {
  if (!lookup.index) {
    RelationScan scan(stores, context_.catalog(), snapshot);
    for_each_row(stores, scan, room, visit);
    return;
  }
  Key probe;
  std::ranges::transform(lookup.pairs, probe.begin(), [&](std::size_t pair) { return key[pair]; });
  const storage::KeyBound leading{{probe.data(), lookup.pairs.size()}};
  RelationRangeScan scan(*lookup.index, context_.catalog(), snapshot);
  scan.seek(leading, leading);
  for_each_row(stores, scan, room, visit);
}

void ForeignKeyEnforcer::require_parent(Values child_row, const Snapshot& snapshot, bool lock) {
  const std::size_t nulls =
      std::ranges::count_if(pairs_, [&](const Pair& pair) { return child_row[pair.child_column - 1].is_null(); });
  if (nulls > 0 && nulls < pairs_.size() && constraint_.references.match_full) {
    throw partly_null_reference(context_, child_, constraint_);
  }
  if (nulls == 0 && !has_parent(key_of_child(child_row), snapshot, lock)) {
    throw missing_reference(context_, child_, constraint_, parent_, child_row);
  }
}

bool ForeignKeyEnforcer::has_parent(const Key& key, const Snapshot& snapshot, bool lock) {
  if (constraint_.has_period) [[unlikely]] {
    Arena arena;
    KeyPeriod covered(has_multiranges_);
    collect_periods(key, snapshot, lock, arena, covered);
    return !covered.empty() && covered.contains(period_of(key));
  }
  if (parent_.is_partitioned()) {
    check_stack_depth();
    ForeignKeyEnforcer* partition = partition_for(key);
    return partition != nullptr && partition->has_parent(key, snapshot, lock);
  }
  const auto has_key = [&](Values row) { return equal(key_of_parent(row), key, &Pair::parent_collation); };
  const bool index_decides = parent_lookup_.pairs.size() == pairs_.size();
  bool found = false;
  const auto visit = [&](Row row, Values values) {
    if (!index_decides && !has_key(values)) return true;
    const storage::WriteResult locked =
        lock ? store_of(row).lock(snapshot, row.id, RowLockMode::key_share) : storage::WriteResult{};
    found = locked.outcome == Outcome::done ||
            (locked.outcome == Outcome::changed && has_key(whole_row(parent_stores_, locked.row, parent_room_)));
    return !found;
  };
  visit_candidates(parent_stores_, parent_lookup_, key, snapshot, parent_room_, visit);
  return found;
}

void ForeignKeyEnforcer::collect_periods(const Key& key, const Snapshot& snapshot, bool lock, Arena& arena,
                                         KeyPeriod& covered) {
  if (parent_.is_partitioned()) {
    check_stack_depth();
    if (ForeignKeyEnforcer* partition = partition_for(key))
      partition->collect_periods(key, snapshot, lock, arena, covered);
    return;
  }
  const catalog::Transaction& catalog = context_.catalog();
  const catalog::Relation& index = catalog.relation(constraint_.index);
  std::vector<storage::KeyCondition> conditions;
  conditions.reserve(pairs_.size());
  for (const catalog::IndexKey& part : index.index.keys) {
    const std::size_t pair = std::ranges::find(pairs_, part.column, &Pair::parent_column) - pairs_.begin();
    conditions.push_back({conditions.size(), exclusion_strategy(catalog, part), key[pair]});
  }
  const auto meets = [&](Values row) { return equal(key_of_parent(row), key, &Pair::parent_collation); };
  storage::SearchScan scan(catalog.index_store(index.store), snapshot, conditions);
  for_each_row(parent_stores_, scan, parent_room_, [&](Row row, Values values) {
    if (!meets(values)) return true;
    const storage::WriteResult locked =
        lock ? store_of(row).lock(snapshot, row.id, RowLockMode::key_share) : storage::WriteResult{};
    if (locked.outcome == Outcome::changed) values = whole_row(parent_stores_, locked.row, parent_room_);
    if (locked.outcome == Outcome::done || (locked.outcome == Outcome::changed && meets(values)))
      covered.add(values[pairs_.back().parent_column - 1].copy(arena));
    return true;
  });
}

/// Calls `act(row, values)`, which locks or writes the row, for each child with the key; and again with the newest
/// version, if another transaction has changed the row but not its key.
template <class Act>
void ForeignKeyEnforcer::for_each_child(const Key& key, const Snapshot& snapshot, const Act& act) {
  const auto visit = [&](Row row, Values values) {
    while (equal(key_of_child(values), key, &Pair::child_collation)) {
      const storage::WriteResult result = act(row, values);
      if (result.outcome != Outcome::changed) break;
      row = result.row;
      values = whole_row(child_stores(), row, child_room_);
    }
    return true;
  };
  visit_candidates(child_stores(), child_lookup(), key, snapshot, child_room_, visit);
}

ForeignKeyEnforcer::Values ForeignKeyEnforcer::parent_values(ParentRow version, std::vector<Datum>& room) const {
  const catalog::Relation& table = version.table == parent_.oid ? parent_ : context_.catalog().relation(version.table);
  const Row row = context_.catalog().table_store(table.store).version(version.id);
  if (&table == &parent_ && row.width >= parent_.columns.size()) return row.span();
  const std::vector<int> numbers = column_map(parent_, table);
  for (int number = 1; number <= parent_.column_count(); ++number)
    room.push_back(numbers[number] != 0 ? column_value({&table}, row, numbers[number] - 1) : Datum::null());
  return room;
}

void ForeignKeyEnforcer::parent_changed(ParentRow old, ParentRow replacement) {
  std::vector<Datum> old_room;
  std::vector<Datum> new_room;
  const Values before = parent_values(old, old_room);
  const bool deleted = replacement.id == storage::no_row;
  const ReferentialAction action = deleted ? constraint_.references.on_delete : constraint_.references.on_update;
  if (action != ReferentialAction::no_action && action != ReferentialAction::restrict) {
    const Values after = deleted ? Values() : parent_values(replacement, new_room);
    if (RuledAction::is_needed(child_, constraint_, deleted)) [[unlikely]] {
      std::optional<RuledAction>& ruled = (deleted ? on_delete_ : on_update_).ruled;
      (ruled ? *ruled : ruled.emplace(child_, constraint_, parent_, deleted, context_)).run(before, after);
    } else {
      change_children(key_of_parent(before), action, after);
    }
  }
  // A default may be the very key that has gone.
  if (action != ReferentialAction::cascade && action != ReferentialAction::set_null) {
    forbid_children(before, action != ReferentialAction::restrict);
  }
}

// Of each child's period, the part that the old row covered must be covered still.
void ForeignKeyEnforcer::forbid_uncovered_children(Values parent_row) {
  const Key key = key_of_parent(parent_row);
  const OwnSnapshot snapshot(context_, Snapshot::Kind::latest);
  const KeyPeriod before = period_of(key);
  Arena arena;
  KeyPeriod covered(has_multiranges_);
  collect_periods(key, snapshot, true, arena, covered);
  if (covered.contains(before)) return;
  for_each_child(key, snapshot, [&](Row row, Values values) {
    if (covered.contains(before.common_part(period_of(key_of_child(values))))) return storage::WriteResult{};
    const storage::WriteResult result = store_of(row).lock(snapshot, row.id, RowLockMode::key_share);
    if (result.outcome == Outcome::done) throw still_referenced(context_, child_, constraint_, parent_, parent_row);
    return result;
  });
}

void ForeignKeyEnforcer::forbid_children(Values parent_row, bool allow_substitute) {
  if (constraint_.has_period) return forbid_uncovered_children(parent_row);
  const Key key = key_of_parent(parent_row);
  const OwnSnapshot snapshot(context_, Snapshot::Kind::latest);
  if (allow_substitute && has_parent(key, snapshot, true)) return;
  for_each_child(key, snapshot, [&](Row row, Values) {
    const storage::WriteResult result = store_of(row).lock(snapshot, row.id, RowLockMode::key_share);
    if (result.outcome != Outcome::done) return result;
    throw(allow_substitute ? still_referenced : restricted_change)(context_, child_, constraint_, parent_, parent_row);
  });
}

void ForeignKeyEnforcer::change_children(const Key& key, ReferentialAction kind, Values new_parent_row) {
  Action& action = action_for(kind, new_parent_row.empty());
  const Snapshot view(context_.transaction());
  const OwnSnapshot snapshot(context_, Snapshot::Kind::latest);
  const TriggerState::Call running(context_.after_queue().triggers(), child_.oid, nullptr);
  std::optional<ActingAs> owner;
  if (action.writer->has_triggers()) {
    // The BEFORE triggers that an action fires run as the owner of their table.
    if (child_.owner != context_.current_user()) owner.emplace(child_.owner, context_);
    action.writer->begin();
  }
  std::vector<Datum> changed;
  for_each_child(key, snapshot, [&](Row row, Values values) {
    if (view.transaction().isolation() != storage::Isolation::read_committed &&
        store_of(row).fetch_current(view, row.id).id != row.id) {
      throw SqlError(SqlState::serialization_failure, "could not serialize access due to concurrent update");
    }
    if (action.removes) return action.writer->remove(row);
    if (kind == ReferentialAction::cascade && !equal(key_of_child(values), key, &Pair::cascade_collation)) {
      return storage::WriteResult{};
    }
    if (action.values == nullptr) plan_values(action, kind);
    const Datum* assigned = action.values->evaluate(new_parent_row).data();
    changed.assign(values.begin(), values.end());
    for (const int column : action.columns) changed[column - 1] = *assigned++;
    return action.writer->update(row, changed);
  });
  action.writer->end();
}

ForeignKeyEnforcer::Action& ForeignKeyEnforcer::action_for(ReferentialAction kind, bool after_delete) {
  Action& action = after_delete ? on_delete_ : on_update_;
  if (action.writer != nullptr) return action;
  const catalog::Relation& table = context_.catalog().open_relation(child_.oid, storage::LockMode::row_exclusive);
  const std::vector<int>& delete_sets = constraint_.references.delete_sets;
  action.removes = kind == ReferentialAction::cascade && after_delete;
  action.columns = after_delete && !delete_sets.empty() ? delete_sets : constraint_.columns;
  const auto event = action.removes ? catalog::TriggerEvent::delete_rows : catalog::TriggerEvent::update;
  action.plan =
      plan_relation_writes({table, catalog::Reach::routed, context_.catalog(), storage::LockMode::row_exclusive},
                           {&event, 1}, action.columns, context_);
  action.writer = arena_.make<RelationWriter>(*action.plan, context_, arena_);
  return action;
}

void ForeignKeyEnforcer::plan_values(Action& action, ReferentialAction kind) {
  bound::ExprList values;
  values.reserve(action.columns.size());
  for (std::size_t pair = 0; pair < action.columns.size(); ++pair) {
    const catalog::Column& column = child_.column(action.columns[pair]);
    bound::ExprPtr value = kind == ReferentialAction::cascade
                               ? read_column(parent_, constraint_.references.columns[pair])
                           : kind == ReferentialAction::set_default ? default_of(column, context_.catalog())
                                                                    : nullptr;
    if (value == nullptr) value = bound::make_constant(Datum::null(), {oid::unknown});
    values.push_back(coerce(value, column.type, CastContext::assignment, context_));
    if (values.back() == nullptr) {
      throw SqlError(SqlState::datatype_mismatch, R"(column "{}" is of type {} but expression is of type {})",
                     column.name, context_.type_name(column.type.oid, -1), context_.type_name(value->type.oid, -1));
    }
  }
  action.function = plan_row_function(values, context_);
  action.values = &RowEvaluator::start(*action.function, context_, arena_);
}

}  // namespace pgwisp
