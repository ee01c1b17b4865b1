#include "sql/bind/expressions/calls.h"

#include <algorithm>

#include "catalog/transaction.h"
#include "sql/bind/expressions/aggregates.h"
#include "sql/bind/expressions/coercion.h"
#include "sql/bind/expressions/collation.h"
#include "sql/bind/expressions/expression.h"
#include "sql/bind/expressions/fields.h"
#include "sql/bind/expressions/overloads.h"
#include "sql/bind/expressions/polymorphism.h"
#include "sql/bind/writes/returning.h"
#include "sql/context/statement_context.h"
#include "types/postgres/missing.h"
#include "types/registry.h"
#include "types/text/keywords.h"

namespace pgwisp::binding {
namespace {

using catalog::Routine;
using catalog::RoutineKind;

constexpr std::size_t max_arguments = 100;

/// CALL has an argument for each OUT parameter too.
Routine with_outputs_as_inputs(Routine routine) {
  if (routine.kind != RoutineKind::procedure) return routine;
  routine.input_types.clear();
  for (catalog::RoutineParameter& parameter : routine.parameters) {
    if (!parameter.is_input()) parameter.mode = catalog::ParameterMode::in_out;
    routine.input_types.push_back(parameter.type);
  }
  return routine;
}

ExprPtr respelled(const Expr& expr, bound::Spelling spelling) {
  bound::Node node = expr.node;
  if (auto* call = std::get_if<bound::Call>(&node)) call->spelling = spelling;
  return make_expr(std::move(node), expr.type, expr.args, expr.location);
}

/// Resolves one call whose arguments have been bound.
class CallResolver {
 public:
  CallResolver(Scope& scope, const syntax::Call& call, ExprList args, std::vector<std::string_view> names = {})
      : scope_(scope),
        binder_(scope.binder),
        call_(call),
        args_(std::move(args)),
        names_(std::move(names)),
        types_(types_of(args_)) {}

  /// Null if no one function is the best.
  ExprPtr try_resolve(const ExprPtr& set_call_before) {
    candidates_ = function_candidates(binder_, call_.name, {types_, names_, call_.variadic});
    const auto exact = std::ranges::find(candidates_, types_, &Candidate::types);
    if (exact != candidates_.end()) return exact->is_ambiguous ? nullptr : finish(*exact, set_call_before);
    const Type* type = named_type();
    if (type != nullptr && is_cast_request(*type)) return cast_to(*type);
    keep_best(binder_, candidates_, types_);
    if (candidates_.size() == 1 && !candidates_[0].is_ambiguous) return finish(candidates_[0], set_call_before);
    // In PostgreSQL each cast function is named after its type.
    const bool has_cast_function = type != nullptr && cast_method(*type) == CastMethod::function;
    return has_cast_function ? cast_to(*type) : nullptr;
  }

  ExprPtr resolve(const ExprPtr& set_call_before) {
    if (ExprPtr result = try_resolve(set_call_before)) return result;
    if (args_.size() == 1 && is_plain() && call_.name.schema.empty()) {
      if (ExprPtr field = select_field(binder_, args_[0], call_.name.name)) return field;
    }
    throw no_choice("function");
  }

  ExprPtr resolve_procedure() {
    std::deque<Routine> widened;
    std::vector<const Routine*> routines = binder_.catalog.find_routines(catalog_name(call_.name));
    for (const Routine*& routine : routines) routine = &widened.emplace_back(with_outputs_as_inputs(*routine));
    candidates_ = function_candidates(binder_, routines, {types_, names_, call_.variadic});
    const auto is_inexact = [&](const Candidate& candidate) { return candidate.types != types_; };
    if (!std::ranges::all_of(candidates_, is_inexact)) std::erase_if(candidates_, is_inexact);
    keep_best(binder_, candidates_, types_);
    if (candidates_.size() != 1 || candidates_[0].is_ambiguous) throw no_choice("procedure");
    const Routine& routine = *candidates_[0].routine;
    if (routine.kind != RoutineKind::procedure) {
      throw SqlError(SqlState::wrong_object_type, "{} is not a procedure", signature())
          .hint("To call a function, use SELECT.")
          .at(call_.location);
    }
    refuse_aggregate_syntax();
    ExprList args;
    const std::vector<Oid> parameters = arrange(candidates_[0], args);
    convert_arguments(binder_, args, parameters, routine.result);
    pack_variadic(candidates_[0], args);
    return make_call(scope_, routine, {}, routine.result, std::move(args), call_.location);
  }

