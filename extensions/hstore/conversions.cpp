#include "base/memory_budget.h"
#include "base/sql_error.h"
#include "extensions/hstore/pairs.h"
#include "runtime/interrupts.h"
#include "types/call_context.h"
#include "types/containers/array.h"
#include "types/containers/record.h"
#include "types/define.h"
#include "types/json/json_text.h"
#include "types/value_io.h"

// An hstore to and from arrays, sets, records and JSON.
namespace pgwisp::hstore {
namespace {

using NullableText = DatumOf<oid::text>;

Pairs of_pair(Arena& arena, Text key, std::optional<NullableText> value) {
  const Pair pair{key, value ? value->datum : Datum::null()};
  return Pairs::of_ordered(arena, {&pair, 1});
}

SqlError bad_shape(std::string_view message) { return {SqlState::array_subscript_error, "{}", message}; }

Pairs of_lists(Arena& arena, TextArray keys, std::optional<TextArray> values) {
  if (keys.rank() > 1 || (values && values->rank() > 1)) throw bad_shape("wrong number of array subscripts");
  if (values && values->shape() != keys.shape()) throw bad_shape("arrays must have same bounds");
  std::vector<Pair> pairs;
  pairs.reserve(keys.size());
  for (std::size_t index = 0; index < keys.size(); ++index)
    pairs.push_back({required_key(keys[index]), values ? (*values)[index] : Datum::null()});
  return Pairs::make(arena, std::move(pairs));
}

Pairs of_array(Arena& arena, TextArray texts) {
  if (texts.rank() > 2) throw bad_shape("wrong number of array subscripts");
  if (texts.rank() == 2 && texts.dimension(1).length != 2) throw bad_shape("array must have two columns");
  if (texts.size() % 2 != 0) throw bad_shape("array must have even number of elements");
  std::vector<Pair> pairs;
  for (std::size_t index = 0; index < texts.size(); index += 2)
    pairs.push_back({required_key(texts[index]), texts[index + 1]});
  return Pairs::make(arena, std::move(pairs));
}

enum class Layout : std::uint8_t { keys, values, alternating, matrix };

TextArray array_of(Arena& arena, Pairs pairs, Layout layout) {
  std::vector<Datum> texts;
  for (const Pair& pair : pairs.list()) {
    if (layout != Layout::values) texts.push_back(Datum::of_bytes(pair.key));
    if (layout != Layout::keys) texts.push_back(pair.value);
  }
  const bool has_rows = layout == Layout::matrix && !texts.empty();
  return make_array(arena, ElementType::builtin(oid::text), texts,
                    has_rows ? ArrayShape::list(2).stacked(pairs.size()) : ArrayShape::list(texts.size()));
}

template <Layout Which>
TextArray to_array(Arena& arena, Pairs pairs) {
  return array_of(arena, pairs, Which);
}

Text key_of(const Pair& pair) { return pair.key; }
NullableText value_of(const Pair& pair) { return {pair.value}; }
std::tuple<Text, NullableText> row_of(const Pair& pair) { return {key_of(pair), value_of(pair)}; }

template <auto Show>
struct PairRows {
  Pairs pairs;
  std::size_t place = 0;

