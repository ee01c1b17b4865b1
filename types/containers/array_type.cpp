#include <algorithm>
#include <vector>

#include "base/ascii.h"
#include "base/byte_reader.h"
#include "base/sql_error.h"
#include "runtime/interrupts.h"
#include "types/call_context.h"
#include "types/containers/array.h"
#include "types/containers/array_literal.h"
#include "types/containers/index_search.h"
#include "types/containers/shared_ops.h"
#include "types/hash.h"
#include "types/numbers/number_errors.h"
#include "types/text/define_orders.h"
#include "types/value_io.h"

// The I/O and the order of arrays, and of int2vector and oidvector.
namespace pgwisp {
namespace {

/// A value of type anyarray knows its own element type.
Oid element_oid(const Array& array, const Io& io) {
  return io.type.element != oid::none ? io.type.element : array.element_type().oid;
}

Datum input_array(std::string_view text, const Io& io) {
  if (io.type.element == oid::none) require_real_type(io.type);
  return parse_array_literal(text, io);
}

void output_level(Buffer& out, const Array& array, int axis, std::size_t& next, const ValueIo& elements) {
  const bool is_innermost = axis + 1 == array.rank();
  const std::int32_t length = array.dimension(axis).length;
  const char delimiter = array_delimiter(elements.base_type());
  const char special[] = {'{', '}', delimiter};
  for (std::int32_t index = 0; index < length; ++index) {
    out.append(index == 0 ? '{' : delimiter);
    if (!is_innermost) {
      output_level(out, array, axis + 1, next, elements);
    } else if (const Datum element = array[next++]; element.is_null()) {
      out.append("NULL");
    } else {
      output_member(out, elements, element, {.special = {special, sizeof special}, .is_array = true});
    }
  }
  out.append('}');
}

void output_array(Buffer& out, Datum value, const Io& io) {
  const Array array(value);
  if (array.empty()) return out.append("{}");
  const ArrayShape shape = array.shape();
  if (std::ranges::any_of(shape.dimensions, [](Dimension dimension) { return dimension.lower != 1; })) {
    for (int axis = 0; axis < shape.rank; ++axis) {
      out.append(fmt::format("[{}:{}]", shape[axis].lower, shape[axis].upper()));
    }
    out.append('=');
  }
  std::size_t next = 0;
  output_level(out, array, 0, next, ValueIo(io.context, io.arena, element_oid(array, io)));
}

Datum receive_array(ByteReader& in, const Io& io) {
  if (io.type.element == oid::none) require_real_type(io.type);
  const auto rank = in.read<std::int32_t>();
  if (rank < 0) throw SqlError(SqlState::invalid_binary_representation, "invalid number of dimensions: {}", rank);
  if (rank > max_array_dimensions) {
    throw SqlError(SqlState::program_limit_exceeded, "number of array dimensions ({}) exceeds the maximum allowed ({})",
                   rank, max_array_dimensions);
  }
  if (in.read<std::uint32_t>() > 1) throw SqlError(SqlState::invalid_binary_representation, "invalid array flags");
  // The OIDs of user types differ from server to server, so only a mismatch of built-in ones is an error.
  const Oid sent = in.read<Oid>();
  if (sent != io.type.element && std::max(sent, io.type.element) < oid::first_user_object) {
    throw SqlError(SqlState::datatype_mismatch, "binary data has array element type {} instead of expected {}", sent,
                   io.type.element);
  }
  ArrayShape shape;
  for (int axis = 0; axis < rank; ++axis) shape.push_back({in.read<std::int32_t>(), in.read<std::int32_t>()});
  const ValueIo elements(io.context, io.arena, io.type.element, io.typmod);
  ArrayBuilder builder;
  for (std::size_t left = shape.checked_size(); left > 0; --left) builder.add(receive_member(in, elements));
  return builder.finish(io.arena, io.context.type(io.type.element), shape);
}

void send_array(Buffer& out, Datum value, const Io& io) {
  const Array array(value);
  out.append_big_endian<std::int32_t>(array.rank());
  out.append_big_endian<std::int32_t>(array.has_nulls() ? 1 : 0);
  out.append_big_endian(element_oid(array, io));
  for (int axis = 0; axis < array.rank(); ++axis) {
    out.append_big_endian(array.dimension(axis).length);
    out.append_big_endian(array.dimension(axis).lower);
  }
  const ValueIo elements(io.context, io.arena, element_oid(array, io));
  for (const Datum element : array) send_member(out, elements, element);
}

int sign_of(std::strong_ordering order) { return order < 0 ? -1 : static_cast<int>(order > 0); }

int compare_shapes(const Array& left, const Array& right) {
  if (left.size() != right.size() || left.empty()) return sign_of(left.size() <=> right.size());
  if (left.rank() != right.rank()) return sign_of(left.rank() <=> right.rank());
  for (const auto part : {&Dimension::length, &Dimension::lower}) {
    for (int axis = 0; axis < left.rank(); ++axis) {
      if (const int order = sign_of(left.dimension(axis).*part <=> right.dimension(axis).*part)) return order;
    }
  }
  return 0;
}

Datum input_vector(std::string_view text, const Io& io) {
  const ValueIo elements(io.context, io.arena, io.type.element);
  std::vector<Datum> values;
  for (text = ascii::trim(text); !text.empty();) {
    const std::size_t size = std::ranges::find_if(text, ascii::is_space) - text.begin();
    check_interrupts();
    // Unlike a smallint by itself, one in a vector is always in plain decimal.
    if (io.type.element == oid::int2 && text.substr(0, size).find_first_of("_xXoObB") != std::string_view::npos)
      raise_invalid_text("smallint", text.substr(0, size));
    values.push_back(elements.input(text.substr(0, size)));
    text = ascii::trim(text.substr(size));
  }
  return make_vector(io.arena, io.context.type(io.type.element), values);
}

void output_vector(Buffer& out, Datum value, const Io& io) {
  const ValueIo elements(io.context, io.arena, io.type.element);
  const Array array(value);
  if (array.rank() != 1 || array.has_nulls())
    throw SqlError(SqlState::datatype_mismatch, "array is not a valid {}", io.type.name);
  std::string_view separator;
  for (const Datum element : array) {
    out.append(std::exchange(separator, " "));
    elements.output(out, element);
  }
}

Datum receive_vector(ByteReader& in, const Io& io) {
  const Array array(receive_array(in, io));
  if (!array.empty() && (array.rank() != 1 || array.has_nulls() || array.dimension(0).lower != 0)) {
    throw SqlError(SqlState::invalid_binary_representation, "invalid {} data", io.type.name);
  }
  return array.empty() ? make_vector(io.arena, array.element_type(), {}) : array.to_datum();
}

/// By length and then by elements. The bounds do not count: one that was made by ARRAY[] starts at 1.
int compare_oid_vectors(Datum left, Datum right, const Collation*) {
  const Array first(left);
  const Array second(right);
  if (first.rank() > 1 || second.rank() > 1 || first.has_nulls() || second.has_nulls())
    throw SqlError(SqlState::datatype_mismatch, "array is not a valid oidvector");
  if (first.size() != second.size()) return sign_of(first.size() <=> second.size());
  auto other = second.begin();
  for (const Datum element : first) {
    if (const int order = compare_members(first.element_type().representation, element, *other, nullptr)) return order;
    ++other;
  }
  return 0;
}

constexpr TypeOps vector_ops(CompareFunction compare) {
  return {.representation = oid::anyarray,
          .wire_form = WireForm::ascii,
          .input = input_vector,
          .output = output_vector,
          .receive = receive_vector,
          .send = send_array,
          .compare = compare,
          .hash = hash_array};
}

constexpr TypeOps int2vector_ops = vector_ops(compare_arrays);
constexpr TypeOps oidvector_ops = vector_ops(compare_oid_vectors);

constexpr Type vector_type(Oid type, std::string_view name, Oid array, Oid element, const TypeOps& ops) {
  return {.oid = type, .name = name, .category = TypeCategory::array, .array = array, .element = element, .ops = &ops};
}

constexpr std::array types{vector_type(oid::int2vector, "int2vector", 1006, oid::int2, int2vector_ops),
                           vector_type(oid::oidvector, "oidvector", 1013, oid::oid, oidvector_ops)};

constexpr auto functions = builtins(comparisons<"array_", oid::anyarray, oid::anyarray, compare_arrays>(),
                                    order_function<oid::anyarray, oid::anyarray, compare_arrays>("btarraycmp"),
                                    extremes<"array_", oid::anyarray, compare_arrays>(),
                                    comparisons<"oidvector", oid::oidvector, oid::oidvector, compare_oid_vectors>());

constexpr BuiltinClass classes[] = {
    {10000, oid::btree_method, "array_ops", oid::anyarray, 397},
    {10001, oid::hash_method, "array_ops", oid::anyarray, 627},
    BuiltinClass{10064, oid::gin_method, "array_ops", oid::anyarray, 2745, "", true, KeyComparison::as_type,
                 oid::anyelement}
        .searched_by(array_index_search),
    {10032, oid::btree_method, "oidvector_ops", oid::oidvector, 1991},
    {10033, oid::hash_method, "oidvector_ops", oid::oidvector, 1992},
};

}  // namespace

int compare_arrays(Datum left_value, Datum right_value, const Collation* collation) {
  const Array left(left_value);
  const Array right(right_value);
  const ElementType type = left.element_type();
  const std::size_t common = std::min(left.size(), right.size());
  if (common > 0 && type.ops().compare != right.element_type().ops().compare) {
    throw SqlError(SqlState::datatype_mismatch, "cannot compare arrays of different element types");
  }
  for (std::size_t index = 0; index < common; ++index) {
    if (const int order = compare_members(type.representation, left[index], right[index], collation)) return order;
  }
  return compare_shapes(left, right);
}

std::uint64_t hash_array(Datum value, const Collation* collation) {
  const Array array(value);
  const Oid representation = array.element_type().representation;
  std::uint64_t hash = 0;
  for (const Datum element : array) hash = hash_combine(hash, hash_member(representation, element, collation));
  return hash_word(hash);
}

constinit const TypeOps array_ops{.representation = oid::anyarray,
                                  .input = input_array,
                                  .output = output_array,
                                  .receive = receive_array,
                                  .send = send_array,
                                  .compare = compare_arrays,
                                  .hash = hash_array};

extern constinit const Module array_type_module{.types = types, .functions = functions, .classes = classes};

}  // namespace pgwisp
