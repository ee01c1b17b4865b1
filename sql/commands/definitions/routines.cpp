#include "sql/commands/definitions/routines.h"

#include <cstdlib>

#include "catalog/bound/substitute.h"
#include "sql/commands/access/acl.h"
#include "sql/commands/access/settings.h"
#include "sql/commands/definitions/signature.h"
#include "sql/commands/extensibility/wrappers.h"
#include "sql/commands/extensions/members.h"
#include "sql/commands/naming.h"
#include "sql/commands/objects/lookup.h"
#include "sql/commands/statements.h"
#include "sql/routines/routine_program.h"
#include "sql/routines/sql_body.h"
#include "sql/syntax/syntax_query.h"

namespace pgwisp::ddl {
namespace {

using catalog::Routine;

float positive_number(const syntax::Option& option) {
  // As in PostgreSQL, a number with a point, or a very large one, ends at its first underscore.
  const float value = std::strtof(std::string(option.text).c_str(), nullptr);
  if (!(value > 0))
    throw SqlError(SqlState::invalid_parameter_value, "{} must be positive", option.name == "cost" ? "COST" : "ROWS");
  return value;
}

void apply_option(const Command& command, Routine& routine, const syntax::Option& option) {
  const std::string_view name = option.name;
  if (name == "as" || name == "language") return;
  if (routine.kind == catalog::RoutineKind::procedure && name != "security")
    throw invalid_definition("invalid attribute in procedure definition").at(option.location);
  if (name == "volatility") {
    routine.volatility = static_cast<Volatility>(option.as_text().front());
  } else if (name == "strict") {
    routine.strict = option.as_boolean();
  } else if (name == "security") {
    routine.security_definer = option.as_boolean();
  } else if (name == "leakproof") {
    routine.leakproof = option.as_boolean();
    if (routine.leakproof && !command.is_superuser())
      throw SqlError(SqlState::insufficient_privilege, "only superuser can define a leakproof function");
  } else if (name == "cost") {
    routine.cost = positive_number(option);
  } else if (name == "rows") {
    routine.rows = positive_number(option);
    if (!routine.returns_set)
      throw SqlError(SqlState::invalid_parameter_value, "ROWS is not applicable when function does not return a set");
  } else if (name == "parallel") {
    routine.parallel = parallel_safety(option);
  } else if (name == "window" && routine.language == catalog::Language::internal) {
    routine.kind = catalog::RoutineKind::window;
  } else {
    throw not_supported(fmt::format("the function attribute \"{}\"", name));
  }
}

void apply_options(Command& command, Routine& routine, const ast::RoutineOptions& written) {
  require_distinct(written.options);
  for (const syntax::Option& option : written.options) apply_option(command, routine, option);
  for (const syntax::SetVariable& clause : written.settings) apply_setting(command, routine.settings, clause);
}

catalog::Language language_of(const Command& command, const ast::CreateRoutine& statement) {
  const syntax::Option* language = find_option(statement.options, "language");
  const bool has_inline_body = statement.return_value != nullptr || statement.atomic_body;
  if (language == nullptr && !has_inline_body) throw invalid_definition("no language specified");
  const std::string_view name = language != nullptr ? language->as_text() : "sql";
  catalog::require_language_usage(command.catalog, name);
  if (name == "sql") return catalog::Language::sql;
  if (name != "plpgsql" && name != "c" && name != "internal") throw unknown_language(name);
  if (has_inline_body) throw invalid_definition("inline SQL function body only valid for language SQL");
  if (name == "plpgsql") return catalog::Language::plpgsql;
  return name == "c" ? catalog::Language::c : catalog::Language::internal;
}

void bind_inline_body(Command& command, Routine& routine, const ast::CreateRoutine& statement) {
  if (std::ranges::any_of(routine.input_types, is_polymorphic))
    throw invalid_definition("SQL function with unquoted function body cannot have polymorphic arguments");
  const CallTypes types = CallTypes::of(routine, command.context);
  const auto add = [&](const syntax::Query& query) {
    routine.body.push_back(bound::without_locations(bind_routine_statement(query, routine, types, command.context)));
  };
  routine.body_form = statement.atomic_body ? Routine::BodyForm::atomic : Routine::BodyForm::return_expression;
  if (!statement.atomic_body) {
    const syntax::Target target{.expr = statement.return_value};
    syntax::Select select;
    select.targets = {&target, 1};
    return add(select);
  }
  for (const syntax::Statement& inner : *statement.atomic_body) {
    if (inner.as<syntax::Query>() == nullptr) throw not_supported("a statement other than a query in BEGIN ATOMIC");
    add(*inner.as<syntax::Query>());
  }
}

void define_body(Command& command, Routine& routine, const ast::CreateRoutine& statement) {
  const syntax::Option* quoted = find_option(statement.options, "as");
  const bool has_inline_body = statement.return_value != nullptr || statement.atomic_body;
  if ((quoted != nullptr) == has_inline_body)
    throw invalid_definition(has_inline_body ? "duplicate function body specified" : "no function body specified");
  if (has_inline_body) return bind_inline_body(command, routine, statement);
  if (routine.language == catalog::Language::c) {
    routine.library = quoted->names.front();
    routine.source = quoted->names.size() > 1 && quoted->names[1] != "-" ? quoted->names[1] : routine.name;
    return wrap_builtin(command, routine);
  }
  if (quoted->names.size() != 1) throw invalid_definition("only one AS item needed for this language");
  routine.source = quoted->names.front();
  if (routine.language != catalog::Language::internal) return;
  if (routine.source.empty()) routine.source = routine.name;
  wrap_builtin(command, routine);
}

/// Makes the routine take the place of the one with its name and input types, if there is one.
void replace_or_add(Command& command, Routine& routine, bool or_replace) {
  command.catalog.reserve_name(ObjectKind::routine, routine.schema, routine.name);
  const Routine* found = find_routine(command, routine.schema, routine.name, routine.input_types);
  if (found == nullptr) return apply_default_privileges(command, routine);
  if (!or_replace)
    throw SqlError(SqlState::duplicate_function, "function \"{}\" already exists with same argument types",
                   routine.name);
  command.require_owner(*found);
  const std::shared_ptr<const Routine> old = command.catalog.edit<Routine>(found->oid);
  require_compatible_signature(*old, routine);
  require_replaceable_in_script(command, *old);
  // Indexes are built on what their classes' operators were known to compare.
  const auto is_operator = [](const Object* user) { return user->object_kind == ObjectKind::operator_; };
  if (old->wrapped_comparison != routine.wrapped_comparison &&
      std::ranges::any_of(command.catalog.objects().dependents(old->oid), is_operator))
    throw not_supported("changing which built-in comparison an operator's function makes");
  if (old->is_ordered_set != routine.is_ordered_set || old->is_hypothetical != routine.is_hypothetical)
    throw SqlError(SqlState::wrong_object_type, "cannot change routine kind");
  if (old->direct_arity != routine.direct_arity)
    throw invalid_definition("cannot change number of direct arguments of an aggregate function");
  static_cast<Object&>(routine) = *old;
}

}  // namespace

char parallel_safety(const syntax::Option& option) {
  const std::string_view safety = option.as_text();
  if (safety == "safe" || safety == "restricted" || safety == "unsafe") return safety.front();
  throw SqlError(SqlState::syntax_error, "parameter \"parallel\" must be SAFE, RESTRICTED, or UNSAFE");
}

void store_routine(Command& command, const std::shared_ptr<Routine>& routine, bool or_replace) {
  replace_or_add(command, *routine, or_replace);
  command.catalog.put(routine);
  command.note_subject(address_of(*routine));
}

void run(const ast::CreateRoutine& statement, Command& command) {
  const auto routine = command.make<Routine>(creation_schema(command, statement.name), statement.name.name);
  routine->language = language_of(command, statement);
  if (statement.is_procedure) routine->kind = catalog::RoutineKind::procedure;
  bind_signature(command, *routine, statement);
  if (routine->returns_set) routine->rows = 1000;
  if (routine->language == catalog::Language::internal || routine->language == catalog::Language::c) routine->cost = 1;
  apply_options(command, *routine, statement);
  define_body(command, *routine, statement);
  store_routine(command, routine, statement.or_replace);
  command.context.routine_calls().check_body(*routine);
}

void run(const ast::AlterRoutine& statement, Command& command) {
  const Object& routine = *find_owned_target(command, statement.target, LockMode::access_share).object;
  if (routine.as<Routine>()->kind == catalog::RoutineKind::aggregate)
    throw SqlError(SqlState::wrong_object_type, "\"{}\" is an aggregate function", routine.name);
  command.change<Routine>(routine.oid, [&](Routine& changed) { apply_options(command, changed, statement); });
}

}  // namespace pgwisp::ddl