 private:
  SqlError no_choice(std::string_view kind) const {
    if (!call_.name.schema.empty()) binder_.catalog.named_schema(catalog_name(call_.name));
    if (!candidates_.empty()) {
      return SqlError(SqlState::ambiguous_function, "{} {} is not unique", kind, signature())
          .hint("Could not choose a best candidate {}. You might need to add explicit type casts.", kind)
          .at(call_.location);
    }
    if (postgres::is_missing_function(call_.name.schema, call_.name.name, types_)) {
      return not_supported("the function " + signature()).at(call_.location);
    }
    const auto others = postgres::versions_with_function(call_.name.schema, call_.name.name, types_);
    return SqlError(SqlState::undefined_function, "{} {} does not exist", kind, signature())
        .hint("No {} matches the given name and argument types. You might need to add explicit type casts.", kind)
        .found_in(others ? others : versions_with_keyword(call_.name.name))
        .at(call_.location);
  }

  bool is_plain() const { return names_.empty() && !call_.variadic && aggregate_syntax().empty() && !call_.over; }

  /// The first thing in the call that only an aggregate may have.
  std::string_view aggregate_syntax() const {
    if (call_.star) return "*";
    if (call_.distinct) return "DISTINCT";
    if (call_.within_group) return "WITHIN GROUP";
    if (!call_.order_by.empty()) return "ORDER BY";
    return call_.filter != nullptr ? "FILTER" : "";
  }

  std::string signature() const {
    std::string text = dotted(call_.name) + "(";
    const std::size_t positional = types_.size() - names_.size();
    for (std::size_t index = 0; index < types_.size(); ++index) {
      if (index > 0) text += ", ";
      if (index >= positional) text.append(names_[index - positional]).append(" => ");
      text += binder_.name_of(types_[index]);
    }
    return text + ")";
  }

  /// The type that `name(value)` may be a cast to.
  const Type* named_type() const {
    if (args_.size() != 1 || !names_.empty()) return nullptr;
    const Type* type = binder_.catalog.find_type(catalog_name(call_.name));
    if (type == nullptr || type->kind == TypeKind::composite) return nullptr;
    // Like functions, these are not looked for in the temporary schema.
    const bool is_hidden =
        call_.name.schema.empty() && binder_.catalog.schema_of(*type) == binder_.catalog.temporary_schema();
    return is_hidden ? nullptr : type;
  }

  CastMethod cast_method(const Type& type) const {
    return find_cast_path(binder_, types_[0], type.oid, CastContext::explicit_only).method;
  }

  bool is_cast_request(const Type& type) const {
    if (types_[0] == oid::unknown && args_[0]->is<bound::Constant>()) return true;
    const CastMethod method = cast_method(type);
    const bool is_row = types_[0] == oid::record || binder_.base_type(types_[0]).kind == TypeKind::composite;
    return method == CastMethod::relabel || method == CastMethod::stored_bytes ||
           (method == CastMethod::through_text && !is_row);
  }

  ExprPtr cast_to(const Type& type) {
    refuse_aggregate_syntax();
    return convert(binder_, args_[0], {type.oid}, CastContext::explicit_only, call_.location);
  }

  void refuse_aggregate_syntax() const {
    const std::string name = is_plain() ? "" : dotted(call_.name);
    if (const std::string_view what = aggregate_syntax(); !what.empty()) {
      throw SqlError(SqlState::wrong_object_type, "{} specified, but {} is not an aggregate function",
                     call_.star ? name + "(*)" : std::string(what), name)
          .at(call_.location);
    }
    if (call_.over != nullptr) {
      throw SqlError(SqlState::wrong_object_type,
                     "OVER specified, but {} is not a window function nor an aggregate function", name)
          .at(call_.location);
    }
  }

  ExprPtr default_for(const catalog::RoutineParameter& parameter) {
    if (parameter.default_value != nullptr) return parameter.default_value;
    if (is_polymorphic(parameter.type))
      return bound::make_constant(Datum::of_bytes(*parameter.default_text), {oid::unknown});
    return read_constant(binder_, *parameter.default_text, binder_.value_type(parameter.type));
  }

