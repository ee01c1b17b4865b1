#include "sql/commands/tables/sequences.h"

#include "sql/commands/naming.h"
#include "sql/commands/statements.h"
#include "storage/transaction.h"

namespace pgwisp::ddl {
namespace {

using catalog::SequenceDefinition;
using Options = syntax::List<syntax::Option>;

struct Range {
  std::int64_t lowest;
  std::int64_t highest;
};

Range range_of(Oid type) {
  if (type == oid::int2) return {INT16_MIN, INT16_MAX};
  return type == oid::int4 ? Range{INT32_MIN, INT32_MAX} : Range{INT64_MIN, INT64_MAX};
}

template <class... Arguments>
void require(bool holds, ErrorFormat<Arguments...> message, Arguments&&... arguments) {
  if (!holds) throw SqlError(SqlState::invalid_parameter_value, message, std::forward<Arguments>(arguments)...);
}

void require_integer_type(Oid type, bool is_identity) {
  require(type == oid::int2 || type == oid::int4 || type == oid::int8, "{} type must be smallint, integer, or bigint",
          is_identity ? "identity column" : "sequence");
}

void apply_bounds(Command& command, SequenceDefinition& sequence, Options options, bool is_new) {
  // A bound that was the old type's own follows the type.
  const Range before = range_of(sequence.type);
  const syntax::Option* as = find_option(options, "as");
  if (as != nullptr) sequence.type = bind_type(*as->type_name, command.context).oid;
  require_integer_type(sequence.type, sequence.is_identity);
  const Range range = range_of(sequence.type);
  const auto apply = [&](std::string_view name, std::int64_t& bound, std::int64_t Range::* end,
                         std::int64_t by_default) {
    const syntax::Option* option = find_option(options, name);
    if (option != nullptr && option->kind != syntax::Option::none) {
      bound = option->as_integer();
    } else if (as != nullptr && !is_new && bound == before.*end) {
      bound = range.*end;
    } else if (is_new || option != nullptr) {
      bound = by_default;
    }
    require(bound >= range.lowest && bound <= range.highest, "{} ({}) is out of range for sequence data type {}",
            end == &Range::lowest ? "MINVALUE" : "MAXVALUE", bound, command.catalog.type(sequence.type).display_name());
  };
  apply("maxvalue", sequence.maximum, &Range::highest, sequence.increment > 0 ? range.highest : -1);
  apply("minvalue", sequence.minimum, &Range::lowest, sequence.increment > 0 ? 1 : range.lowest);
  require(sequence.minimum < sequence.maximum, "MINVALUE ({}) must be less than MAXVALUE ({})", sequence.minimum,
          sequence.maximum);
}

void require_within_bounds(const SequenceDefinition& sequence, std::string_view what, std::int64_t value) {
  require(value >= sequence.minimum, "{} value ({}) cannot be less than MINVALUE ({})", what, value, sequence.minimum);
  require(value <= sequence.maximum, "{} value ({}) cannot be greater than MAXVALUE ({})", what, value,
          sequence.maximum);
}

void apply_owner(Command& command, Relation& sequence, syntax::Names words) {
  if (sequence.sequence.is_identity)
    throw SqlError(SqlState::feature_not_supported, "cannot change ownership of identity sequence");
  sequence.sequence.owner_table = oid::none;
  sequence.sequence.owner_column = 0;
  if (words.size() == 1) {
    if (words.front() == "none") return;
    throw SqlError(SqlState::syntax_error, "invalid OWNED BY option").hint("Give a table and its column, or NONE.");
  }
  const Relation& table = command.catalog.open_relation(
      catalog::QualifiedName::from_parts(words.first(words.size() - 1)), LockMode::access_share);
  if (!table.is_table() && !table.is_foreign() && table.kind != RelationKind::view)
    throw SqlError(SqlState::wrong_object_type, "sequence cannot be owned by relation \"{}\"", table.name);
  if (table.owner != sequence.owner || table.schema != sequence.schema) {
    throw SqlError(SqlState::object_not_in_prerequisite_state, "sequence must {} as table it is linked to",
                   table.owner != sequence.owner ? "have same owner" : "be in same schema");
  }
  sequence.sequence.owner_table = table.oid;
  sequence.sequence.owner_column = column_number(table, words.back());
}

/// Gives the sequence a new counter, which goes on from the old one unless it is new or restarted.
void apply_options(Command& command, Relation& relation, Options options, bool is_new) {
  require_distinct(options);
  SequenceDefinition& sequence = relation.sequence;
  if (const auto* increment = find_option(options, "increment")) sequence.increment = increment->as_integer();
  require(sequence.increment != 0, "INCREMENT must not be zero");
  if (const auto* cycle = find_option(options, "cycle")) sequence.cycle = cycle->as_boolean();
  apply_bounds(command, sequence, options, is_new);
  if (is_new) sequence.start = sequence.increment > 0 ? sequence.minimum : sequence.maximum;
  if (const auto* start = find_option(options, "start")) sequence.start = start->as_integer();
  require_within_bounds(sequence, "START", sequence.start);

  storage::SequenceState state{sequence.start};
  if (const auto* restart = find_option(options, "restart")) {
    if (restart->kind != syntax::Option::none) state.last_value = restart->as_integer();
  } else if (relation.store != 0) {
    state = command.catalog.sequence_store(relation.store).state();
  }
  require_within_bounds(sequence, "RESTART", state.last_value);
  if (const auto* cache = find_option(options, "cache")) sequence.cache = cache->as_integer();
  require(sequence.cache > 0, "CACHE ({}) must be greater than zero", sequence.cache);
  if (const auto* owner = find_option(options, "owned_by")) apply_owner(command, relation, owner->names);

  if (relation.store != 0) command.context.transaction().drop(relation.store);
  relation.store = command.context.transaction().create_sequence(state);
}

void refuse_identity_options(Options options) {
  if (const auto* name = find_option(options, "sequence_name"))
    throw SqlError(SqlState::syntax_error, "invalid sequence option SEQUENCE NAME").at(name->location);
  for (const std::string_view name : {"logged", "unlogged"}) {
    if (find_option(options, name) != nullptr)
      throw SqlError(SqlState::internal_error, "option \"{}\" not recognized", name);
  }
}

/// A column's sequence is as its table is, unless an option says otherwise.
bool is_unlogged_sequence(const Relation& table, Options options) {
  const syntax::Option* logged = find_option(options, "logged");
  const syntax::Option* unlogged = find_option(options, "unlogged");
  if (logged == nullptr && unlogged == nullptr) return table.persistence == catalog::Persistence::unlogged;
  const int location =
      std::max(logged != nullptr ? logged->location : -1, unlogged != nullptr ? unlogged->location : -1);
  if (logged != nullptr && unlogged != nullptr)
    throw SqlError(SqlState::syntax_error, "conflicting or redundant options").at(location);
  if (table.persistence == catalog::Persistence::temporary)
    throw SqlError(SqlState::invalid_table_definition, "cannot set logged status of a temporary sequence").at(location);
  return unlogged != nullptr;
}

std::shared_ptr<Relation> make_sequence(Command& command, Oid schema, std::string_view name, bool unlogged) {
  std::shared_ptr<Relation> sequence = make_relation(command, RelationKind::sequence, schema, name, unlogged);
  sequence->columns = {{.name = "last_value", .type = {oid::int8}, .not_null = true},
                       {.name = "log_cnt", .type = {oid::int8}, .not_null = true},
                       {.name = "is_called", .type = {oid::boolean}, .not_null = true}};
  return sequence;
}

std::string column_sequence_name(Command& command, const Relation& table, int column, Options options) {
  const syntax::Option* given = find_option(options, "sequence_name");
  if (given == nullptr)
    return choose_name(command, Among::relations, table.schema, table.name, table.column(column).name, "seq");
  const auto name = catalog::QualifiedName::from_parts(given->names);
  if (!name.schema.empty() && command.catalog.named_schema(name).oid != table.schema)
    throw SqlError(SqlState::object_not_in_prerequisite_state,
                   "sequence must be in same schema as table it is linked to");
  claim_name(command, ObjectKind::relation, table.schema, name.name);
  return std::string(name.name);
}

}  // namespace

Oid create_column_sequence(Command& command, const Relation& table, int column, bool is_identity, Options options,
                           const Relation* model) {
  if (const auto* as = find_option(options, "as"))
    throw SqlError(SqlState::syntax_error, "conflicting or redundant options").at(as->location);
  const std::shared_ptr<Relation> sequence =
      make_sequence(command, table.schema, column_sequence_name(command, table, column, options),
                    is_unlogged_sequence(table, options));
  if (sequence->owner != table.owner) sequence->acl.reset();
  sequence->owner = table.owner;
  if (model != nullptr) sequence->sequence = model->sequence;
  sequence->sequence.type = table.column(column).type.oid;
  sequence->sequence.owner_table = table.oid;
  sequence->sequence.owner_column = column;
  sequence->sequence.is_identity = is_identity;
  apply_options(command, *sequence, options, model == nullptr);
  command.catalog.put(sequence);
  return sequence->oid;
}

void alter_sequence(Command& command, Oid sequence, Options options) {
  refuse_identity_options(options);
  command.catalog.lock_relation(sequence, LockMode::share_row_exclusive);
  command.change<Relation>(sequence, [&](Relation& changed) {
    apply_options(command, changed, options, false);
    const auto is_stored = [](const syntax::Option& option) {
      return option.name != "owned_by" && option.name != "generated";
    };
    if (std::ranges::any_of(options, is_stored)) changed.file = command.catalog.new_oid();
  });
}

void restart_sequence(Command& command, Oid sequence) {
  const syntax::Option restart{.name = "restart"};
  command.catalog.lock_relation(sequence, LockMode::access_exclusive);
  alter_sequence(command, sequence, {&restart, 1});
}

std::vector<Oid> owned_sequences(const Command& command, Oid table) {
  std::vector<Oid> sequences;
  for (const Object* dependent : command.catalog.objects().dependents(table)) {
    const auto* relation = dependent->as<Relation>();
    if (relation != nullptr && relation->sequence.owner_table == table) sequences.push_back(relation->oid);
  }
  return sequences;
}

void run(const ast::CreateSequence& statement, Command& command) {
  const Oid schema = relation_schema(command, statement.name);
  if (!claim_name(command, ObjectKind::relation, schema, statement.name.name, statement.if_not_exists)) return;
  refuse_identity_options(statement.options);
  const std::shared_ptr<Relation> sequence =
      make_sequence(command, schema, statement.name.name, statement.name.persistence == syntax::RelationName::unlogged);
  apply_options(command, *sequence, statement.options, true);
  command.catalog.put(sequence);
}

void run(const ast::AlterSequence& statement, Command& command) {
  const Relation* sequence = command.open_owned(statement.name, LockMode::share_row_exclusive, statement.if_exists);
  if (sequence == nullptr) return;
  if (sequence->kind != RelationKind::sequence) throw wrong_kind(*sequence, "a sequence");
  alter_sequence(command, sequence->oid, statement.options);
}

}  // namespace pgwisp::ddl
