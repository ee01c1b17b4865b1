#include "types/json/to_json.h"

#include <string>
#include <unordered_set>

#include "base/ascii.h"
#include "base/memory_budget.h"
#include "base/sql_error.h"
#include "runtime/interrupts.h"
#include "types/call_context.h"
#include "types/containers/array.h"
#include "types/containers/record.h"
#include "types/define_comparisons.h"
#include "types/json/changes.h"
#include "types/json/json_text.h"
#include "types/map_ops.h"
#include "types/time/moments/moment_text.h"
#include "types/time/zones/time_zone.h"
#include "types/value_io.h"

// The jsonb functions here write the same text as their json twins, and parse it.
namespace pgwisp {
namespace {

using AnyValue = std::optional<DatumOf<oid::any>>;

/// Writes SQL values as JSON.
class JsonWriter {
 public:
  JsonWriter(CallFrame& frame, Buffer& out) : context_(frame.context()), arena_(frame.arena()), out_(out) {}

  /// `separator` goes between the parts of an array or a record, but not of those inside it.
  void write(Datum value, Oid declared_type, std::string_view separator = ",") {
    check_stack_depth();
    check_interrupts();
    check_value_size(out_.size());
    if (value.is_null()) return out_.append("null");
    const Type& type = context_.base_type(declared_type);
    if (is_array(type)) {
      std::size_t next = 0;
      return write_array(Array(value), 0, next, separator);
    }
    if (is_record(type)) return write_record(Record(value), separator);
    if (type.oid == oid::json || type.oid == oid::jsonb) return ValueIo(context_, arena_, type.oid).output(out_, value);
    if (type.ops->map != nullptr) return type.ops->map->write_json(out_, value);
    const std::string_view text = scalar_text(value, type);
    const bool is_number =
        type.category == TypeCategory::numeric && is_quantity(type.oid) && json_number_size(text) == text.size();
    is_number || type.oid == oid::boolean ? out_.append(text) : write_json_string(out_, text);
  }

  void write_key(Datum key, Oid declared_type) {
    const Type& type = context_.base_type(declared_type);
    if (is_structured(type) || type.oid == oid::json || type.oid == oid::jsonb || type.ops->map != nullptr) {
      throw SqlError(SqlState::invalid_parameter_value, "key value must be scalar, not array, composite, or json");
    }
    write_json_string(out_, scalar_text(key, type));
  }

  static bool is_structured(const Type& type) { return is_array(type) || is_record(type); }

 private:
  static bool is_array(const Type& type) {
    return type.ops->representation == oid::anyarray || type.oid == oid::int2vector || type.oid == oid::oidvector;
  }
  static bool is_record(const Type& type) { return type.ops->representation == oid::record; }
  static bool is_quantity(Oid type) {
    return type == oid::int2 || type == oid::int4 || type == oid::int8 || type == oid::float4 || type == oid::float8 ||
           type == oid::numeric;
  }

  std::string_view scalar_text(Datum value, const Type& type) {
    if (type.oid == oid::boolean) return value.is_true() ? "true" : "false";
    text_.clear();
    if (type.oid == oid::date || type.oid == oid::timestamp || type.oid == oid::timestamptz) {
      text_.commit(write_iso_8601(text_.reserve(moment_text_room), value, type.oid));
    } else {
      type.ops->output(text_, value, {context_, arena_, type});
    }
    return text_.view();
  }

  char* write_iso_8601(char* cursor, Datum value, Oid type) const {
    if (type == oid::date) return write_moment(cursor, Date::from(value), FormatSettings());
    if (type == oid::timestamp) return write_xsd(cursor, Timestamp::from(value));
    const TimeZone* zone = context_.formats().time_zone;
    const std::int64_t seconds =
        value.integer() / microseconds_per_second - static_cast<int>(value.integer() % microseconds_per_second < 0);
    const bool has_offset = zone != nullptr && is_finite_moment(value.integer());
    return write_xsd(cursor, TimestampTz::from(value), has_offset ? zone->at_utc(seconds).offset : 0);
  }