  auto next(Arena&) { return place < pairs.size() ? std::optional(Show(pairs[place++])) : std::nullopt; }
};

template <auto Show>
PairRows<Show> each(Pairs pairs) {
  return {pairs};
}

/// Of the call's first argument, which may be NULL.
std::span<const Field> fields_of_argument(CallFrame& frame) {
  const Type& type = frame.argument_type(0);
  if (type.ops->representation != oid::record)
    throw SqlError(SqlState::datatype_mismatch, "first argument must be a rowtype");
  if (!frame[0].is_null()) return Record(frame[0]).fields(frame.context(), frame.arena());
  if (type.oid == oid::record) throw SqlError(SqlState::wrong_object_type, "record type has not been registered");
  return type.fields;
}

Datum field_of(CallFrame& frame, std::span<const Field> fields, std::size_t index) {
  if (frame[0].is_null() || fields[index].dropped) return Datum::null();
  return Record(frame[0]).field_as(index, fields[index].type, frame.context());
}

Pairs of_record(CallFrame& frame, std::optional<Record>) {
  const std::span<const Field> fields = fields_of_argument(frame);
  std::vector<Pair> pairs;
  for (std::size_t index = 0; index < fields.size(); ++index) {
    if (fields[index].dropped) continue;
    Datum value = field_of(frame, fields, index);
    if (!value.is_null())
      value = Datum::of_bytes(ValueIo(frame.context(), frame.arena(), fields[index].type).text(value));
    pairs.push_back({fields[index].name, value});
  }
  return Pairs::make(frame.arena(), std::move(pairs));
}

using AnyElement = DatumOf<oid::anyelement>;

AnyElement populate_record(CallFrame& frame, std::optional<AnyElement> base, std::optional<Pairs> pairs) {
  if (!pairs && frame.argument_type(0).ops->representation == oid::record) return {frame[0]};
  const std::span<const Field> fields = fields_of_argument(frame);
  CallContext& context = frame.context();
  const std::span<Datum> values = frame.arena().make_array<Datum>(fields.size());
  for (std::size_t index = 0; index < fields.size(); ++index) {
    const Field& field = fields[index];
    std::optional<Datum> text;
    if (pairs) text = pairs->find(field.name);
    if (field.dropped || (base && !text)) {
      values[index] = field_of(frame, fields, index);
    } else {
      const ValueIo io(context, frame.arena(), field.type, field.typmod);
      values[index] = text && !text->is_null() ? io.input(text->bytes()) : io.null();
    }
  }
  const Oid type = base ? Record(base->datum).type() : frame.argument_type(0).oid;
  const RecordLayout layout =
      type == oid::record ? RecordLayout(context, fields) : RecordLayout(context, context.type(type));
  const Datum record = layout.make(frame.arena(), values);
  if (frame.result_type().kind == TypeKind::domain) context.check_domain(frame.result_type(), record);
  return {record};
}

/// Loosely, what reads as a number or a boolean is written as one.
void write_object(Buffer& out, Pairs pairs, bool is_loose) {
  out.append('{');
  for (std::size_t index = 0; index < pairs.size(); ++index) {
    check_interrupts();
    if (index > 0) out.append(", ");
    write_json_string(out, pairs.key(index));
    out.append(": ");
    const Datum value = pairs.value(index);
    if (value.is_null()) {
      out.append("null");
    } else if (const std::string_view text = value.bytes(); is_loose && (text == "t" || text == "f")) {
      out.append(text == "t" ? "true" : "false");
    } else {
      is_loose && !text.empty() && json_number_size(text) == text.size() ? out.append(text)
                                                                         : write_json_string(out, text);
    }
    check_value_size(out.size());
  }
  out.append('}');
}

template <class Document, bool IsLoose>
Document to_document(Arena& arena, Pairs pairs) {
  Buffer text;
  write_object(text, pairs, IsLoose);
  if constexpr (std::is_same_v<Document, Json>) {
    return Json(arena.copy(text.view()));
  } else {
    return Jsonb::parse(arena, text.view());
  }
}

constexpr auto functions = builtins(
    function<of_pair>("hstore"), function<of_pair>("tconvert"), function<of_lists>("hstore"),
    function<of_array>("hstore").as_cast(CastContext::explicit_only), function<of_record>("hstore"),
    function<populate_record>("populate_record").as_operator("#="), function<to_array<Layout::keys>>("akeys"),
    function<to_array<Layout::values>>("avals"),
    function<to_array<Layout::alternating>>("hstore_to_array").as_operator("%%"),
    function<to_array<Layout::matrix>>("hstore_to_matrix").as_operator("%#"), set_function<each<key_of>>("skeys"),
    set_function<each<value_of>>("svals"), set_function<each<row_of>>("each").named("hs").outputs("key, value"),
    function<to_document<Json, false>>("hstore_to_json").as_cast(CastContext::explicit_only),
    function<to_document<Json, true>>("hstore_to_json_loose"),
    function<to_document<Jsonb, false>>("hstore_to_jsonb").as_cast(CastContext::explicit_only),
    function<to_document<Jsonb, true>>("hstore_to_jsonb_loose"));

}  // namespace

void write_json(Buffer& out, Datum map) { write_object(out, Pairs::from(map), false); }

constinit const Module conversion_module{.functions = functions};

}  // namespace pgwisp::hstore
