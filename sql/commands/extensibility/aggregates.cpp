#include <map>

#include "base/ascii.h"
#include "catalog/objects/aggregate.h"
#include "catalog/representations.h"
#include "sql/commands/definitions/routines.h"
#include "sql/commands/definitions/signature.h"
#include "sql/commands/extensibility/aggregate_functions.h"
#include "sql/commands/extensibility/definition_options.h"
#include "sql/commands/extensibility/operators.h"
#include "sql/commands/extensibility/wrappers.h"
#include "sql/commands/naming.h"
#include "sql/commands/statements.h"
#include "sql/deparse/names.h"
#include "sql/routines/call_types.h"
#include "types/value_io.h"

namespace pgwisp::ddl {
namespace {

using catalog::AggregateSteps;
using catalog::Routine;

constexpr std::string_view aggregate_option_names[] = {
    "sfunc",    "stype",       "sspace",     "finalfunc",    "finalfunc_extra",  "finalfunc_modify",  "initcond",
    "msfunc",   "mstype",      "msspace",    "mfinalfunc",   "mfinalfunc_extra", "mfinalfunc_modify", "minitcond",
    "minvfunc", "combinefunc", "serialfunc", "deserialfunc", "sortop",           "basetype",          "hypothetical",
    "parallel"};

class AggregateDefiner {
 public:
  AggregateDefiner(Command& command, const ast::CreateAggregate& statement, Routine& routine)
      : command_(command), statement_(statement), routine_(routine) {
    for (const syntax::Option& option : statement.options) {
      std::string_view name = option.name;
      if (name == "sfunc1" || name == "stype1" || name == "initcond1") name.remove_suffix(1);
      if (std::ranges::count(aggregate_option_names, name) == 0) warn_of_unknown_option(command, "aggregate", option);
      options_[std::string(name)] = &option;
    }
  }

  void define() {
    routine_.kind = catalog::RoutineKind::aggregate;
    routine_.volatility = Volatility::immutable;
    routine_.cost = 1;
    routine_.source = "aggregate_dummy";
    routine_.is_ordered_set = statement_.direct_count >= 0;
    routine_.direct_arity = std::max(statement_.direct_count, 0);
    routine_.is_hypothetical = flag("hypothetical");
    if (routine_.is_hypothetical && !routine_.is_ordered_set)
      throw invalid_definition("only ordered-set aggregates can be hypothetical");
    require_needed_options();
    bind_inputs();
    if (const syntax::Option* parallel = given("parallel")) routine_.parallel = parallel_safety(*parallel);

    const auto definition = std::make_shared<catalog::AggregateDefinition>();
    routine_.aggregate = definition;
    routine_.result = define_steps(definition->plain, "");
    definition->moving.final_modify = routine_.is_ordered_set ? 'w' : 'r';
    if (given("mstype") != nullptr) define_moving_steps(definition->moving);
    define_recorded_functions(*definition);
    require_known_result(routine_, routine_.result);
    catalog::require_type_usage(command_.catalog, routine_.result);
    if (definition->plain.state_type == oid::internal) wrap_builtin_aggregate(command_, routine_);
    if (definition->moving.state_type == oid::internal && routine_.wrapped == nullptr)
      throw not_supported("a moving state of type internal");
  }

 private:
  const syntax::Option* given(const std::string& name) const {
    const auto found = options_.find(name);
    return found != options_.end() ? found->second : nullptr;
  }

  bool flag(const std::string& name) const { return given(name) != nullptr && given(name)->as_boolean(); }

  void require_needed_options() const {
    for (const char* name : {"stype", "sfunc"}) {
      if (given(name) == nullptr) throw invalid_definition(fmt::format("aggregate {} must be specified", name));
    }
    const bool moves = given("mstype") != nullptr;
    for (const char* name : {"msfunc", "minvfunc"}) {
      if (moves && given(name) == nullptr)
        throw invalid_definition(fmt::format("aggregate {} must be specified when mstype is specified", name));
    }
    for (const char* name : {"msfunc", "minvfunc", "mfinalfunc", "msspace", "minitcond"}) {
      if (!moves && given(name) != nullptr)
        throw invalid_definition(fmt::format("aggregate {} must not be specified without mstype", name));
    }
  }

