#include "sql/deparse/definitions.h"

#include <algorithm>

#include "base/sql_error.h"
#include "catalog/transaction.h"
#include "sql/context/statement_context.h"
#include "sql/deparse/names.h"
#include "sql/deparse/partition_definitions.h"
#include "sql/deparse/rule_definitions.h"
#include "sql/deparse/trigger_definitions.h"
#include "sql/system/expression_reference.h"
#include "sql/system/functions/modules.h"
#include "sql/system/object_lookup.h"
#include "types/define.h"

/// The `pg_get_*` functions that give an object's definition as SQL, and NULL if there is no such object.
namespace pgwisp {
namespace {

using catalog::Relation;
using catalog::Routine;
using Definition = std::optional<Text>;
using NodeTree = BytesOf<oid::pg_node_tree>;

template <class T>
const T* find(CallFrame& frame, Oid oid) {
  return statement_context(frame).catalog().find<T>(oid);
}

Definition expression(CallFrame& frame, NodeTree tree, Oid relation, bool pretty) {
  StatementContext& context = statement_context(frame);
  const auto reference = ExpressionReference::parse(tree);
  const auto* table = find<Relation>(frame, relation);
  if (table == nullptr && relation != oid::none) return std::nullopt;
  const Relation* partition =
      reference.part == ExpressionReference::partition_bound ? find<Relation>(frame, reference.holder) : nullptr;
  if (partition != nullptr && partition->partition_bound != nullptr)
    return frame.arena().copy(deparse::partition_bound(context, *partition));
  std::string text;
  const auto add = [&](const std::string& item) { text += (text.empty() || item.empty() ? "" : ", ") + item; };
  for (const bound::ExprPtr& expr : reference.find(context.catalog()))
    add(deparse::expression(context, *expr, table, {pretty}));
  const auto* routine = find<Routine>(frame, reference.holder);
  if (routine != nullptr && routine->builtin != nullptr) {
    for (const auto& parameter : routine->parameters) add(deparse::parameter_default(context, parameter));
  }
  return text.empty() ? Definition() : frame.arena().copy(text);
}

Definition constraint(CallFrame& frame, Oid oid, bool pretty) {
  StatementContext& context = statement_context(frame);
  const catalog::Object* holder = context.catalog().objects().find_holder(oid);
  if (holder == nullptr) return std::nullopt;
  const auto* table = holder->as<Relation>();
  for (const auto& candidate : table != nullptr ? table->constraints : holder->as<catalog::UserType>()->constraints) {
    if (candidate.oid == oid)
      return frame.arena().copy(deparse::constraint_definition(context, candidate, table, {pretty}));
  }
  return std::nullopt;
}

Definition index_or_column(CallFrame& frame, Oid oid, std::int32_t position, bool pretty) {
  StatementContext& context = statement_context(frame);
  const auto* index = find<Relation>(frame, oid);
  if (index == nullptr || !index->is_index()) return std::nullopt;
  return frame.arena().copy(position == 0 ? deparse::index_definition(context, *index, {pretty})
                                          : deparse::index_column(context, *index, position, {pretty}));
}

Definition view_in_style(CallFrame& frame, Oid oid, deparse::Style style) {
  const auto* view = find<Relation>(frame, oid);
  if (view == nullptr || !view->query) return std::nullopt;
  return frame.arena().copy(deparse::view_definition(statement_context(frame), *view, style));
}

Definition view(CallFrame& frame, Oid oid, bool pretty) { return view_in_style(frame, oid, {pretty}); }
Definition wrapped_view(CallFrame& frame, Oid oid, std::int32_t wrap) {
  return view_in_style(frame, oid, {true, wrap});
}
Definition named_view(CallFrame& frame, Text name, bool pretty) {
  return view(frame, *look_up_object(statement_context(frame), oid::regclass, name), pretty);
}

Definition rule(CallFrame& frame, Oid oid, bool pretty) {
  StatementContext& context = statement_context(frame);
  const catalog::Object* holder = context.catalog().objects().find_holder(oid);
  const Relation* view = holder != nullptr ? holder->as<Relation>() : nullptr;
  if (view == nullptr) return std::nullopt;
  if (const auto found = std::ranges::find(view->rules, oid, &catalog::Rule::oid); found != view->rules.end())
    return frame.arena().copy(deparse::rule_definition(context, *view, *found, {pretty}));
  if (view->rule != oid) return std::nullopt;
  const auto name = pretty ? deparse::object_name : deparse::qualified_name;
  return frame.arena().copy(fmt::format("CREATE RULE \"_RETURN\" AS\n    ON SELECT TO {} DO INSTEAD {}",
                                        name(context.catalog(), *view),
                                        deparse::view_definition(context, *view, {pretty})));
}

Definition trigger(CallFrame& frame, Oid oid, bool pretty) {
  StatementContext& context = statement_context(frame);
  const catalog::Object* holder = context.catalog().objects().find_holder(oid);
  const Relation* table = holder != nullptr ? holder->as<Relation>() : nullptr;
  if (table == nullptr) return std::nullopt;
  if (const catalog::Trigger* own = table->find_trigger(oid))
    return frame.arena().copy(deparse::trigger_definition(context, *table, *own, {pretty}));
  for (const catalog::Constraint& key : table->constraints) {
    if (key.recheck.oid == oid) {
      return frame.arena().copy(
          deparse::trigger_definition(context, {table, &key, catalog::KeyTrigger::unique_recheck}, {pretty}));
    }
    const auto& triggers = key.references.triggers;
    const auto* found = std::ranges::find(triggers, oid, &catalog::KeyTrigger::oid);
    if (found == triggers.end()) continue;
    const auto role = static_cast<catalog::KeyTrigger::Role>(found - triggers.begin());
    return frame.arena().copy(deparse::trigger_definition(context, {table, &key, role}, {pretty}));
  }
  return std::nullopt;
}

/// The overload that leaves out the last argument, `pretty`.
template <auto Function, class... Arguments>
Definition plain(CallFrame& frame, Arguments... arguments) {
  return Function(frame, arguments..., false);
}

Definition whole_index(CallFrame& frame, Oid oid) { return index_or_column(frame, oid, 0, false); }

template <bool WithDefaults>
Definition parameters(CallFrame& frame, Oid oid) {
  const auto* routine = find<Routine>(frame, oid);
  if (routine == nullptr) return std::nullopt;
  return frame.arena().copy(deparse::routine_parameters(statement_context(frame), *routine, WithDefaults));
}

Definition parameter_default(CallFrame& frame, Oid oid, std::int32_t position) {
  const auto* routine = find<Routine>(frame, oid);
  if (routine == nullptr || position < 1 || position > std::ssize(routine->parameters)) return std::nullopt;
  const std::string text = deparse::parameter_default(statement_context(frame), routine->parameters[position - 1]);
  return text.empty() ? Definition() : frame.arena().copy(text);
}

Definition result(CallFrame& frame, Oid oid) {
  const auto* routine = find<Routine>(frame, oid);
  if (routine == nullptr || routine->kind == catalog::RoutineKind::procedure) return std::nullopt;
  return frame.arena().copy(deparse::routine_result(statement_context(frame), *routine));
}

Definition body(CallFrame& frame, Oid oid) {
  const auto* routine = find<Routine>(frame, oid);
  if (routine == nullptr || routine->body_form == Routine::BodyForm::string) return std::nullopt;
  return frame.arena().copy(deparse::routine_body(statement_context(frame), *routine));
}

Definition whole_routine(CallFrame& frame, Oid oid) {
  const auto* routine = find<Routine>(frame, oid);
  if (routine == nullptr) return std::nullopt;
  return frame.arena().copy(deparse::routine_definition(statement_context(frame), *routine));
}

constexpr auto definition_functions = [] {
  auto all =
      builtins(function<expression>("pg_get_expr"), function<plain<expression, NodeTree, Oid>>("pg_get_expr"),
               function<constraint>("pg_get_constraintdef"), function<plain<constraint, Oid>>("pg_get_constraintdef"),
               function<index_or_column>("pg_get_indexdef"), function<whole_index>("pg_get_indexdef"),
               function<view>("pg_get_viewdef"), function<plain<view, Oid>>("pg_get_viewdef"),
               function<wrapped_view>("pg_get_viewdef"), function<named_view>("pg_get_viewdef"),
               function<plain<named_view, Text>>("pg_get_viewdef"), function<rule>("pg_get_ruledef"),
               function<plain<rule, Oid>>("pg_get_ruledef"), function<parameters<true>>("pg_get_function_arguments"),
               function<parameters<false>>("pg_get_function_identity_arguments"),
               function<parameter_default>("pg_get_function_arg_default"), function<result>("pg_get_function_result"),
               function<body>("pg_get_function_sqlbody"), function<whole_routine>("pg_get_functiondef"),
               function<trigger>("pg_get_triggerdef"), function<plain<trigger, Oid>>("pg_get_triggerdef"));
  for (Builtin& builtin : all) builtin = builtin.stable();
  return all;
}();

}  // namespace

constinit const Module definition_module{.functions = definition_functions};

}  // namespace pgwisp
