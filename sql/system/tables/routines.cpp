#include <algorithm>

#include "catalog/built_in/amendments.h"
#include "catalog/objects/aggregate.h"
#include "catalog/operator_classes.h"
#include "sql/system/expression_reference.h"
#include "sql/system/system_rows.h"
#include "sql/system/table_groups.h"
#include "types/registry.h"

/// The tables that describe functions, operators, casts and languages.
namespace pgwisp::system_tables {
namespace {

using catalog::Language;
using catalog::Routine;

/// The type of each value that a VARIADIC parameter takes.
Oid variadic_element(const catalog::Transaction& catalog, const Routine& routine) {
  if (!routine.is_variadic) return oid::none;
  switch (routine.input_types.back()) {
    case oid::any: return oid::any;
    case oid::anyarray: return oid::anyelement;
    case oid::anycompatiblearray: return oid::anycompatible;
    default: return catalog.base_type(routine.input_types.back()).element;
  }
}

void set_parameters(SystemRows& rows, const Routine& routine) {
  std::vector<Oid> types;
  std::vector<int> modes;
  std::vector<std::string> names;
  bool has_modes = false;
  bool has_names = false;
  for (const catalog::RoutineParameter& parameter : routine.parameters) {
    types.push_back(parameter.type);
    modes.push_back(static_cast<int>(parameter.mode));
    names.push_back(parameter.name);
    has_modes |= parameter.mode != catalog::ParameterMode::in;
    has_names |= !parameter.name.empty();
  }
  const ExpressionReference defaults{ExpressionReference::parameter_defaults, routine.oid};
  rows.set({{"proargtypes", routine.input_types},
            {"proallargtypes", Cell::when(has_modes, types)},
            {"proargmodes", Cell::when(has_modes, modes)},
            {"proargnames", Cell::when(has_names, names)}});
  if (routine.default_count > 0) rows.set({{"proargdefaults", defaults.text()}});
}

/// In PostgreSQL, the functions of an extension are loaded from a library.
Oid language_of(const Routine& routine) {
  constexpr Oid c_language = 13;
  return routine.extension.empty() ? static_cast<Oid>(routine.language) : c_language;
}

void pg_proc(SystemRows& rows) {
  for (const Routine* routine : rows.objects<Routine>("oid", "proname")) {
    if (!rows.admits("prokind", routine->kind)) continue;
    const Oid schema = rows.catalog().schema_of(*routine);
    set_parameters(rows, *routine);
    if (routine->body_form != Routine::BodyForm::string) {
      rows.set({{"prosqlbody", ExpressionReference{ExpressionReference::query, routine->oid}.text()}});
    }
    rows.add({{"oid", routine->oid},
              {"proname", routine->name},
              {"pronamespace", schema},
              {"proowner", routine->owner},
              {"prolang", language_of(*routine)},
              {"procost", routine->cost},
              {"prorows", routine->rows},
              {"provariadic", variadic_element(rows.catalog(), *routine)},
              {"prokind", routine->kind},
              {"prosecdef", routine->security_definer},
              {"proleakproof", routine->leakproof},
              {"proisstrict", routine->strict && routine->kind != catalog::RoutineKind::aggregate},
              {"proretset", routine->returns_set},
              {"provolatile", routine->volatility},
              {"proparallel", routine->parallel},
              {"pronargs", routine->input_types.size()},
              {"pronargdefaults", routine->default_count},
              {"prorettype", routine->result},
              {"prosrc", routine->is_system() ? routine->name : routine->source},
              {"probin", Cell::unless_empty(routine->library)},
              {"proconfig", routine->settings},
              {"proacl", catalog::acl_of(rows.catalog(), *routine)}});
  }
}

/// The operator that sorts the result of `min` or `max` first.
Oid sort_operator(const Routine& aggregate) {
  const Intrinsic which = aggregate.intrinsic();
  if (which != Intrinsic::minimum && which != Intrinsic::maximum) return oid::none;
  const Oid type = aggregate.input_types[0];
  return catalog::comparison_operator(which == Intrinsic::minimum ? Comparison::less : Comparison::greater, type, type);
}

void set_user_aggregate(SystemRows& rows, const catalog::AggregateDefinition& aggregate) {
  const catalog::AggregateSteps& plain = aggregate.plain;
  const catalog::AggregateSteps& moving = aggregate.moving;
  rows.set({{"aggtransfn", plain.transition},
            {"aggfinalfn", plain.final_function},
            {"aggcombinefn", aggregate.combine},
            {"aggserialfn", aggregate.serialize},
            {"aggdeserialfn", aggregate.deserialize},
            {"aggmtransfn", moving.transition},
            {"aggminvtransfn", moving.inverse},
            {"aggmfinalfn", moving.final_function},
            {"aggfinalextra", plain.final_extra},
            {"aggmfinalextra", moving.final_extra},
            {"aggfinalmodify", plain.final_modify},
            {"aggmfinalmodify", moving.final_modify},
            {"aggsortop", aggregate.sort_operator},
            {"aggtranstype", plain.state_type},
            {"aggtransspace", plain.state_size},
            {"aggmtranstype", moving.state_type},
            {"aggmtransspace", moving.state_size},
            {"agginitval", plain.initial_state},
            {"aggminitval", moving.initial_state}});
}

void pg_aggregate(SystemRows& rows) {
  for (const Routine* routine : rows.objects<Routine>()) {
    if (routine->kind != catalog::RoutineKind::aggregate) continue;
    if (routine->aggregate) {
      set_user_aggregate(rows, *routine->aggregate);
    } else {
      rows.set({{"aggfinalmodify", 'r'},
                {"aggmfinalmodify", 'r'},
                {"aggsortop", sort_operator(*routine)},
                {"aggtranstype", oid::internal}});
    }
    const char kind = !routine->is_ordered_set ? 'n' : routine->is_hypothetical ? 'h' : 'o';
    rows.add({{"aggfnoid", routine->oid}, {"aggkind", kind}, {"aggnumdirectargs", routine->direct_arity}});
  }
}

void pg_operator(SystemRows& rows) {
  for (const auto* object : rows.objects<catalog::Operator>("oid")) {
    rows.add({{"oid", object->oid},
              {"oprname", object->name},
              {"oprnamespace", rows.catalog().schema_of(*object)},
              {"oprowner", object->owner},
              {"oprkind", object->left != oid::none ? 'b' : 'l'},
              {"oprcanmerge", object->merges},
              {"oprcanhash", object->hashes},
              {"oprleft", object->left},
              {"oprright", object->right},
              {"oprresult", object->is_shell() ? oid::none : rows.catalog().routine(object->function).result},
              {"oprcom", object->commutator},
              {"oprnegate", object->negator},
              {"oprcode", object->function},
              {"oprrest", object->restriction_estimator},
              {"oprjoin", object->join_estimator}});
  }
}

void pg_cast(SystemRows& rows) {
  for (const auto* cast : rows.objects<catalog::Cast>()) {
    rows.add({{"oid", cast->oid},
              {"castsource", cast->source},
              {"casttarget", cast->target},
              {"castfunc", cast->method == CastDefinition::Method::function ? cast->function : oid::none},
              {"castcontext", cast->context},
              {"castmethod", cast->method}});
  }
}

void pg_language(SystemRows& rows) {
  for (const auto* language : rows.objects<catalog::LanguageDefinition>()) {
    if (Language{language->oid} == Language::plpgsql) {
      const auto handler = [](std::string_view name) { return registry::functions_named(name).front().oid; };
      rows.set({{"lanplcallfoid", handler("plpgsql_call_handler")},
                {"laninline", handler("plpgsql_inline_handler")},
                {"lanvalidator", handler("plpgsql_validator")}});
    }
    rows.add({{"oid", language->oid},
              {"lanname", language->name},
              {"lanowner", language->owner},
              {"lanispl", Language{language->oid} == Language::plpgsql},
              {"lanpltrusted", language->is_trusted},
              {"lanacl", language->acl}});
  }
}

constexpr SystemTable routine_tables[] = {
    {1255, "pg_proc", 81, 272,
     "*oid oid, *proname name, pronamespace oid, proowner oid, prolang oid, procost float4, prorows float4, "
     "provariadic oid, prosupport regproc, prokind char, prosecdef bool, proleakproof bool, proisstrict bool, "
     "proretset bool, provolatile char, proparallel char, pronargs int2, pronargdefaults int2, prorettype oid, "
     "proargtypes oidvector, proallargtypes _oid?, proargmodes _char?, proargnames _text?, "
     "proargdefaults pg_node_tree?, protrftypes _oid?, prosrc text, probin text?, prosqlbody pg_node_tree?, "
     "proconfig _text?, proacl _aclitem?",
     pg_proc, 2500},
    {2600, "pg_aggregate", 10027, 10026,
     "aggfnoid regproc, aggkind char, aggnumdirectargs int2, aggtransfn regproc, aggfinalfn regproc, "
     "aggcombinefn regproc, aggserialfn regproc, aggdeserialfn regproc, aggmtransfn regproc, aggminvtransfn regproc, "
     "aggmfinalfn regproc, aggfinalextra bool, aggmfinalextra bool, aggfinalmodify char, aggmfinalmodify char, "
     "aggsortop oid, aggtranstype oid, aggtransspace int4, aggmtranstype oid, aggmtransspace int4, agginitval text?, "
     "aggminitval text?",
     pg_aggregate, 150},
    {2617, "pg_operator", 10009, 10008,
     "*oid oid, oprname name, oprnamespace oid, oprowner oid, oprkind char, oprcanmerge bool, oprcanhash bool, "
     "oprleft oid, oprright oid, oprresult oid, oprcom oid, oprnegate oid, oprcode regproc, oprrest regproc, "
     "oprjoin regproc",
     pg_operator, 600},
    {2605, "pg_cast", 10043, 10042,
     "oid oid, castsource oid, casttarget oid, castfunc oid, castcontext char, castmethod char", pg_cast, 200},
    {2612, "pg_language", 10021, 10020,
     "oid oid, lanname name, lanowner oid, lanispl bool, lanpltrusted bool, lanplcallfoid oid, laninline oid, "
     "lanvalidator oid, lanacl _aclitem?",
     pg_language, 4},
};

}  // namespace

constinit const Group routines = routine_tables;

}  // namespace pgwisp::system_tables