  void bind_inputs() {
    const syntax::Option* base = given("basetype");
    if (statement_.parameters.has_value() == (base != nullptr)) {
      throw invalid_definition(base != nullptr ? "basetype is redundant with aggregate input type specification"
                                               : "aggregate input type must be specified");
    }
    if (statement_.parameters) {
      bind_parameters(command_, routine_, *statement_.parameters);
    } else if (const syntax::TypeName type = type_in_option(*base); !ascii::equal_ignoring_case(type.name, "any")) {
      const ast::RoutineParameter only{.type = &type};
      bind_parameters(command_, routine_, {&only, 1});
    }
    const std::span<const Oid> inputs = routine_.input_types;
    if (routine_.is_ordered_set && routine_.is_variadic && inputs.back() != oid::any)
      throw invalid_definition("a variadic ordered-set aggregate must use VARIADIC type ANY");
    const auto direct = static_cast<std::size_t>(routine_.direct_arity);
    const std::size_t aggregated = inputs.size() - direct;
    if (routine_.is_hypothetical && aggregated > 0 &&
        (routine_.is_variadic || direct < aggregated ||
         !std::ranges::equal(inputs.first(direct).last(aggregated), inputs.last(aggregated))))
      throw invalid_definition(
          "a hypothetical-set aggregate must have direct arguments matching its aggregated arguments");
  }

  /// The options of the moving steps have the prefix "m".
  void define_state(AggregateSteps& steps, const std::string& prefix) {
    steps.state_type = bind_type(type_in_option(*given(prefix + "stype")), command_.context).oid;
    const bool is_pseudo = command_.catalog.type(steps.state_type).kind == TypeKind::pseudo;
    if (is_pseudo && !is_polymorphic(steps.state_type) &&
        (steps.state_type != oid::internal || !command_.is_superuser())) {
      throw invalid_definition(fmt::format("aggregate transition data type cannot be {}",
                                           deparse::type_name(command_.catalog, steps.state_type)));
    }
    if (is_polymorphic(steps.state_type)) require_known_result(routine_, steps.state_type);
    catalog::require_type_usage(command_.catalog, steps.state_type);
    if (const syntax::Option* size = given(prefix + "sspace"))
      steps.state_size = static_cast<std::int32_t>(size->as_integer());
    if (const syntax::Option* initial = given(prefix + "initcond")) steps.initial_state = initial->as_text();
    if (Arena arena; steps.initial_state && !is_pseudo)
      ValueIo(command_.context, arena, steps.state_type).input(*steps.initial_state);

    steps.final_extra = flag(prefix + "finalfunc_extra");
    steps.final_modify = routine_.is_ordered_set ? 'w' : 'r';
    const syntax::Option* modify = given(prefix + "finalfunc_modify");
    if (modify == nullptr) return;
    const std::string_view word = modify->as_text();
    if (word != "read_only" && word != "shareable" && word != "read_write")
      throw SqlError(SqlState::syntax_error, "parameter \"{}\" must be READ_ONLY, SHAREABLE, or READ_WRITE",
                     modify->name);
    steps.final_modify = word == "read_write" ? 'w' : word.front();
  }

  std::vector<Oid> state_and(const AggregateSteps& steps, std::span<const Oid> inputs) const {
    std::vector<Oid> types{steps.state_type};
    types.insert(types.end(), inputs.begin(), inputs.end());
    return types;
  }

  std::vector<Oid> transition_inputs(const AggregateSteps& steps) const {
    const std::span<const Oid> inputs = routine_.input_types;
    const auto direct = static_cast<std::size_t>(routine_.direct_arity);
    return state_and(steps, direct > 0 && direct == inputs.size() ? inputs.last(1) : inputs.subspan(direct));
  }

  AggregateFunction function_in(const std::string& option, std::span<const Oid> inputs) const {
    const AggregateFunction found = find_aggregate_function(command_, name_in_option(*given(option)), inputs);
    const bool takes_any_number = routine_.is_variadic && routine_.input_types.back() == oid::any;
    if (takes_any_number && inputs.back() == oid::any && !found.routine.is_variadic) {
      throw SqlError(SqlState::datatype_mismatch, "function {} must accept VARIADIC ANY to be used in this aggregate",
                     found.routine.name);
    }
    return found;
  }