  void write_array(const Array& array, int dimension, std::size_t& next, std::string_view separator) {
    out_.append('[');
    for (int index = 0; !array.empty() && index < array.dimension(dimension).length; ++index) {
      if (index > 0) out_.append(separator);
      dimension + 1 < array.rank() ? write_array(array, dimension + 1, next, ",")
                                   : write(array[next++], array.element_type().oid);
    }
    out_.append(']');
  }

  void write_record(const Record& record, std::string_view separator) {
    out_.append('{');
    const std::size_t start = out_.size();
    const std::span<const Field> fields = record.fields(context_, arena_);
    for (std::size_t index = 0; index < fields.size(); ++index) {
      if (fields[index].dropped) continue;
      if (out_.size() > start) out_.append(separator);
      write_json_string(out_, fields[index].name);
      out_.append(':');
      write(record.field_as(index, fields[index].type, context_), fields[index].type);
    }
    out_.append('}');
  }

  CallContext& context_;
  Arena& arena_;
  Buffer& out_;
  Buffer text_;
};

template <class Document>
Document document_of(Arena& arena, std::string_view text) {
  if constexpr (std::is_same_v<Document, Json>) {
    return Json(arena.copy(text));
  } else {
    return Jsonb::parse(arena, text);
  }
}

template <class Document, Oid Parameter>
Document to_document_pretty(CallFrame& frame, DatumOf<Parameter> value, bool is_pretty) {
  Buffer out;
  JsonWriter(frame, out).write(value.datum, frame.argument_type(0).oid, is_pretty ? ",\n " : ",");
  return document_of<Document>(frame.arena(), out.view());
}

template <class Document, Oid Parameter>
Document to_document(CallFrame& frame, DatumOf<Parameter> value) {
  return to_document_pretty<Document>(frame, value, false);
}

/// The values of a `VARIADIC "any"` call, or the elements of the array that stands for them.
struct Arguments {
  explicit Arguments(CallFrame& frame, std::size_t first = 0)
      : frame(frame), first(first), values(frame.arguments().subspan(first)) {
    if (!frame.site().variadic_array) return;
    is_null = frame[0].is_null();
    if (!is_null) values = Array(frame[0]).unpack(frame.arena());
  }
  Oid type(std::size_t index) const {
    return frame.site().variadic_array ? Array(frame[0]).element_type().oid : frame.argument_type(first + index).oid;
  }

  CallFrame& frame;
  std::size_t first;
  std::span<const Datum> values;
  bool is_null = false;
};

/// What is done about NULLs, and about keys that come again.
struct Rules {
  bool absent_on_null = false;
  bool unique_keys = false;
};

struct Typed {
  Datum value;
  Oid type;
};

/// Writes the members of one object, without its braces.
template <class Document>
class MemberWriter {
 public:
  /// The key is not NULL.
  void add(JsonWriter& writer, Buffer& out, Rules rules, Typed key, Typed value) {
    const bool is_absent = rules.absent_on_null && value.value.is_null();
    if (is_absent && !rules.unique_keys) return;
    const std::size_t start = out.size();
    if (has_members_) out.append(", ");
    const std::size_t key_start = out.size();
    writer.write_key(key.value, key.type);
    if (rules.unique_keys) claim(out.view().substr(key_start));
    out.append(" : ");
    const std::size_t value_start = out.size();
    writer.write(value.value, value.type);
    // To jsonb, JSON's null is as absent as SQL's.
    if (is_absent || (is_jsonb && rules.absent_on_null && ascii::trim(out.view().substr(value_start)) == "null")) {
      out.truncate(start);
    } else {
      has_members_ = true;
    }
  }

  static constexpr bool is_jsonb = std::is_same_v<Document, Jsonb>;

  /// Raises the error that json has for a NULL key, in the versions where that is the same for all its functions.
  static void refuse_null_key() {
    if (!is_jsonb && changes::json_null_key_state.apply())
      throw SqlError(SqlState::null_value_not_allowed, "null value not allowed for object key");
  }

 private:
  void claim(std::string_view quoted_key) {
    if (keys_.emplace(quoted_key).second) return;
    throw SqlError(SqlState::duplicate_json_object_key_value, "duplicate JSON object key value{}{}",
                   is_jsonb ? "" : ": ", is_jsonb ? "" : quoted_key);
  }

