
#include "catalog/cluster/connection.h"
#include "runtime/latch.h"
#include "sql/commands/ddl.h"
#include "sql/commands/tables/sequences.h"
#include "storage/sequence.h"
#include "types/containers/define_records.h"

namespace pgwisp::ddl {
namespace {

using RegClass = IntegerOf<oid::regclass, Oid>;
using Drawn = catalog::SequenceMemory::Drawn;
namespace privilege = catalog::privilege;

/// With no privileges, none is checked.
const Relation& open_sequence(catalog::Transaction& catalog, Oid oid, catalog::Privileges any_of) {
  const Relation& sequence = catalog.open_relation(oid, LockMode::row_exclusive);
  if (sequence.kind != RelationKind::sequence) throw wrong_kind(sequence, "a sequence");
  if (any_of != 0) catalog::require_privilege(catalog, catalog.role(), sequence, any_of);
  return sequence;
}

std::int64_t advance(const Relation& relation, storage::Sequence& counter) {
  const catalog::SequenceDefinition& sequence = relation.sequence;
  if (const auto value = counter.next(sequence.increment, sequence.minimum, sequence.maximum, sequence.cycle))
    return *value;
  const bool rises = sequence.increment > 0;
  throw SqlError(SqlState::sequence_generator_limit_exceeded, "nextval: reached {} value of sequence \"{}\" ({})",
                 rises ? "maximum" : "minimum", relation.name, rises ? sequence.maximum : sequence.minimum);
}

/// Takes the next value, and for the session as many after it as CACHE and the bounds allow.
std::int64_t advance_and_cache(const Relation& relation, storage::Sequence& counter, Drawn& drawn) {
  static Latch<LatchRank::sequence_cache> refill;
  const Hold guard(refill);
  const catalog::SequenceDefinition& sequence = relation.sequence;
  const std::int64_t first = advance(relation, counter);
  const __int128 room =
      (__int128{sequence.increment > 0 ? sequence.maximum : sequence.minimum} - first) / sequence.increment;
  drawn.cached = static_cast<std::int64_t>(std::min<__int128>(room, sequence.cache - 1));
  drawn.store = relation.store;
  counter.set({static_cast<std::int64_t>(first + __int128{drawn.cached} * sequence.increment), true});
  return first;
}

template <catalog::Privileges Needed>
std::int64_t next_value(CallFrame& frame, RegClass oid) {
  StatementContext& context = statement_context(frame);
  catalog::Transaction& catalog = context.catalog();
  const Relation& relation = open_sequence(catalog, oid.value, Needed);
  if (!relation.is_temporary()) context.require_writable("nextval()");
  catalog::SequenceMemory& memory = catalog.connection().sequences();
  Drawn& drawn = memory.sequences[relation.oid];
  if (drawn.cached > 0 && drawn.store == relation.store) {
    --drawn.cached;
    *drawn.current += relation.sequence.increment;
  } else {
    storage::Sequence& counter = catalog.sequence_store(relation.store);
    drawn.cached = 0;
    drawn.current =
        relation.sequence.cache == 1 ? advance(relation, counter) : advance_and_cache(relation, counter, drawn);
  }
  memory.last_used = relation.oid;
  return *drawn.current;
}

std::int64_t current_value(CallFrame& frame, RegClass oid) {
  catalog::Transaction& catalog = statement_context(frame).catalog();
  const Relation& sequence = open_sequence(catalog, oid.value, privilege::select | privilege::usage);
  if (const auto current = catalog.connection().sequences().sequences[sequence.oid].current) return *current;
  throw SqlError(SqlState::object_not_in_prerequisite_state,
                 "currval of sequence \"{}\" is not yet defined in this session", sequence.name);
}

std::int64_t last_value(CallFrame& frame) {
  catalog::Transaction& catalog = statement_context(frame).catalog();
  const Oid last = catalog.connection().sequences().last_used;
  if (catalog.find(last) == nullptr)
    throw SqlError(SqlState::object_not_in_prerequisite_state, "lastval is not yet defined in this session");
  return current_value(frame, {last});
}

std::int64_t set_value(CallFrame& frame, RegClass oid, std::int64_t value, bool is_called) {
  StatementContext& context = statement_context(frame);
  catalog::Transaction& catalog = context.catalog();
  const Relation& relation = open_sequence(catalog, oid.value, privilege::update);
  if (!relation.is_temporary()) context.require_writable("setval()");
  if (value < relation.sequence.minimum || value > relation.sequence.maximum) {
    throw SqlError(SqlState::numeric_value_out_of_range,
                   "setval: value {} is out of bounds for sequence \"{}\" ({}..{})", value, relation.name,
                   relation.sequence.minimum, relation.sequence.maximum);
  }
  Drawn& drawn = catalog.connection().sequences().sequences[relation.oid];
  if (is_called) drawn.current = value;
  drawn.cached = 0;
  catalog.sequence_store(relation.store).set({value, is_called});
  return value;
}

std::int64_t set_called_value(CallFrame& frame, RegClass oid, std::int64_t value) {
  return set_value(frame, oid, value, true);
}

std::optional<std::int64_t> stored_value(CallFrame& frame, RegClass oid) {
  catalog::Transaction& catalog = statement_context(frame).catalog();
  const Relation& sequence = open_sequence(catalog, oid.value, privilege::select | privilege::usage);
  const storage::SequenceState state = catalog.sequence_store(sequence.store).state();
  return state.is_called ? std::optional(state.last_value) : std::nullopt;
}

/// NULLs, and no error, for what is no sequence or may not be read: pg_dump asks about all at once.
Record stored_state(CallFrame& frame, RegClass oid) {
  catalog::Transaction& catalog = statement_context(frame).catalog();
  catalog.lock_relation(oid.value, LockMode::access_share);
  const auto* sequence = catalog.find<Relation>(oid.value);
  if (sequence == nullptr || sequence->kind != RelationKind::sequence ||
      (sequence->is_temporary() && sequence->schema != catalog.temporary_schema()) ||
      (catalog::held_privileges(catalog, catalog.role(), *sequence) & privilege::select) == 0)
    return record_of(frame.arena(), std::optional<std::int64_t>(), std::optional<bool>());
  const storage::SequenceState state = catalog.sequence_store(sequence->store).state();
  return record_of(frame.arena(), state.last_value, state.is_called);
}

/// Its argument has the type `internal`, which no query can supply.
std::int64_t next_identity(CallFrame& frame, IntegerOf<oid::internal, Oid> oid) {
  return next_value<0>(frame, {oid.value});
}

constexpr auto functions =
    builtins(function<next_value<privilege::usage | privilege::update>>("nextval").volatile_(),
             function<next_identity>(identity_function).volatile_(), function<current_value>("currval").volatile_(),
             function<last_value>("lastval").volatile_(), function<set_called_value>("setval").volatile_(),
             function<set_value>("setval").volatile_(), function<stored_value>("pg_sequence_last_value").volatile_(),
             record_function<stored_state, oid::int8, oid::boolean>("pg_get_sequence_data", "sequence_oid",
                                                                    "last_value,is_called")
                 .volatile_());

}  // namespace

extern constinit const Module sequence_module{.functions = functions};

}  // namespace pgwisp::ddl
