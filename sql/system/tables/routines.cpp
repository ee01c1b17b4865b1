#include <algorithm>

#include "catalog/built_in/amendments.h"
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
  const bool is_of_extension = routine.builtin != nullptr && !routine.builtin->extension.empty();
  return is_of_extension ? c_language : static_cast<Oid>(routine.language);
}

void pg_proc(SystemRows& rows) {
  for (const Routine* routine : rows.objects<Routine>("oid", "proname")) {
    if (!rows.admits("prokind", routine->kind)) continue;
    const Oid schema = rows.catalog().schema_of(*routine);
    if (schema == oid::none) continue;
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
              {"proconfig", routine->settings},
              {"proacl", catalog::acl_of(rows.catalog(), *routine)}});
  }
}

void pg_aggregate(SystemRows& rows) {
  for (const auto& [oid, builtin] : registry::functions()) {
    if (builtin->aggregate == nullptr) continue;
    const char kind = !builtin->is_ordered_set ? 'n' : builtin->is_variadic ? 'h' : 'o';
    rows.add({{"aggfnoid", oid},
              {"aggkind", kind},
              {"aggnumdirectargs", builtin->direct_arity},
              {"aggfinalmodify", 'r'},
              {"aggmfinalmodify", 'r'},
              {"aggtranstype", oid::internal}});
  }
}

Oid find_operator(std::string_view symbol, Oid left, Oid right) {
  for (const auto& [oid, builtin] : registry::operators_named(symbol)) {
    if (std::ranges::equal(builtin->parameters, std::array{left, right})) return oid;
  }
  return oid::none;
}

void set_comparison(SystemRows& rows, const Builtin& builtin) {
  // By `Comparison`.
  constexpr std::string_view commutators[] = {"", ">", ">=", "=", "<=", "<", "<>"};
  constexpr std::string_view negators[] = {"", ">=", ">", "<>", "<", "<=", "="};
  const auto which = static_cast<std::size_t>(builtin.comparison);
  const bool is_equality = builtin.comparison == Comparison::equal;
  const Type* left = registry::find_type(builtin.parameters[0]);
  rows.set({{"oprcanmerge", is_equality},
            {"oprcanhash", is_equality && left != nullptr && left->ops->hash != nullptr},
            {"oprcom", find_operator(commutators[which], builtin.parameters[1], builtin.parameters[0])},
            {"oprnegate", find_operator(negators[which], builtin.parameters[0], builtin.parameters[1])}});
}

void pg_operator(SystemRows& rows) {
  const std::optional<Oid> wanted = rows.key_oid("oid");
  for (const auto& [oid, builtin] : registry::functions()) {
    if (builtin->operator_name.empty() || wanted.value_or(oid) != oid) continue;
    const Oid schema = rows.catalog().schema_of(rows.catalog().routine(oid));
    if (schema == oid::none) continue;
    const bool is_binary = builtin->parameters.size() == 2;
    if (builtin->comparison != Comparison::none) set_comparison(rows, *builtin);
    rows.add({{"oid", oid},
              {"oprname", builtin->operator_name},
              {"oprnamespace", schema},
              {"oprowner", catalog::bootstrap_superuser},
              {"oprkind", is_binary ? 'b' : 'l'},
              {"oprleft", is_binary ? builtin->parameters[0] : oid::none},
              {"oprright", builtin->parameters.back()},
              {"oprresult", builtin->result},
              {"oprcode", oid}});
  }
}

void pg_cast(SystemRows& rows) {
  Oid oid = 10000;
  const auto is_installed = [&](Oid type) { return rows.catalog().schema_of(rows.catalog().type(type)) != oid::none; };
  for (const registry::Cast& cast : registry::casts()) {
    ++oid;
    if (!is_installed(cast.source) || !is_installed(cast.target)) continue;
    rows.add({{"oid", oid},
              {"castsource", cast.source},
              {"casttarget", cast.target},
              {"castfunc", cast.function},
              {"castcontext", cast.context},
              {"castmethod", cast.function != oid::none ? 'f' : 'b'}});
  }
}

void pg_language(SystemRows& rows) {
  constexpr std::pair<Language, const char*> languages[] = {
      {Language::internal, "internal"}, {Language{13}, "c"}, {Language::sql, "sql"}, {Language::plpgsql, "plpgsql"}};
  for (const auto& [language, name] : languages) {
    rows.add({{"oid", language},
              {"lanname", name},
              {"lanowner", catalog::bootstrap_superuser},
              {"lanispl", language == Language::plpgsql},
              {"lanpltrusted", language == Language::sql || language == Language::plpgsql}});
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