  bool has_members_ = false;
  std::unordered_set<std::string> keys_;
};

template <class Document>
Document object_of_arguments(const Arguments& arguments, Rules rules) {
  using Members = MemberWriter<Document>;
  if (arguments.values.size() % 2 != 0) {
    throw SqlError(SqlState::invalid_parameter_value, "argument list must have even number of elements")
        .hint("Keys and values must alternate.");
  }
  Buffer out;
  JsonWriter writer(arguments.frame, out);
  Members members;
  out.append('{');
  for (std::size_t index = 0; index < arguments.values.size(); index += 2) {
    const Typed key{arguments.values[index], arguments.type(index)};
    const Typed value{arguments.values[index + 1], arguments.type(index + 1)};
    if (key.value.is_null()) {
      if (!Members::is_jsonb && rules.absent_on_null && !rules.unique_keys && value.value.is_null()) continue;
      Members::refuse_null_key();
      throw SqlError(SqlState::invalid_parameter_value, "argument {}{}", index + 1,
                     Members::is_jsonb ? ": key must not be null" : " cannot be null");
    }
    members.add(writer, out, rules, key, value);
  }
  out.append('}');
  return document_of<Document>(arguments.frame.arena(), out.view());
}

template <class Document>
Document array_of_arguments(const Arguments& arguments, Rules rules) {
  Buffer out;
  JsonWriter writer(arguments.frame, out);
  out.append('[');
  for (std::size_t index = 0; index < arguments.values.size(); ++index) {
    if (rules.absent_on_null && arguments.values[index].is_null()) continue;
    if (out.size() > 1) out.append(", ");
    writer.write(arguments.values[index], arguments.type(index));
  }
  out.append(']');
  return document_of<Document>(arguments.frame.arena(), out.view());
}

template <class Document, bool IsObject, class... Variadic>
std::optional<Document> build(CallFrame& frame, Variadic...) {
  const Arguments arguments(frame);
  if (arguments.is_null) return std::nullopt;
  return IsObject ? object_of_arguments<Document>(arguments, {}) : array_of_arguments<Document>(arguments, {});
}

template <class Document>
Datum construct(CallFrame& frame, sql_json::Options options) {
  const Arguments arguments(frame, 1);
  const Rules rules{options.absent_on_null, options.unique_keys};
  if (options.syntax == sql_json::Syntax::object) return object_of_arguments<Document>(arguments, rules).to_datum();
  if (options.syntax == sql_json::Syntax::array) return array_of_arguments<Document>(arguments, rules).to_datum();
  if (arguments.values[0].is_null()) return Datum::null();
  Buffer out;
  JsonWriter(frame, out).write(arguments.values[0], arguments.type(0));
  return document_of<Document>(frame.arena(), out.view()).to_datum();
}

/// Key `n` is `keys[n * stride]`, and its value `values[n * stride + stride - 1]`.
template <class Document>
Document object_of(Arena& arena, const Array& keys, const Array& values, std::size_t stride) {
  Buffer out;
  out.append('{');
  for (std::size_t index = 0; index < keys.size(); index += stride) {
    if (keys[index].is_null())
      throw SqlError(SqlState::null_value_not_allowed, "null value not allowed for object key");
    if (index > 0) out.append(", ");
    write_json_string(out, keys[index].bytes());
    out.append(" : ");
    const Datum value = values[index + stride - 1];
    value.is_null() ? out.append("null") : write_json_string(out, value.bytes());
  }
  out.append('}');
  return document_of<Document>(arena, out.view());
}

SqlError bad_shape(std::string_view message) { return {SqlState::array_subscript_error, "{}", message}; }

template <class Document>
Document object_of_pairs(Arena& arena, TextArray pairs) {
  if (pairs.rank() > 2) throw bad_shape("wrong number of array subscripts");
  if (pairs.rank() == 2 && pairs.dimension(1).length != 2) throw bad_shape("array must have two columns");
  if (pairs.size() % 2 != 0) throw bad_shape("array must have even number of elements");
  return object_of<Document>(arena, pairs, pairs, 2);
}

template <class Document>
Document object_of_lists(Arena& arena, TextArray keys, TextArray values) {
  if (keys.rank() > 1 || keys.rank() != values.rank()) throw bad_shape("wrong number of array subscripts");
  if (keys.size() != values.size()) throw bad_shape("mismatched array dimensions");
  return object_of<Document>(arena, keys, values, 1);
}

/// The text of an aggregate's result so far, without its end.
template <class Document>
struct Gathered {
  Buffer text;

