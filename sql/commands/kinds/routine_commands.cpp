#include "base/ascii.h"
#include "sql/commands/kinds/usual.h"
#include "sql/commands/objects/fixed_objects.h"
#include "sql/deparse/names.h"
#include "types/postgres/missing.h"

namespace pgwisp::ddl {
namespace {

using catalog::Routine;

std::string describe_routine(const Command& command, const catalog::Address& address) {
  return "function " + deparse::routine_signature(command.catalog, command.catalog.routine(address.oid));
}

bool is_of_named_kind(const Lookup& lookup, const Routine& routine) {
  if (lookup.written.type == ast::ObjectType::aggregate) return routine.kind == catalog::RoutineKind::aggregate;
  return lookup.written.type == ast::ObjectType::routine ||
         (lookup.written.type == ast::ObjectType::procedure) == (routine.kind == catalog::RoutineKind::procedure);
}

Target skip_missing_routine(const Lookup& lookup) {
  std::string spelled;
  for (const syntax::TypeName* type : lookup.written.arguments.value_or(syntax::List<const syntax::TypeName*>()))
    spelled.append(spelled.empty() ? "" : ",").append(written_type_name(*type));
  return lookup.missing({SqlState::undefined_function, "{} {}({}) does not exist",
                         ascii::to_lower(keyword_of(lookup.written.type)), lookup.name.text(), spelled});
}

/// For a name with no list of types.
Target only_routine(const Lookup& lookup, const std::vector<const Routine*>& candidates, std::string_view noun) {
  const Routine* found = nullptr;
  for (const Routine* candidate : candidates) {
    if (!is_of_named_kind(lookup, *candidate)) continue;
    if (found == nullptr) found = candidate;
    if (found->input_types != candidate->input_types)
      throw SqlError(SqlState::ambiguous_function, "{} name \"{}\" is not unique", noun, lookup.name.text())
          .hint("Give its argument types.");
  }
  if (found != nullptr) return {found};
  if (lookup.if_exists) return skip_missing_routine(lookup);
  throw SqlError(SqlState::undefined_function, "could not find a {} named \"{}\"", noun, lookup.name.text());
}

Target find_routine_target(const Lookup& lookup) {
  Command& command = lookup.command;
  const bool is_aggregate = lookup.written.type == ast::ObjectType::aggregate;
  const std::string_view noun = is_aggregate                                        ? "aggregate"
                                : lookup.written.type == ast::ObjectType::procedure ? "procedure"
                                                                                    : "function";
  const std::vector<const Routine*> candidates = command.catalog.find_routines(lookup.name);
  if (!lookup.written.arguments) return only_routine(lookup, candidates, noun);
  std::vector<Oid> inputs;
  std::string spelled;
  for (const syntax::TypeName* argument : *lookup.written.arguments) {
    if (lookup.if_exists && !find_type(*argument, command.context))
      return lookup.missing({SqlState::undefined_object, "type \"{}\" does not exist", name_of(*argument).text()});
    inputs.push_back(type_or_shell(command, *argument));
    spelled.append(spelled.empty() ? "" : ", ").append(deparse::type_name(command.catalog, inputs.back()));
  }
  auto found = std::ranges::find(candidates, inputs, &Routine::input_types);
  // A procedure may be named with the types of its outputs too.
  for (auto other = candidates.begin(); other != candidates.end(); ++other) {
    if (!lookup.written.lacks_modes || lookup.written.type == ast::ObjectType::function ||
        !is_of_named_kind(lookup, **other) ||
        !std::ranges::equal((*other)->parameters, inputs, {}, &catalog::RoutineParameter::type))
      continue;
    if (found == candidates.end()) found = other;
    if ((*found)->input_types != (*other)->input_types)
      throw SqlError(SqlState::ambiguous_function, "{} name \"{}\" is not unique", noun, lookup.name.text());
  }
  if (found == candidates.end() && lookup.if_exists) return skip_missing_routine(lookup);
  if (found == candidates.end() && postgres::is_missing_function(lookup.name.schema, lookup.name.name, inputs))
    throw not_supported(fmt::format("the function {}({})", lookup.name.name, spelled));
  if (found == candidates.end())
    throw SqlError(SqlState::undefined_function, "{} {}({}) does not exist", noun, lookup.name.text(),
                   is_aggregate && spelled.empty() ? "*" : spelled);
  if (is_aggregate && !is_of_named_kind(lookup, **found))
    throw SqlError(SqlState::wrong_object_type, "function {}({}) is not an aggregate", lookup.name.text(), spelled);
  if (lookup.purpose == Purpose::drop && lookup.written.type == ast::ObjectType::function &&
      (*found)->kind == catalog::RoutineKind::aggregate)
    throw SqlError(SqlState::wrong_object_type, "\"{}\" is an aggregate function", lookup.name.text());
  if (!is_of_named_kind(lookup, **found))
    throw SqlError(SqlState::wrong_object_type, "{}({}) is not a {}", lookup.name.text(), spelled, noun);
  return {*found};
}

void place_routine(Command& command, const Object& routine, Oid schema, std::string_view name) {
  command.catalog.reserve_name(ObjectKind::routine, schema, name);
  if (find_routine(command, schema, name, routine.as<Routine>()->input_types) != nullptr)
    throw SqlError(SqlState::duplicate_function, "function {} already exists in schema \"{}\"", name,
                   command.catalog.schema_name(schema));
  usual::set_name(command, routine, schema, name);
}

void rename_routine(Command& command, const Target& target, const ast::Rename& statement) {
  usual::require_right_to_rename(command, *target.object);
  place_routine(command, *target.object, target.object->schema, statement.new_name);
}

void move_routine(Command& command, const Object& routine, const ast::SetSchema& statement) {
  const Oid schema = usual::destination(command, routine.schema, statement);
  if (schema != routine.schema) place_routine(command, routine, schema, routine.name);
}

}  // namespace

constinit const KindCommands commands_for_routine{
    .describe = describe_routine,
    .words = {ast::ObjectType::function, ast::ObjectType::procedure, ast::ObjectType::routine,
              ast::ObjectType::aggregate},
    .find = find_routine_target,
    .comment = usual::comment,
    .rename = rename_routine,
    .move = move_routine,
    .change_owner = usual::change_owner,
};

}  // namespace pgwisp::ddl
