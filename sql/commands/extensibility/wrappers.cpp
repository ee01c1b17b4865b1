#include "sql/commands/extensibility/wrappers.h"

#include "catalog/objects/aggregate.h"
#include "catalog/representations.h"
#include "sql/eval/wrapped_function.h"
#include "sql/routines/call_types.h"
#include "types/postgres/symbols.h"
#include "types/registry.h"
#include "types/support/support_functions.h"

namespace pgwisp::ddl {
namespace {

using catalog::Routine;

/// "$libdir/unaccent.so" is "unaccent".
std::string_view library_name(std::string_view path) {
  path.remove_prefix(path.rfind('/') + 1);
  return path.ends_with(".so") ? path.substr(0, path.size() - 3) : path;
}

std::vector<const Builtin*> builtins_with_symbol(const Routine& routine) {
  const bool is_internal = routine.language == catalog::Language::internal;
  const std::string_view library = library_name(routine.library);
  if (is_internal && !postgres::is_internal_symbol(routine.source))
    throw SqlError(SqlState::undefined_function, "there is no built-in function named \"{}\"", routine.source);
  const std::vector<postgres::SymbolUse> uses = postgres::uses_of_symbol(library, routine.source);
  std::vector<const Builtin*> found;
  for (const registry::Function& entry : registry::functions()) {
    const Builtin& code = *entry.builtin;
    if (is_internal != (entry.extension == nullptr) || code.aggregate != nullptr) continue;
    const bool has_symbol = is_internal
                                ? postgres::has_internal_symbol(entry.oid, code.name, routine.source)
                                : std::ranges::count(uses, postgres::SymbolUse(code.name, code.parameters.size())) != 0;
    if (has_symbol) found.push_back(&code);
  }
  if (!found.empty()) return found;
  if (is_internal) throw not_supported(fmt::format("the internal function \"{}\"", routine.source));
  throw not_supported(fmt::format(R"(the function "{}" of the library "{}")", routine.source, routine.library))
      .hint("pgwisp loads no libraries. A routine in C can only name a function of a built-in extension.");
}

bool is_declared_exactly(const Routine& routine, const Builtin& code) {
  return routine.result == code.result && std::ranges::equal(routine.input_types, code.parameters);
}

bool has_outputs_of(const Routine& routine, const Builtin& code) {
  std::vector<Oid> outputs;
  for (const catalog::RoutineParameter& parameter : routine.parameters) {
    if (parameter.is_output()) outputs.push_back(parameter.type);
  }
  return code.result != oid::record || code.output_names.empty() || std::ranges::equal(outputs, code.output_types);
}

/// With polymorphic types or shells, only a call can tell.
bool may_wrap(Command& command, const Routine& routine, const Builtin& code) {
  const bool is_window = routine.kind == catalog::RoutineKind::window;
  if (routine.returns_set != (code.set != nullptr) || is_window != (code.window != nullptr) ||
      routine.input_types.size() < code.parameters.size() || !has_outputs_of(routine, code))
    return false;
  if (is_window || routine.result == oid::trigger || routine.result == oid::event_trigger)
    return is_declared_exactly(routine, code);
  const auto is_open = [&](Oid type) { return is_polymorphic(type) || is_shell_type(command.catalog, type); };
  return is_open(routine.result) || std::ranges::any_of(routine.input_types, is_open) ||
         eval::can_wrap(code, routine.input_types, routine.result, command.context);
}

bool takes_aggregate_inputs(const catalog::Transaction& catalog, const Routine& aggregate, const Builtin& code) {
  if (aggregate.is_ordered_set != code.is_ordered_set) return false;
  if (code.is_ordered_set && code.is_variadic) {
    const auto direct = static_cast<std::size_t>(aggregate.direct_arity);
    const std::size_t count = aggregate.input_types.size();
    return aggregate.is_hypothetical && (aggregate.is_variadic ? direct == 1 && count == 1 : 2 * direct == count);
  }
  const auto fits = [&](Oid given, Oid wanted) {
    return is_binary_coercible(catalog, given, wanted) &&
           (catalog.type(wanted).kind == TypeKind::pseudo || is_held_alike(catalog, given, wanted));
  };
  return aggregate.direct_arity == code.direct_arity &&
         std::ranges::equal(aggregate.input_types, code.parameters, fits);
}

}  // namespace

void wrap_builtin(Command& command, Routine& routine) {
  if (routine.kind == catalog::RoutineKind::procedure) throw not_supported("a procedure in the language internal or c");
  std::vector<const Builtin*> candidates = builtins_with_symbol(routine);
  std::erase_if(candidates, [&](const Builtin* code) { return !may_wrap(command, routine, *code); });
  if (candidates.empty())
    throw not_supported(fmt::format("declaring \"{}\" with types that are not stored as its own are", routine.source));
  const Builtin& code = **std::ranges::max_element(candidates, {}, [&](const Builtin* candidate) {
    return std::pair(is_declared_exactly(routine, *candidate), candidate->parameters.size());
  });
  routine.wrapped = &code;
  const auto orders_alike = [&](Oid declared, Oid own) {
    return command.catalog.type(own).kind != TypeKind::pseudo && is_ordered_alike(command.catalog, declared, own);
  };
  if (code.comparison != Comparison::none && std::ranges::equal(routine.input_types, code.parameters, orders_alike))
    routine.wrapped_comparison = code.comparison;
}

void wrap_builtin_aggregate(const Command& command, Routine& aggregate) {
  const catalog::Transaction& catalog = command.catalog;
  const catalog::AggregateSteps& steps = aggregate.aggregate->plain;
  const Routine& transition = catalog.routine(steps.transition);
  const Routine& last = catalog.routine(steps.final_function);
  const std::string_view name =
      transition.is_system() && last.is_system() ? aggregate_made_of(transition.name, last.name) : "";
  for (const registry::Function& entry : registry::functions_named(name)) {
    const Builtin& code = *entry.builtin;
    if (code.aggregate == nullptr || code.result != last.result || !takes_aggregate_inputs(catalog, aggregate, code))
      continue;
    aggregate.wrapped = &code;
    return;
  }
  throw not_supported("an aggregate whose state of type internal is not that of a built-in aggregate");
}

}  // namespace pgwisp::ddl
