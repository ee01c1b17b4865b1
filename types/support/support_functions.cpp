#include "types/support/support_functions.h"

#include "base/sql_error.h"
#include "types/builtin.h"

/// Functions that take a value of type `internal`, which SQL cannot make. They exist to be named in definitions:
/// estimators are only recorded, and an aggregate that is made of them is computed by the built-in one.
namespace pgwisp {
namespace {

constexpr Oid interval_array = 1187;

Datum refuse_call(CallFrame&) { throw not_supported("calling a function that takes a value of type internal"); }

template <Oid... Types>
constexpr Oid type_list[] = {Types...};

template <Oid... Types>
constexpr Builtin opaque(std::string_view name, Oid result) {
  return {.name = name, .result = result, .parameters = type_list<Types...>, .call = refuse_call};
}

/// It takes an aggregate's state first, which may be NULL.
template <Oid... Types>
constexpr Builtin on_state(std::string_view name, Oid result) {
  return opaque<oid::internal, Types...>(name, result).with(&Builtin::strict, false);
}

constexpr Builtin restriction(std::string_view name) {
  return opaque<oid::internal, oid::oid, oid::internal, oid::int4>(name, oid::float8).stable();
}

constexpr Builtin join(std::string_view name) {
  return opaque<oid::internal, oid::oid, oid::internal, oid::int2, oid::internal>(name, oid::float8).stable();
}

// clang-format off
constexpr Builtin functions[] = {
    restriction("areasel"), restriction("arraycontsel"), restriction("contsel"), restriction("eqsel"),
    restriction("iclikesel"), restriction("icnlikesel"), restriction("icregexeqsel"), restriction("icregexnesel"),
    restriction("likesel"), restriction("matchingsel"), restriction("multirangesel"), restriction("neqsel"),
    restriction("networksel"), restriction("nlikesel"), restriction("positionsel"), restriction("prefixsel"),
    restriction("rangesel"), restriction("regexeqsel"), restriction("regexnesel"), restriction("scalargesel"),
    restriction("scalargtsel"), restriction("scalarlesel"), restriction("scalarltsel"), restriction("tsmatchsel"),
    join("areajoinsel"), join("arraycontjoinsel"), join("contjoinsel"), join("eqjoinsel"), join("iclikejoinsel"),
    join("icnlikejoinsel"), join("icregexeqjoinsel"), join("icregexnejoinsel"), join("likejoinsel"),
    join("matchingjoinsel"), join("neqjoinsel"), join("networkjoinsel"), join("nlikejoinsel"),
    join("positionjoinsel"), join("prefixjoinsel"), join("regexeqjoinsel"), join("regexnejoinsel"),
    join("scalargejoinsel"), join("scalargtjoinsel"), join("scalarlejoinsel"), join("scalarltjoinsel"),
    join("tsmatchjoinsel"),

    on_state<oid::anyarray>("array_agg_array_finalfn", oid::anyarray),
    on_state<oid::anyarray>("array_agg_array_transfn", oid::internal),
    on_state<oid::anynonarray>("array_agg_finalfn", oid::anyarray),
    on_state<oid::anynonarray>("array_agg_transfn", oid::internal),
    opaque<oid::internal>("btint2sortsupport", oid::void_type),
    opaque<oid::internal>("btint4sortsupport", oid::void_type),
    opaque<oid::internal>("btint8sortsupport", oid::void_type),
    opaque<oid::internal>("bttextsortsupport", oid::void_type),
    on_state<>("bytea_string_agg_finalfn", oid::bytea),
    on_state<oid::bytea, oid::bytea>("bytea_string_agg_transfn", oid::internal),
    on_state<oid::any>("cume_dist_final", oid::float8).variadic(),
    on_state<oid::any>("dense_rank_final", oid::int8).variadic(),
    opaque<oid::internal, oid::int2, oid::anyarray, oid::int4, oid::internal, oid::internal, oid::internal, oid::internal>("ginarrayconsistent", oid::boolean),
    opaque<oid::anyarray, oid::internal, oid::internal>("ginarrayextract", oid::internal),
    opaque<oid::internal, oid::int2, oid::anyarray, oid::int4, oid::internal, oid::internal, oid::internal>("ginarraytriconsistent", oid::internal_char),
    opaque<oid::anyarray, oid::internal, oid::int2, oid::internal, oid::internal, oid::internal, oid::internal>("ginqueryarrayextract", oid::internal),
    on_state<oid::int2>("int2_accum", oid::internal),
    on_state<oid::int2>("int2_accum_inv", oid::internal),
    on_state<oid::int4>("int4_accum", oid::internal),
    on_state<oid::int4>("int4_accum_inv", oid::internal),
    on_state<oid::int8>("int8_accum", oid::internal),
    on_state<oid::int8>("int8_accum_inv", oid::internal),
    on_state<oid::int8>("int8_avg_accum", oid::internal),
    on_state<oid::int8>("int8_avg_accum_inv", oid::internal),
    on_state<oid::internal>("int8_avg_combine", oid::internal),
    opaque<oid::bytea, oid::internal>("int8_avg_deserialize", oid::internal),
    opaque<oid::internal>("int8_avg_serialize", oid::bytea),
    on_state<>("json_agg_finalfn", oid::json),
    on_state<oid::anyelement>("json_agg_transfn", oid::internal).stable(),
    on_state<>("json_object_agg_finalfn", oid::json),
    on_state<oid::any, oid::any>("json_object_agg_transfn", oid::internal).stable(),
    on_state<>("jsonb_agg_finalfn", oid::jsonb).stable(),
    on_state<oid::anyelement>("jsonb_agg_transfn", oid::internal).stable(),
    on_state<>("jsonb_object_agg_finalfn", oid::jsonb).stable(),
    on_state<oid::any, oid::any>("jsonb_object_agg_transfn", oid::internal).stable(),
    on_state<oid::anyelement>("mode_final", oid::anyelement),
    on_state<oid::numeric>("numeric_accum", oid::internal),
    on_state<oid::numeric>("numeric_accum_inv", oid::internal),
    on_state<>("numeric_avg", oid::numeric),
    on_state<oid::numeric>("numeric_avg_accum", oid::internal),
    on_state<oid::internal>("numeric_avg_combine", oid::internal),
    opaque<oid::bytea, oid::internal>("numeric_avg_deserialize", oid::internal),
    opaque<oid::internal>("numeric_avg_serialize", oid::bytea),
    on_state<oid::internal>("numeric_combine", oid::internal),
    opaque<oid::bytea, oid::internal>("numeric_deserialize", oid::internal),
    on_state<>("numeric_poly_avg", oid::numeric),
    on_state<oid::internal>("numeric_poly_combine", oid::internal),
    opaque<oid::bytea, oid::internal>("numeric_poly_deserialize", oid::internal),
    opaque<oid::internal>("numeric_poly_serialize", oid::bytea),
    on_state<>("numeric_poly_stddev_pop", oid::numeric),
    on_state<>("numeric_poly_stddev_samp", oid::numeric),
    on_state<>("numeric_poly_sum", oid::numeric),
    on_state<>("numeric_poly_var_pop", oid::numeric),
    on_state<>("numeric_poly_var_samp", oid::numeric),
    opaque<oid::internal>("numeric_serialize", oid::bytea),
    on_state<>("numeric_stddev_pop", oid::numeric),
    on_state<>("numeric_stddev_samp", oid::numeric),
    on_state<>("numeric_sum", oid::numeric),
    on_state<>("numeric_var_pop", oid::numeric),
    on_state<>("numeric_var_samp", oid::numeric),
    on_state<oid::any>("ordered_set_transition", oid::internal),
    on_state<oid::any>("ordered_set_transition_multi", oid::internal).variadic(),
    on_state<oid::any>("percent_rank_final", oid::float8).variadic(),
    on_state<oid::float8>("percentile_cont_float8_final", oid::float8),
    on_state<oid::float8_array>("percentile_cont_float8_multi_final", oid::float8_array),
    on_state<oid::float8>("percentile_cont_interval_final", oid::interval),
    on_state<oid::float8_array>("percentile_cont_interval_multi_final", interval_array),
    on_state<oid::float8, oid::anyelement>("percentile_disc_final", oid::anyelement),
    on_state<oid::float8_array, oid::anyelement>("percentile_disc_multi_final", oid::anyarray),
    on_state<oid::any>("rank_final", oid::int8).variadic(),
    on_state<>("string_agg_finalfn", oid::text),
    on_state<oid::text, oid::text>("string_agg_transfn", oid::internal),
    opaque<oid::cstring>("shell_in", oid::void_type).with(&Builtin::strict, false),
    opaque<oid::void_type>("shell_out", oid::cstring),
};
// clang-format on

struct Composition {
  std::string_view transition;
  std::string_view final_function;
  std::string_view aggregate;
};

constexpr Composition compositions[] = {
    {"array_agg_array_transfn", "array_agg_array_finalfn", "array_agg"},
    {"array_agg_transfn", "array_agg_finalfn", "array_agg"},
    {"bytea_string_agg_transfn", "bytea_string_agg_finalfn", "string_agg"},
    {"int2_accum", "numeric_poly_stddev_pop", "stddev_pop"},
    {"int2_accum", "numeric_poly_stddev_samp", "stddev_samp"},
    {"int2_accum", "numeric_poly_var_pop", "var_pop"},
    {"int2_accum", "numeric_poly_var_samp", "var_samp"},
    {"int4_accum", "numeric_poly_stddev_pop", "stddev_pop"},
    {"int4_accum", "numeric_poly_stddev_samp", "stddev_samp"},
    {"int4_accum", "numeric_poly_var_pop", "var_pop"},
    {"int4_accum", "numeric_poly_var_samp", "var_samp"},
    {"int8_accum", "numeric_stddev_pop", "stddev_pop"},
    {"int8_accum", "numeric_stddev_samp", "stddev_samp"},
    {"int8_accum", "numeric_var_pop", "var_pop"},
    {"int8_accum", "numeric_var_samp", "var_samp"},
    {"int8_avg_accum", "numeric_poly_avg", "avg"},
    {"int8_avg_accum", "numeric_poly_sum", "sum"},
    {"json_agg_transfn", "json_agg_finalfn", "json_agg"},
    {"json_object_agg_transfn", "json_object_agg_finalfn", "json_object_agg"},
    {"jsonb_agg_transfn", "jsonb_agg_finalfn", "jsonb_agg"},
    {"jsonb_object_agg_transfn", "jsonb_object_agg_finalfn", "jsonb_object_agg"},
    {"numeric_accum", "numeric_stddev_pop", "stddev_pop"},
    {"numeric_accum", "numeric_stddev_samp", "stddev_samp"},
    {"numeric_accum", "numeric_var_pop", "var_pop"},
    {"numeric_accum", "numeric_var_samp", "var_samp"},
    {"numeric_avg_accum", "numeric_avg", "avg"},
    {"numeric_avg_accum", "numeric_sum", "sum"},
    {"ordered_set_transition", "mode_final", "mode"},
    {"ordered_set_transition", "percentile_cont_float8_final", "percentile_cont"},
    {"ordered_set_transition", "percentile_cont_float8_multi_final", "percentile_cont"},
    {"ordered_set_transition", "percentile_cont_interval_final", "percentile_cont"},
    {"ordered_set_transition", "percentile_cont_interval_multi_final", "percentile_cont"},
    {"ordered_set_transition", "percentile_disc_final", "percentile_disc"},
    {"ordered_set_transition", "percentile_disc_multi_final", "percentile_disc"},
    {"ordered_set_transition_multi", "cume_dist_final", "cume_dist"},
    {"ordered_set_transition_multi", "dense_rank_final", "dense_rank"},
    {"ordered_set_transition_multi", "percent_rank_final", "percent_rank"},
    {"ordered_set_transition_multi", "rank_final", "rank"},
    {"string_agg_transfn", "string_agg_finalfn", "string_agg"},
};

}  // namespace

std::string_view aggregate_made_of(std::string_view transition, std::string_view final_function) {
  for (const Composition& known : compositions) {
    if (known.transition == transition && known.final_function == final_function) return known.aggregate;
  }
  return {};
}

extern constinit const Module support_function_module{.functions = functions};

}  // namespace pgwisp