  const Routine& function_giving(Oid result, const std::string& option, std::string_view role,
                                 std::span<const Oid> inputs) const {
    const AggregateFunction found = function_in(option, inputs);
    if (found.result == result) return found.routine;
    throw SqlError(SqlState::datatype_mismatch, "return type of {} function {} is not {}", role, found.routine.name,
                   deparse::type_name(command_.catalog, result));
  }

  /// Gives the type of the result.
  Oid define_steps(AggregateSteps& steps, const std::string& prefix) {
    define_state(steps, prefix);
    const std::vector<Oid> inputs = transition_inputs(steps);
    const Routine& transition = function_giving(steps.state_type, prefix + "sfunc", "transition", inputs);
    steps.transition = transition.oid;
    if (transition.strict && !steps.initial_state) {
      if (inputs.size() < 2 || !is_binary_coercible(command_.catalog, inputs[1], steps.state_type)) {
        throw invalid_definition(
            "must not omit initial value when transition function is strict and transition type is not compatible with "
            "input type");
      }
      if (!is_held_alike(command_.catalog, inputs[1], steps.state_type))
        throw not_supported("a first row that stands for a state of another type");
    }
    if (given(prefix + "finalfunc") == nullptr) return steps.state_type;
    const std::span<const Oid> all = routine_.input_types;
    const AggregateFunction last =
        function_in(prefix + "finalfunc", state_and(steps, steps.final_extra ? all : all.first(routine_.direct_arity)));
    if (steps.final_extra && last.routine.strict)
      throw invalid_definition("final function with extra arguments must not be declared STRICT");
    steps.final_function = last.routine.oid;
    return last.result;
  }

  void define_moving_steps(AggregateSteps& steps) {
    const Oid result = define_steps(steps, "m");
    const Routine& inverse =
        function_giving(steps.state_type, "minvfunc", "inverse transition", transition_inputs(steps));
    steps.inverse = inverse.oid;
    if (inverse.strict != command_.catalog.routine(steps.transition).strict)
      throw invalid_definition("strictness of aggregate's forward and inverse transition functions must match");
    if (result == routine_.result) return;
    throw invalid_definition(fmt::format(
        "moving-aggregate implementation returns type {}, but plain implementation returns type {}",
        deparse::type_name(command_.catalog, result), deparse::type_name(command_.catalog, routine_.result)));
  }

  void define_recorded_functions(catalog::AggregateDefinition& definition) const {
    const Oid state = definition.plain.state_type;
    if ((given("serialfunc") != nullptr) != (given("deserialfunc") != nullptr))
      throw invalid_definition("must specify both or neither of serialization and deserialization functions");
    if (given("combinefunc") != nullptr) {
      const Routine& combine = function_giving(state, "combinefunc", "combine", std::array{state, state});
      if (state == oid::internal && combine.strict)
        throw invalid_definition("combine function with transition type internal must not be declared STRICT");
      definition.combine = combine.oid;
    }
    if (given("serialfunc") != nullptr) {
      if (state != oid::internal) {
        throw invalid_definition(
            "serialization functions may be specified only when the aggregate transition data type is internal");
      }
      definition.serialize = function_giving(oid::bytea, "serialfunc", "serialization", {&state, 1}).oid;
      definition.deserialize =
          function_giving(state, "deserialfunc", "deserialization", std::array{oid::bytea, state}).oid;
    }
    if (given("sortop") == nullptr) return;
    if (routine_.input_types.size() != 1)
      throw invalid_definition("sort operator can only be specified for single-argument aggregates");
    const Oid input = routine_.input_types.front();
    definition.sort_operator = exact_operator(command_, name_in_option(*given("sortop")), input, input).oid;
  }

  Command& command_;
  const ast::CreateAggregate& statement_;
  Routine& routine_;
  std::map<std::string, const syntax::Option*> options_;
};

}  // namespace

void run(const ast::CreateAggregate& statement, Command& command) {
  const auto routine = command.make<Routine>(creation_schema(command, statement.name), statement.name.name);
  AggregateDefiner(command, statement, *routine).define();
  store_routine(command, routine, statement.or_replace);
}

}  // namespace pgwisp::ddl
