#include "types/json/from_json.h"

#include "base/sql_error.h"
#include "runtime/interrupts.h"
#include "types/call_context.h"
#include "types/containers/array.h"
#include "types/containers/record.h"
#include "types/define_comparisons.h"
#include "types/input_faults.h"
#include "types/json/json_text.h"
#include "types/value_io.h"

namespace pgwisp {
namespace {

using AnyBase = std::optional<DatumOf<oid::anyelement>>;

/// Makes SQL values of given types from the parts of a document.
template <class Document>
class Populator {
 public:
  Populator(CallContext& context, Arena& arena) : context_(context), arena_(arena) {}

  /// A field that the object lacks keeps its value in `base`, which may be NULL.
  Datum record(const Document& object, const RecordLayout& layout, std::span<const Field> fields, Datum base) {
    if (object.kind() != JsonKind::object) {
      throw SqlError(SqlState::invalid_parameter_value, "cannot call populate_composite on {}",
                     object.is_scalar() ? "a scalar" : "an array");
    }
    const std::span<Datum> values = arena_.make_array<Datum>(fields.size());
    for (std::size_t index = 0; index < fields.size(); ++index) {
      const Field& field = fields[index];
      values[index] =
          base.is_null() || field.dropped ? Datum::null() : Record(base).field_as(index, field.type, context_);
      if (field.dropped) continue;
      const std::optional<Document> member = object.field(arena_, field.name);
      if (member || base.is_null())
        values[index] = value(member.value_or(Document()), context_.type(field.type), field.typmod, values[index]);
    }
    return layout.make(arena_, values);
  }

  /// Unlike a part of a document, a whole one keeps its quotes and its null.
  Datum whole(const Document& json, const Type& type, std::int32_t typmod) {
    if (type.is_array()) return array(json, type, typmod);
    if (type.kind == TypeKind::composite) return record(json, RecordLayout(context_, type), type.fields, Datum::null());
    return ValueIo(context_, arena_, type.oid, typmod).input(json.text(arena_));
  }

 private:
  Datum value(const Document& json, const Type& type, std::int32_t typmod, Datum base) {
    check_stack_depth();
    check_interrupts();
    if (type.kind == TypeKind::domain) {
      const Datum checked = value(json, context_.type(type.element), type.base_typmod, base);
      context_.check_domain(type, checked);
      return checked;
    }
    if (json.kind() == JsonKind::null) return Datum::null();
    const bool is_json = type.oid == oid::json || type.oid == oid::jsonb;
    if (json.kind() != JsonKind::string && type.is_array()) return array(json, type, typmod);
    if (json.kind() != JsonKind::string && type.kind == TypeKind::composite)
      return record(json, RecordLayout(context_, type), type.fields, base);
    return ValueIo(context_, arena_, type.oid, typmod).input(is_json ? json.text(arena_) : *json_as_text(arena_, json));
  }

  /// The first elements at each depth decide how many dimensions there are.
  Datum array(const Document& json, const Type& type, std::int32_t typmod) {
    ArrayShape shape;
    for (std::optional<Document> first = json; first && first->kind() == JsonKind::array;
         first = first->element(arena_, 0)) {
      shape.push_back({static_cast<std::int32_t>(first->children(arena_).size())});
    }
    const Type& element = context_.type(type.element);
    ArrayBuilder builder;
    add_elements(json, shape, 0,
                 [&](const Document& part) { builder.add(value(part, element, typmod, Datum::null())); });
    return builder.finish(arena_, element, builder.size() == 0 ? ArrayShape() : shape);
  }

  template <class Add>
  void add_elements(const Document& json, const ArrayShape& shape, int dimension, const Add& add) {
    if (json.kind() != JsonKind::array) throw SqlError(SqlState::invalid_text_representation, "expected JSON array");
    const std::span<JsonChild<Document>> parts = json.children(arena_);
    if (std::ssize(parts) != shape[dimension].length) {
      throw SqlError(SqlState::invalid_text_representation, "malformed JSON array")
          .detail("The arrays at one depth must all be as long.");
    }
    for (const JsonChild<Document>& part : parts)
      dimension + 1 < shape.rank ? add_elements(part.value, shape, dimension + 1, add) : add(part.value);
  }

  CallContext& context_;
  Arena& arena_;
};

/// The records that a call makes: of its first argument's type, or as the query declares them.
struct RecordMaker {
  RecordMaker(CallFrame& frame, Datum base) : RecordMaker(frame, frame.result_type(), base) {}
  RecordMaker(CallFrame& frame, const Type& type, Datum base)
      : context(frame.context()),
        result_type(type),
        base(base),
        fields(fields_for(frame, context.base_type(type.oid), base)),
        layout(layout_for(context, context.base_type(type.oid), fields)) {}

