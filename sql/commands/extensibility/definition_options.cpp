#include "sql/commands/extensibility/definition_options.h"

#include "sql/deparse/names.h"
#include "types/postgres/facts.h"

namespace pgwisp::ddl {

catalog::QualifiedName name_in_option(const syntax::Option& option) {
  if (option.kind == syntax::Option::list) return catalog::QualifiedName::from_parts(option.names);
  const syntax::TypeName name = type_in_option(option);
  return {name.database, name.schema, name.name};
}

syntax::TypeName type_in_option(const syntax::Option& option) {
  if (option.type_name != nullptr) return *option.type_name;
  syntax::TypeName name;
  name.name = option.as_text();
  if (option.kind == syntax::Option::string) return name;
  throw SqlError(SqlState::syntax_error, "argument of {} must be a name", option.name);
}

void warn_of_unknown_option(const Command& command, std::string_view subject, const syntax::Option& option) {
  command.notify({SqlState::syntax_error, "{} attribute \"{}\" not recognized", subject, option.name},
                 Severity::warning);
}

const catalog::Routine* find_exact_function(const Command& command, const catalog::QualifiedName& name,
                                            std::span<const Oid> inputs) {
  if (!name.schema.empty()) command.catalog.named_schema(name);
  for (const catalog::Routine* routine : command.catalog.find_routines(name)) {
    if (routine->kind != catalog::RoutineKind::procedure && std::ranges::equal(routine->input_types, inputs))
      return routine;
  }
  if ((name.schema.empty() || name.schema == "pg_catalog") && postgres::find_function(name.name, inputs) != nullptr)
    throw not_supported("the function " + spell_call(command, name, inputs));
  return nullptr;
}

const catalog::Routine& exact_function(const Command& command, const catalog::QualifiedName& name,
                                       std::span<const Oid> inputs) {
  if (const catalog::Routine* found = find_exact_function(command, name, inputs)) return *found;
  throw SqlError(SqlState::undefined_function, "function {} does not exist", spell_call(command, name, inputs));
}

std::string spell_call(const Command& command, const catalog::QualifiedName& name, std::span<const Oid> inputs) {
  std::string spelled;
  for (const Oid type : inputs)
    spelled.append(spelled.empty() ? "" : ", ").append(deparse::type_name(command.catalog, type));
  return fmt::format("{}({})", name.text(), spelled);
}

void require_execute(const Command& command, const catalog::Routine& routine) {
  catalog::require_privilege(command.catalog, command.catalog.role(), routine, catalog::privilege::execute);
}

void require_superuser_to(const Command& command, std::string_view action) {
  if (!command.is_superuser()) throw SqlError(SqlState::insufficient_privilege, "must be superuser to {}", action);
}

void require_owner_of_either(const Command& command, Oid type, Oid other_type) {
  const catalog::Transaction& catalog = command.catalog;
  for (const Oid side : {type, other_type}) {
    const auto* made = catalog.find<UserType>(side);
    if (catalog::has_privileges_of(catalog, catalog.role(),
                                   made != nullptr ? made->owner : catalog::bootstrap_superuser))
      return;
  }
  throw SqlError(SqlState::insufficient_privilege, "must be owner of type {} or type {}",
                 deparse::type_name(catalog, type), deparse::type_name(catalog, other_type));
}

}  // namespace pgwisp::ddl
