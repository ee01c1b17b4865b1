#include "sql/commands/definitions/signature.h"

#include "catalog/representations.h"
#include "sql/commands/extensibility/base_types.h"
#include "sql/deparse/names.h"
#include "sql/routines/call_types.h"

namespace pgwisp::ddl {
namespace {

using catalog::ParameterMode;
using catalog::Routine;
using catalog::RoutineParameter;

constexpr std::size_t most_parameters = 100;

bool is_compatible_family(Oid type) {
  return (type >= oid::anycompatible && type <= oid::anycompatiblerange) || type == oid::anycompatiblemultirange;
}

bool is_polymorphic_range(Oid type) {
  return type == oid::anyrange || type == oid::anycompatiblerange || type == oid::anymultirange ||
         type == oid::anycompatiblemultirange;
}

void require_deducible(const Routine& routine, Oid result) {
  const auto tells = [&](Oid input) {
    return is_polymorphic(input) && is_compatible_family(input) == is_compatible_family(result) &&
           (is_polymorphic_range(input) || !is_polymorphic_range(result));
  };
  if (is_polymorphic(result) && std::ranges::none_of(routine.input_types, tells))
    throw invalid_definition("cannot determine result data type");
}

bound::ExprPtr bind_parameter_default(Command& command, const syntax::Expr& expr, Oid type) {
  const bound::ValueType wanted =
      is_polymorphic(type) ? bound::ValueType() : bound::ValueType{type, -1, command.catalog.type(type).collation};
  return bind_expression(expr, command.context, {.use = ExpressionUse::parameter_default, .type = wanted});
}

/// Only a routine that is in no language of pgwisp's own can have a shell type, and its result may make one.
Oid bind_routine_type(Command& command, const Routine& routine, const syntax::TypeName& name, bool is_result) {
  const bool is_wrapper = routine.language == catalog::Language::internal || routine.language == catalog::Language::c;
  const std::optional<bound::ValueType> found = find_type(name, command.context);
  if (!found && is_result && is_wrapper && name.array_dimensions == 0) {
    if (!name.modifiers.empty())
      throw SqlError(SqlState::syntax_error, "type modifier cannot be specified for shell type \"{}\"", name.name);
    command.notify(SqlError(SqlState::undefined_object, "type \"{}\" is not yet defined", name.name)
                       .detail("Creating a shell type definition."));
    return make_shell_type(command, name);
  }
  if (!found || !is_shell_type(command.catalog, found->oid)) return bind_type(name, command.context).oid;
  if (routine.language == catalog::Language::sql || routine.kind == catalog::RoutineKind::aggregate) {
    throw SqlError(SqlState::invalid_function_definition, "{} cannot {} shell type {}",
                   routine.language == catalog::Language::sql ? "SQL function" : "aggregate",
                   is_result ? "return" : "accept", name.name);
  }
  command.notify(
      {SqlState::wrong_object_type, "{} type {} is only a shell", is_result ? "return" : "argument", name.name});
  return found->oid;
}

void add_parameter(Command& command, Routine& routine, const ast::RoutineParameter& written) {
  RoutineParameter parameter{std::string(written.name), bind_routine_type(command, routine, *written.type, false),
                             static_cast<ParameterMode>(written.mode)};
  catalog::require_type_usage(command.catalog, parameter.type);
  if (written.type->is_set) throw invalid_definition("functions cannot accept set arguments");
  for (const RoutineParameter& other : routine.parameters) {
    const bool share_a_side =
        (other.is_input() && parameter.is_input()) || (other.is_output() && parameter.is_output());
    if (!parameter.name.empty() && other.name == parameter.name && share_a_side)
      throw SqlError(SqlState::invalid_function_definition, "parameter name \"{}\" used more than once",
                     parameter.name);
  }
  if (parameter.is_input() || routine.kind == catalog::RoutineKind::procedure) {
    if (routine.is_variadic) throw invalid_definition("VARIADIC parameter must be the last input parameter");
    if (routine.default_count > 0 && written.default_value == nullptr)
      throw invalid_definition("input parameters after one with a default value must also have defaults");
  }
  if (parameter.mode == ParameterMode::variadic) {
    routine.is_variadic = true;
    if (!command.catalog.type(parameter.type).is_array() && parameter.type != oid::anyarray &&
        parameter.type != oid::anycompatiblearray && parameter.type != oid::any)
      throw invalid_definition("VARIADIC parameter must be an array");
  }
  if (written.default_value != nullptr) {
    if (!parameter.is_input()) throw invalid_definition("only input parameters can have default values");
    parameter.default_value = bind_parameter_default(command, *written.default_value, parameter.type);
    ++routine.default_count;
  }
  if (parameter.is_input()) routine.input_types.push_back(parameter.type);
  routine.parameters.push_back(std::move(parameter));
}

std::vector<const RoutineParameter*> side_of(const Routine& routine, bool (RoutineParameter::*is_on_side)() const) {
  std::vector<const RoutineParameter*> side;
  for (const RoutineParameter& parameter : routine.parameters) {
    if ((parameter.*is_on_side)()) side.push_back(&parameter);
  }
  return side;
}

}  // namespace

SqlError invalid_definition(std::string_view why) { return {SqlState::invalid_function_definition, "{}", why}; }

void bind_parameters(Command& command, Routine& routine, syntax::List<ast::RoutineParameter> parameters) {
  if (parameters.size() > most_parameters + catalog::max_columns) throw invalid_definition("too many parameters");
  for (const ast::RoutineParameter& parameter : parameters) add_parameter(command, routine, parameter);
  if (routine.input_types.size() > most_parameters)
    throw SqlError(SqlState::too_many_arguments, "functions cannot have more than {} arguments", most_parameters);
}

void require_known_result(const Routine& routine, Oid result) {
  require_deducible(routine, result);
  if (result == oid::internal && std::ranges::count(routine.input_types, oid::internal) == 0)
    throw invalid_definition("unsafe use of pseudo-type \"internal\"");
}

void bind_signature(Command& command, Routine& routine, const ast::CreateRoutine& statement) {
  bind_parameters(command, routine, statement.parameters);
  const std::vector<const RoutineParameter*> outputs = side_of(routine, &RoutineParameter::is_output);
  if (!outputs.empty())
    routine.result = outputs.size() > 1 || statement.is_procedure ? oid::record : outputs.front()->type;
  if (statement.result != nullptr) {
    const Oid declared = bind_routine_type(command, routine, *statement.result, true);
    catalog::require_type_usage(command.catalog, declared);
    if (!outputs.empty() && declared != routine.result) {
      throw SqlError(SqlState::invalid_function_definition, "function result type must be {} because of OUT parameters",
                     deparse::type_name(command.catalog, routine.result));
    }
    routine.result = declared;
    routine.returns_set = statement.result->is_set;
  } else if (outputs.empty()) {
    if (!statement.is_procedure) throw invalid_definition("function result type must be specified");
    routine.result = oid::void_type;
  }
  require_known_result(routine, routine.result);
  for (const RoutineParameter* output : outputs) require_deducible(routine, output->type);
}

void require_compatible_signature(const Routine& old, const Routine& replacement) {
  if (old.kind != replacement.kind) throw SqlError(SqlState::wrong_object_type, "cannot change routine kind");
  const auto same_column = [](const RoutineParameter* left, const RoutineParameter* right) {
    return left->name == right->name && left->type == right->type;
  };
  if (old.result != replacement.result || old.returns_set != replacement.returns_set ||
      (old.result == oid::record &&
       !std::ranges::equal(side_of(old, &RoutineParameter::is_output),
                           side_of(replacement, &RoutineParameter::is_output), same_column)))
    throw invalid_definition("cannot change return type of existing function").hint("Drop the function first.");
  const std::vector<const RoutineParameter*> inputs = side_of(replacement, &RoutineParameter::is_input);
  auto input = inputs.begin();
  for (const RoutineParameter* before : side_of(old, &RoutineParameter::is_input)) {
    const RoutineParameter& after = **input++;
    if (!before->name.empty() && before->name != after.name)
      throw SqlError(SqlState::invalid_function_definition, "cannot change name of input parameter \"{}\"",
                     before->name);
    if (before->default_value && !after.default_value)
      throw invalid_definition("cannot remove parameter defaults from existing function");
    if (before->default_value && before->default_value->type.oid != after.default_value->type.oid)
      throw invalid_definition("cannot change data type of existing parameter default value");
  }
}

}  // namespace pgwisp::ddl
