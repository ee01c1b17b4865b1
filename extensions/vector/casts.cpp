// Casts among pgvector's types, and from and to arrays.
#include "base/sql_error.h"
#include "extensions/vector/values.h"
#include "types/containers/array.h"
#include "types/define.h"
#include "types/numbers/decimal/numeric.h"
#include "types/numbers/floats/floating.h"

namespace pgwisp::pgvector {
namespace {

template <class Value>
Value with_modifier(Value vector, std::int32_t typmod, bool) {
  require_expected(typmod, vector.dimensions());
  return vector;
}

template <class From, class To>
To converted(Arena& arena, From vector, std::int32_t typmod, bool) {
  Builder<To> builder(arena, vector.dimensions(), typmod);
  for (std::int32_t place = 0; place < vector.size(); ++place) builder.set(vector.axis(place), vector[place]);
  return builder.finish();
}

template <Oid ArrayType>
float element_of(Datum value) {
  if constexpr (ArrayType == oid::numeric_array) return parse_float<float>(numeric::to_string(Numeric::from(value)));
  return ArrayType == oid::int4_array ? static_cast<float>(value.integer()) : static_cast<float>(value.real());
}

template <Oid ArrayType, class To>
To of_array(Arena& arena, ArrayOf<ArrayType> array, std::int32_t typmod, bool) {
  if (array.rank() > 1) throw SqlError(SqlState::data_exception, "array must be 1-D");
  if (array.has_nulls()) throw SqlError(SqlState::null_value_not_allowed, "array must not contain nulls");
  Builder<To> builder(arena, static_cast<std::int64_t>(array.size()), typmod);
  for (std::int32_t axis = 0; const Datum element : array) builder.set(axis++, element_of<ArrayType>(element));
  return builder.finish();
}

template <class From>
ArrayOf<oid::float4_array> to_array(Arena& arena, From vector, std::int32_t, bool) {
  const std::span<Datum> elements = arena.make_array<Datum>(vector.size());
  for (std::int32_t axis = 0; axis < vector.size(); ++axis) elements[axis] = Datum::of_double(vector[axis]);
  return make_array(arena, ElementType::builtin(oid::float4), elements);
}

template <class To>
constexpr auto casts_to(std::string_view from_array) {
  return builtins(function<with_modifier<To>>(To::name).as_cast(CastContext::implicit),
                  function<of_array<oid::int4_array, To>>(from_array).as_cast(CastContext::assignment),
                  function<of_array<oid::float4_array, To>>(from_array).as_cast(CastContext::assignment),
                  function<of_array<oid::float8_array, To>>(from_array).as_cast(CastContext::assignment),
                  function<of_array<oid::numeric_array, To>>(from_array).as_cast(CastContext::assignment));
}

constexpr auto functions =
    builtins(casts_to<Vector>("array_to_vector"), casts_to<HalfVector>("array_to_halfvec"),
             casts_to<Sparse>("array_to_sparsevec"),
             function<to_array<Vector>>("vector_to_float4").as_cast(CastContext::implicit),
             function<to_array<HalfVector>>("halfvec_to_float4").as_cast(CastContext::assignment),
             function<converted<Vector, HalfVector>>("vector_to_halfvec").as_cast(CastContext::implicit),
             function<converted<Vector, Sparse>>("vector_to_sparsevec").as_cast(CastContext::implicit),
             function<converted<HalfVector, Vector>>("halfvec_to_vector").as_cast(CastContext::assignment),
             function<converted<HalfVector, Sparse>>("halfvec_to_sparsevec").as_cast(CastContext::implicit),
             function<converted<Sparse, Vector>>("sparsevec_to_vector").as_cast(CastContext::assignment),
             function<converted<Sparse, HalfVector>>("sparsevec_to_halfvec").as_cast(CastContext::assignment));

}  // namespace

constinit const Module cast_module{.functions = functions};

}  // namespace pgwisp::pgvector