  /// Puts the arguments in the order of the parameters, with defaults; gives the type that each must have.
  std::vector<Oid> arrange(const Candidate& chosen, ExprList& args) {
    if (chosen.variadic_count > 0) {
      args = args_;
      return chosen.types;
    }
    args.resize(chosen.routine->input_types.size());
    for (std::size_t index = 0; index < args_.size(); ++index) {
      args[chosen.positions.empty() ? index : chosen.positions[index]] = args_[index];
    }
    auto arg = args.begin();
    for (const catalog::RoutineParameter& parameter : chosen.routine->parameters) {
      if (!parameter.is_input()) continue;
      if (*arg == nullptr) *arg = default_for(parameter);
      ++arg;
    }
    return chosen.routine->input_types;
  }

  std::shared_ptr<const std::vector<bound::WrittenArgument>> written_arguments(const Candidate& chosen) const {
    if (chosen.variadic_count > 0 || (names_.empty() && args_.size() == chosen.routine->input_types.size()))
      return nullptr;
    std::vector<bound::WrittenArgument> written(args_.size());
    const std::size_t positional = args_.size() - names_.size();
    for (std::size_t index = 0; index < written.size(); ++index) {
      written[index].position = static_cast<int>(chosen.positions.empty() ? index : chosen.positions[index]);
      if (index >= positional) written[index].name = names_[index - positional];
    }
    return std::make_shared<const std::vector<bound::WrittenArgument>>(std::move(written));
  }

  void pack_variadic(const Candidate& chosen, ExprList& args) {
    const Routine& routine = *chosen.routine;
    if (!routine.is_variadic) return;
    if (routine.input_types.back() == oid::any) {
      if (!call_.variadic || binder_.base_type(args.back()->type.oid).is_array()) return;
      throw SqlError(SqlState::datatype_mismatch, "VARIADIC argument must be an array").at(start_of(*args.back()));
    }
    if (chosen.variadic_count == 0) return;
    ExprList elements(args.end() - chosen.variadic_count, args.end());
    args.resize(args.size() - elements.size());
    const ValueType type =
        derived_type(binder_, binder_.array_of(elements[0]->type.oid, start_of(*elements[0])), -1, elements);
    args.push_back(make_expr(bound::ArrayConstructor{}, type, std::move(elements)));
  }

  ExprPtr finish(const Candidate& chosen, const ExprPtr& set_call_before) {
    const Routine& routine = *chosen.routine;
    if (routine.kind == RoutineKind::procedure) {
      throw SqlError(SqlState::wrong_object_type, "{} is a procedure", signature())
          .hint("To call a procedure, use CALL.")
          .at(call_.location);
    }
    if (routine.is_system() && is_polymorphic(routine.result) && !types_.empty() && chosen.types[0] == oid::cstring)
      throw not_supported("calling the input function of a pseudo-type").at(call_.location);
    if (routine.kind == RoutineKind::function) refuse_aggregate_syntax();
    if (routine.kind == RoutineKind::aggregate && !names_.empty()) {
      throw SqlError(SqlState::feature_not_supported, "aggregates cannot use named arguments").at(call_.location);
    }
    ResolvedCall resolved{routine};
    const std::vector<Oid> parameters = arrange(chosen, resolved.args);
    resolved.result = convert_arguments(binder_, resolved.args, parameters, routine.result);
    pack_variadic(chosen, resolved.args);
    if (routine.kind != RoutineKind::function)
      return bind_aggregate(scope_, call_, std::move(resolved), set_call_before);

    if (routine.returns_set && scope_.clause.name == function_in_from.name && scope_.last_set_call != set_call_before) {
      throw nested_set_in_from(*scope_.last_set_call);
    }
    const bound::Call node{.variadic_array = call_.variadic && routine.is_variadic,
                           .spelling = call_.keyword_syntax ? bound::Spelling::keyword : bound::Spelling::function,
                           .written = written_arguments(chosen)};
    return make_call(scope_, routine, node, resolved.result, std::move(resolved.args), call_.location);
  }

