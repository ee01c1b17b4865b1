#include <algorithm>

#include "base/sql_error.h"
#include "runtime/interrupts.h"
#include "types/define_comparisons.h"
#include "types/hash.h"
#include "types/json/changes.h"
#include "types/json/index_search.h"
#include "types/json/json_text.h"
#include "types/json/versioned_text.h"
#include "types/text/strings.h"
#include "types/value_io.h"

namespace pgwisp {
namespace {

Datum json_input(std::string_view text, const Io& io) { return Json::parse(io.arena, text).to_datum(); }
Datum jsonb_input(std::string_view text, const Io& io) { return Jsonb::parse(io.arena, text).to_datum(); }
void jsonb_output(Buffer& out, Datum value, const Io&) { Jsonb::from(value).write(out); }

int jsonb_compare(Datum left, Datum right, const Collation*) {
  return compare_jsonb(Jsonb::from(left), Jsonb::from(right));
}

std::uint64_t hash_jsonb(Jsonb value) {
  check_stack_depth();
  if (value.kind() == JsonKind::number) return numeric::hash(value.number());
  if (value.is_scalar()) return hash_bytes(value.bytes());
  std::uint64_t hash = static_cast<std::uint64_t>(value.kind());
  for (std::size_t index = 0; index < value.size(); ++index) {
    if (value.kind() == JsonKind::object) hash = hash_combine(hash, hash_bytes(value.key(index)));
    hash = hash_combine(hash, hash_jsonb(value[index]));
  }
  return hash_word(hash);
}

constexpr TypeOps json_ops{.representation = oid::json,
                           .wire_form = WireForm::string,
                           .input = json_input,
                           .output = output_string,
                           .receive = receive_string,
                           .send = send_string};

constexpr TypeOps jsonb_ops{.representation = oid::jsonb,
                            .input = jsonb_input,
                            .output = jsonb_output,
                            .receive = receive_versioned_text,
                            .send = send_versioned_text,
                            .compare = jsonb_compare,
                            .hash = [](Datum value, const Collation*) { return hash_jsonb(Jsonb::from(value)); }};

constexpr std::array types{Type{.oid = oid::json, .name = "json", .array = oid::json_array, .ops = &json_ops},
                           Type{.oid = oid::jsonb, .name = "jsonb", .array = oid::jsonb_array, .ops = &jsonb_ops}};

/// Whether the cast gives NULL. It raises an error for a value of any other kind than the one that it takes.
bool casts_to_null(Jsonb value, JsonKind wanted, const Type& target) {
  if (value.kind() == wanted) return false;
  if (value.kind() == JsonKind::null && changes::json_null_casts.apply()) return true;
  throw SqlError(SqlState::invalid_parameter_value, "cannot cast jsonb {} to type {}",
                 value.kind() == JsonKind::number ? "numeric" : json_kind_name(value.kind()), target.display_name());
}

std::optional<bool> to_boolean(CallFrame& frame, Jsonb value) {
  if (casts_to_null(value, JsonKind::boolean, frame.result_type())) return std::nullopt;
  return value.boolean();
}

std::optional<Numeric> to_numeric(CallFrame& frame, Jsonb value) {
  if (casts_to_null(value, JsonKind::number, frame.result_type())) return std::nullopt;
  return value.number();
}

template <std::integral T>
std::optional<T> to_integer(CallFrame& frame, Jsonb value) {
  if (casts_to_null(value, JsonKind::number, frame.result_type())) return std::nullopt;
  const std::optional<std::int64_t> rounded = numeric::to_int64(value.number());
  if (!rounded || !std::in_range<T>(*rounded))
    throw SqlError(SqlState::numeric_value_out_of_range, "{} out of range", frame.result_type().display_name());
  return static_cast<T>(*rounded);
}

template <Oid Float>
DatumOf<Float> to_float(CallFrame& frame, Jsonb value) {
  if (casts_to_null(value, JsonKind::number, frame.result_type())) return {Datum::null()};
  return {ValueIo(frame.context(), frame.arena(), Float).input(numeric::to_string(value.number()))};
}

Jsonb json_to_jsonb(Arena& arena, Json value) { return Jsonb::parse(arena, value.text(arena)); }
Json jsonb_to_json(Arena& arena, Jsonb value) { return Json(value.text(arena)); }
std::int32_t jsonb_cmp(Jsonb left, Jsonb right) { return std::clamp(compare_jsonb(left, right), -1, 1); }

constexpr CastContext on_request = CastContext::explicit_only;

constexpr auto functions = builtins(
    comparisons<"jsonb_", oid::jsonb, oid::jsonb, jsonb_compare>(), function<jsonb_cmp>("jsonb_cmp"),
    function<json_to_jsonb>("jsonb").as_cast(CastContext::assignment),
    function<jsonb_to_json>("json").as_cast(CastContext::assignment), function<to_boolean>("bool").as_cast(on_request),
    function<to_numeric>("numeric").as_cast(on_request), function<to_integer<std::int16_t>>("int2").as_cast(on_request),
    function<to_integer<std::int32_t>>("int4").as_cast(on_request),
    function<to_integer<std::int64_t>>("int8").as_cast(on_request),
    function<to_float<oid::float4>>("float4").as_cast(on_request),
    function<to_float<oid::float8>>("float8").as_cast(on_request));

constexpr BuiltinClass classes[] = {
    {10088, oid::btree_method, "jsonb_ops", oid::jsonb, 4033},
    {10089, oid::hash_method, "jsonb_ops", oid::jsonb, 4034},
    BuiltinClass{10090, oid::gin_method, "jsonb_ops", oid::jsonb, 4036, "", true, KeyComparison::as_type, oid::text}
        .searched_by(jsonb_key_and_path_search),
    BuiltinClass{10091, oid::gin_method, "jsonb_path_ops", oid::jsonb, 4037, "", false, KeyComparison::as_type,
                 oid::int4}
        .searched_by(jsonb_path_search),
};

}  // namespace

extern constinit const Module json_types_module{.types = types, .functions = functions, .classes = classes};

}  // namespace pgwisp