  static std::span<const Field> fields_for(CallFrame& frame, const Type& type, Datum base) {
    if (type.kind == TypeKind::composite) return type.fields;
    if (type.oid != oid::record)
      throw SqlError(SqlState::datatype_mismatch, "first argument of the function must be a row type");
    if (!base.is_null()) return Record(base).fields(frame.context(), frame.arena());
    if (!frame.site().result_fields.empty()) return frame.site().result_fields;
    throw SqlError(SqlState::feature_not_supported, "could not determine row type for result of the function")
        .hint("Give a record that is not NULL, or a column definition list in FROM.");
  }

  static RecordLayout layout_for(CallContext& context, const Type& type, std::span<const Field> fields) {
    return type.kind == TypeKind::composite ? RecordLayout(context, type) : RecordLayout(context, fields);
  }

  template <class Document>
  Datum make(Arena& arena, const Document& object) const {
    const Datum record = Populator<Document>(context, arena).record(object, layout, fields, base);
    if (result_type.kind == TypeKind::domain) context.check_domain(result_type, record);
    return record;
  }

  CallContext& context;
  const Type& result_type;
  Datum base;
  std::span<const Field> fields;
  RecordLayout layout;
};

template <class Document, Oid Result>
struct Records {
  RecordMaker maker;
  std::span<JsonChild<Document>> rest;

  Records(CallFrame& frame, Datum base, const std::optional<Document>& array) : maker(frame, base) {
    if (!array) return;
    if (array->kind() != JsonKind::array)
      throw SqlError(SqlState::invalid_parameter_value,
                     "cannot make a set of records of a JSON value that is no array");
    rest = array->children(frame.arena());
  }

  std::optional<DatumOf<Result>> next(Arena& arena) {
    if (rest.empty()) return std::nullopt;
    return DatumOf<Result>{maker.make(arena, std::exchange(rest, rest.subspan(1))[0].value)};
  }
};

template <class Document, class... Unused>
DatumOf<oid::anyelement> populate_record(CallFrame& frame, AnyBase, std::optional<Document> object, Unused...) {
  const RecordMaker maker(frame, frame[0]);
  return {object ? maker.make(frame.arena(), *object) : frame[0]};
}

std::optional<bool> can_populate_record(CallFrame& frame, AnyBase, std::optional<Jsonb> object) {
  const RecordMaker maker(frame, frame.argument_type(0), frame[0]);
  if (!object) return frame[0].is_null() ? std::nullopt : std::optional(true);
  try {
    maker.make(frame.arena(), *object);
    return true;
  } catch (const SqlError& error) {
    if (!is_input_fault(error, frame.argument_type(0))) throw;
    return false;
  }
}

template <class Document, class... Unused>
Records<Document, oid::anyelement> populate_recordset(CallFrame& frame, AnyBase, std::optional<Document> array,
                                                      Unused...) {
  return {frame, frame[0], array};
}

template <class Document>
DatumOf<oid::record> to_record(CallFrame& frame, Document object) {
  return {RecordMaker(frame, Datum::null()).make(frame.arena(), object)};
}

template <class Document>
Records<Document, oid::record> to_recordset(CallFrame& frame, std::optional<Document> array) {
  return {frame, Datum::null(), array};
}

constexpr std::string_view json_parameters = "base,from_json,use_json_as_text";

constexpr auto functions =
    builtins(function<populate_record<Json, std::optional<bool>>>("json_populate_record")
                 .named(json_parameters)
                 .with_defaults("false;")
                 .stable(),
             set_function<populate_recordset<Json, std::optional<bool>>>("json_populate_recordset")
                 .named(json_parameters)
                 .with_defaults("false;")
                 .stable(),
             function<populate_record<Jsonb>>("jsonb_populate_record").stable(),
             function<can_populate_record>("jsonb_populate_record_valid").stable(),
             set_function<populate_recordset<Jsonb>>("jsonb_populate_recordset").stable(),
             function<to_record<Json>>("json_to_record").stable(),
             set_function<to_recordset<Json>>("json_to_recordset").stable(),
             function<to_record<Jsonb>>("jsonb_to_record").stable(),
             set_function<to_recordset<Jsonb>>("jsonb_to_recordset").stable());

}  // namespace

Datum value_from_jsonb(CallContext& context, Arena& arena, Datum jsonb, const Type& type, std::int32_t typmod,
                       bool omits_quotes) {
  if (type.kind == TypeKind::domain) {
    const Datum value =
        value_from_jsonb(context, arena, jsonb, context.type(type.element), type.base_typmod, omits_quotes);
    context.check_domain(type, value);
    return value;
  }
  if (jsonb.is_null()) return jsonb;
  const Jsonb json = Jsonb::from(jsonb);
  if (!omits_quotes) return type.oid == oid::jsonb ? jsonb : Populator<Jsonb>(context, arena).whole(json, type, typmod);
  return ValueIo(context, arena, type.oid, typmod).input(json_as_text(arena, json).value_or("null"));
}

extern constinit const Module from_json_module{.functions = functions};

}  // namespace pgwisp