  Scope& scope_;
  Binder& binder_;
  const syntax::Call& call_;
  const ExprList args_;
  const std::vector<std::string_view> names_;
  const std::vector<Oid> types_;
  std::vector<Candidate> candidates_;
};

syntax::Call plain_call(std::string_view schema, std::string_view name, int location) {
  syntax::Call call;
  call.name = {.schema = schema, .name = name, .location = location};
  call.location = location;
  return call;
}

CallResolver bind_arguments(Scope& scope, const syntax::Call& call, bool skips_void) {
  ExprList args;
  std::vector<std::string_view> names;
  for (const syntax::Expr* arg : call.args) {
    const auto* named = arg->as<syntax::NamedArgument>();
    ExprPtr value = bind_value(scope, named != nullptr ? *named->value : *arg);
    // JDBC passes a parameter of type void in the place of each OUT parameter.
    if (skips_void && named == nullptr && value->is<bound::Parameter>() && value->type.oid == oid::void_type) continue;
    if (args.size() == max_arguments) {
      throw SqlError(SqlState::too_many_arguments, "cannot pass more than {} arguments to a function", max_arguments)
          .at(call.location);
    }
    if (named == nullptr && !names.empty()) {
      throw SqlError(SqlState::syntax_error, "positional argument cannot follow named argument").at(start_of(*arg));
    }
    if (named != nullptr && std::ranges::find(names, named->name) != names.end()) {
      throw SqlError(SqlState::syntax_error, "argument name \"{}\" used more than once", named->name).at(arg->location);
    }
    if (named != nullptr) names.push_back(named->name);
    args.push_back(std::move(value));
  }
  if (call.within_group) {
    for (const syntax::SortItem& item : call.order_by) args.push_back(bind_value(scope, *item.expr));
  }
  return {scope, call, std::move(args), std::move(names)};
}

}  // namespace

ExprPtr bind_call(Scope& scope, const syntax::Call& call) {
  const ExprPtr set_call_before = scope.last_set_call;
  return bind_arguments(scope, call, true).resolve(set_call_before);
}

ExprPtr bind_procedure(Scope& scope, const syntax::Call& call) {
  return bind_arguments(scope, call, false).resolve_procedure();
}

ExprPtr bind_value_function(Scope& scope, const syntax::ValueFunction& function) {
  std::string_view name = function.name;
  if (name == "merge_action") return bind_merge_action_call(scope, function.location);
  if (name == "user" || name == "current_role") name = "current_user";
  if (name == "current_catalog") name = "current_database";
  syntax::Call call = plain_call("pg_catalog", name, function.location);
  call.keyword_syntax = true;
  ExprPtr value = CallResolver(scope, call, {}).resolve(scope.last_set_call);
  if (function.name == "user") return respelled(*value, bound::Spelling::user);
  if (function.name == "current_role") return respelled(*value, bound::Spelling::current_role);
  if (function.precision < 0) return value;
  Binder& binder = scope.binder;
  const std::int32_t typmod =
      binder.type(value->type.oid).ops->parse_modifier({&function.precision, 1}, binder.context);
  return respelled(*convert(binder, value, {value->type.oid, typmod}, CastContext::implicit), bound::Spelling::keyword);
}

ExprPtr call_builtin(Scope& scope, std::string_view name, ExprList args, int location) {
  const syntax::Call call = plain_call("pg_catalog", name, location);
  return CallResolver(scope, call, std::move(args)).resolve(scope.last_set_call);
}

ExprPtr try_call_as_field(Scope& scope, std::string_view name, const ExprPtr& value, int location) {
  const syntax::Call call = plain_call("", name, location);
  return CallResolver(scope, call, {value}).try_resolve(ExprPtr(scope.last_set_call));
}

Oid convert_arguments(Binder& binder, ExprList& args, std::span<const Oid> parameters, Oid result) {
  Polymorphism polymorphism(binder);
  if (std::ranges::any_of(parameters, is_polymorphic)) polymorphism.deduce(types_of(args), parameters);
  for (std::size_t index = 0; index < args.size(); ++index) {
    args[index] = convert_argument(binder, args[index], polymorphism.resolve(parameters[index]));
  }
  return polymorphism.resolve(result);
}

ExprPtr make_call(Scope& scope, const Routine& routine, bound::Call call, Oid result, ExprList args, int location) {
  if (routine.returns_set && !scope.clause.allows(Clause::sets)) {
    throw SqlError(SqlState::feature_not_supported, "set-returning functions are not allowed in {}", scope.clause.name)
        .at(location);
  }
  call.function = routine.oid;
  call.input_collation = common_collation(scope.binder, args);
  const ValueType type = derived_type(scope.binder, result, -1, args);
  ExprPtr expr = make_expr(std::move(call), type, std::move(args), location);
  if (routine.returns_set) scope.last_set_call = expr;
  return expr;
}

SqlError nested_set_in_from(const Expr& call) {
  return SqlError(SqlState::feature_not_supported, "set-returning functions must appear at top level of FROM")
      .at(start_of(call));
}

}  // namespace pgwisp::binding