  std::optional<Document> closed_by(CallFrame& frame, std::string_view end) {
    if (text.empty()) return std::nullopt;
    text.append(end);
    const auto document = document_of<Document>(frame.arena(), text.view());
    text.truncate(text.size() - end.size());
    return document;
  }
};

template <class Document, bool AbsentOnNull = false>
struct ArrayAggregate : Gathered<Document> {
  void add(CallFrame& frame, std::optional<DatumOf<oid::anyelement>> value) {
    Buffer& out = this->text;
    if (out.empty()) out.append('[');
    if (AbsentOnNull && !value) return;
    if (out.size() > 1) out.append(value && JsonWriter::is_structured(frame.argument_type(0)) ? ", \n " : ", ");
    JsonWriter(frame, out).write(frame[0], frame.argument_type(0).oid);
  }
  std::optional<Document> result(CallFrame& frame) { return this->closed_by(frame, "]"); }
};

template <class Document, bool AbsentOnNull = false, bool UniqueKeys = false>
struct ObjectAggregate : Gathered<Document> {
  void add(CallFrame& frame, AnyValue key, AnyValue) {
    if (!key) {
      MemberWriter<Document>::refuse_null_key();
      throw SqlError(SqlState::invalid_parameter_value, "field name must not be null");
    }
    Buffer& out = this->text;
    JsonWriter writer(frame, out);
    if (out.empty()) out.append("{ ");
    members.add(writer, out, {AbsentOnNull, UniqueKeys}, {frame[0], frame.argument_type(0).oid},
                {frame[1], frame.argument_type(1).oid});
  }
  std::optional<Document> result(CallFrame& frame) { return this->closed_by(frame, " }"); }

  MemberWriter<Document> members;
};

template <class Document, FixedName Prefix>
constexpr auto builders() {
  return builtins(
      function<to_document<Document, oid::anyelement>>(joined_name<"to_", Prefix>).stable(),
      function<build<Document, false>>(joined_name<Prefix, "_build_array">).stable(),
      function<build<Document, false, AnyValue>>(joined_name<Prefix, "_build_array">).variadic().stable(),
      function<build<Document, true>>(joined_name<Prefix, "_build_object">).stable(),
      function<build<Document, true, AnyValue>>(joined_name<Prefix, "_build_object">).variadic().stable(),
      function<object_of_pairs<Document>>(joined_name<Prefix, "_object">),
      function<object_of_lists<Document>>(joined_name<Prefix, "_object">),
      aggregate<ArrayAggregate<Document>>(joined_name<Prefix, "_agg">).stable(),
      aggregate<ObjectAggregate<Document>>(joined_name<Prefix, "_object_agg">).stable(),
      aggregate<ArrayAggregate<Document, true>>(joined_name<Prefix, "_agg_strict">).stable(),
      aggregate<ObjectAggregate<Document, true>>(joined_name<Prefix, "_object_agg_strict">).stable(),
      aggregate<ObjectAggregate<Document, false, true>>(joined_name<Prefix, "_object_agg_unique">).stable(),
      aggregate<ObjectAggregate<Document, true, true>>(joined_name<Prefix, "_object_agg_unique_strict">).stable());
}

constexpr auto functions = builtins(builders<Json, "json">(), builders<Jsonb, "jsonb">(),
                                    function<to_document<Json, oid::anyarray>>("array_to_json").stable(),
                                    function<to_document_pretty<Json, oid::anyarray>>("array_to_json").stable(),
                                    function<to_document<Json, oid::record>>("row_to_json").stable(),
                                    function<to_document_pretty<Json, oid::record>>("row_to_json").stable());

}  // namespace

Datum json_of_arguments(CallFrame& frame, sql_json::Options options) {
  return frame.result_type().oid == oid::jsonb ? construct<Jsonb>(frame, options) : construct<Json>(frame, options);
}

extern constinit const Module to_json_module{.functions = functions};

}  // namespace pgwisp
