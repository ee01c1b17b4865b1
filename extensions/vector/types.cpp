// The text and binary forms of pgvector's types, their modifiers and their order.
#include <algorithm>
#include <cerrno>
#include <charconv>
#include <cstdlib>
#include <utility>

#include "base/buffer.h"
#include "base/byte_reader.h"
#include "base/sql_error.h"
#include "base/text_cursor.h"
#include "extensions/vector/values.h"
#include "types/define_modifiers.h"
#include "types/numbers/floats/floating.h"
#include "types/numbers/scalar_ops.h"

namespace pgwisp::pgvector {
namespace {

/// Reads the pieces of a vector's text, before each of which there may be blanks.
class TextReader {
 public:
  TextReader(std::string_view type, std::string_view text) : type_(type), text_(text), cursor_(text) {}

  bool take(char mark) {
    skip_blanks();
    return cursor_.take(mark);
  }
  void expect(char mark) {
    if (!take(mark)) throw invalid().detail("Expected \"{}\".", mark);
  }
  void expect_end() {
    skip_blanks();
    if (!cursor_.at_end()) throw invalid().detail("There is more text after its end.");
  }

  /// One that is too large gives the type's extreme.
  std::int32_t integer() {
    skip_blanks();
    const std::optional<std::int32_t> number = cursor_.take_integer<std::int32_t>();
    if (!number) throw invalid();
    return *number;
  }

  template <class Kind>
  float element() {
    skip_blanks();
    const std::string_view rest = cursor_.rest();
    float value = 0;
    const auto [end, error] = std::from_chars(rest.begin(), rest.end(), value);
    const bool is_common = error == std::errc() && (end == rest.end() || (*end != 'x' && *end != 'X'));
    const std::string_view number = cursor_.take_bytes(is_common ? end - rest.begin() : read_uncommon(value));
    require_finite(type_, value);
    if (Kind::overflows(value)) raise_out_of_range(type_, number);
    return value;
  }

 private:
  SqlError invalid() const {
    return {SqlState::invalid_text_representation, "invalid input syntax for type {}: \"{}\"", type_, text_};
  }
  void skip_blanks() { cursor_.take_while(ascii::is_space); }

  /// The C library also takes a plus sign and hexadecimal, and tells underflow from overflow. Returns the length.
  std::size_t read_uncommon(float& value) const {
    const std::string number(cursor_.rest().substr(0, cursor_.rest().find(',')));
    char* end = nullptr;
    errno = 0;
    value = std::strtof(number.c_str(), &end);
    const std::string_view taken(number.c_str(), end);
    if (taken.empty()) throw invalid();
    // A sparse vector would lose the element.
    const bool vanishes = value == 0 && type_ == Sparse::name;
    if (errno == ERANGE && (std::isinf(value) || vanishes)) raise_out_of_range(type_, taken);
    return taken.size();
  }

  std::string_view type_;
  std::string_view text_;
  TextCursor cursor_;
};

/// Always the shortest text, whatever `extra_float_digits` says.
void write_element(Buffer& out, float value) { out.commit(write_float(out.reserve(float_text_room), value)); }

void require_unused(std::int32_t word) {
  if (word != 0) throw SqlError(SqlState::data_exception, "expected unused to be 0, not {}", word);
}

template <class Kind>
Datum input_dense(std::string_view text, const Io& io) {
  TextReader reader(Kind::name, text);
  std::vector<float> elements;
  reader.expect('[');
  if (reader.take(']')) require_dimensions(Kind::name, 0, Dense<Kind>::max_dimensions);
  do {
    require_dimensions(Kind::name, std::ssize(elements) + 1, Dense<Kind>::max_dimensions);
    elements.push_back(reader.element<Kind>());
  } while (reader.take(','));
  reader.expect(']');
  reader.expect_end();
  Builder<Dense<Kind>> builder(io.arena, std::ssize(elements), io.typmod);
  for (std::int32_t axis = 0; const float element : elements) builder.set(axis++, element);
  return builder.finish().to_datum();
}

template <class Kind>
void output_dense(Buffer& out, Datum value, const Io&) {
  const auto vector = Dense<Kind>::from(value);
  for (std::int32_t axis = 0; axis < vector.size(); ++axis) {
    out.append(axis == 0 ? '[' : ',');
    write_element(out, vector[axis]);
  }
  out.append(']');
}

template <class Kind>
float receive_element(ByteReader& in) {
  if constexpr (std::is_same_v<Kind, Half>) {
    constexpr std::uint16_t exponent = 0x7c00;
    constexpr std::uint16_t fraction = 0x03ff;
    const auto bits = in.read<std::uint16_t>();
    return (bits & exponent) != exponent ? Half::widen(bits) : (bits & fraction) != 0 ? NAN : INFINITY;
  } else {
    return std::bit_cast<float>(in.read<std::uint32_t>());
  }
}

template <class Kind>
Datum receive_dense(ByteReader& in, const Io& io) {
  const auto dimensions = in.read<std::int16_t>();
  const auto unused = in.read<std::int16_t>();
  Builder<Dense<Kind>> builder(io.arena, dimensions, io.typmod);
  require_unused(unused);
  for (std::int32_t axis = 0; axis < dimensions; ++axis) builder.set(axis, receive_element<Kind>(in));
  return builder.finish().to_datum();
}

template <class Kind, class Bits>
void send_dense(Buffer& out, Datum value, const Io&) {
  const auto vector = Dense<Kind>::from(value);
  out.append_big_endian(static_cast<std::int16_t>(vector.dimensions()));
  out.append_big_endian(std::int16_t{0});
  for (std::int32_t axis = 0; axis < vector.size(); ++axis)
    out.append_big_endian(load<Bits>(vector.data() + axis * sizeof(Bits)));
}

void require_few_elements(std::int64_t count) {
  if (count > Sparse::max_elements) {
    throw SqlError(SqlState::program_limit_exceeded, "sparsevec cannot have more than {} non-zero elements",
                   Sparse::max_elements);
  }
}

void require_axis(std::int32_t axis, std::int32_t before, std::int32_t dimensions) {
  if (axis < 0 || axis >= dimensions) throw SqlError(SqlState::data_exception, "sparsevec index out of bounds");
  if (axis < before) throw SqlError(SqlState::data_exception, "sparsevec indices must be in ascending order");
  if (axis == before) throw SqlError(SqlState::data_exception, "sparsevec indices must not contain duplicates");
}

/// Reads `{axis:value, ...}/dimensions`, whose axes count from 1 and may come in any order.
Datum input_sparse(std::string_view text, const Io& io) {
  require_few_elements(std::ranges::count(text, ',') + 1);
  TextReader reader(Sparse::name, text);
  std::vector<Sparse::Element> elements;
  reader.expect('{');
  if (!reader.take('}')) {
    do {
      const std::int32_t axis = std::max(reader.integer(), 0) - 1;
      reader.expect(':');
      if (const float value = reader.element<Single>(); value != 0) elements.push_back({axis, value});
    } while (reader.take(','));
    reader.expect('}');
  }
  reader.expect('/');
  const std::int32_t dimensions = reader.integer();
  reader.expect_end();
  require_dimensions(Sparse::name, dimensions, Sparse::max_dimensions);
  require_expected(io.typmod, dimensions);
  std::ranges::sort(elements, {}, &Sparse::Element::axis);
  for (std::int32_t before = -1; const Sparse::Element& element : elements)
    require_axis(element.axis, std::exchange(before, element.axis), dimensions);
  return Sparse::of(io.arena, dimensions, elements).to_datum();
}

void output_sparse(Buffer& out, Datum value, const Io&) {
  const Sparse vector = Sparse::from(value);
  out.append('{');
  for (std::int32_t place = 0; place < vector.size(); ++place) {
    if (place > 0) out.append(',');
    out.append(std::to_string(vector.axis(place) + 1));
    out.append(':');
    write_element(out, vector[place]);
  }
  out.append("}/");
  out.append(std::to_string(vector.dimensions()));
}

Datum receive_sparse(ByteReader& in, const Io& io) {
  const auto dimensions = in.read<std::int32_t>();
  const auto count = in.read<std::int32_t>();
  const auto unused = in.read<std::int32_t>();
  require_dimensions(Sparse::name, dimensions, Sparse::max_dimensions);
  if (count < 0) throw SqlError(SqlState::data_exception, "sparsevec cannot have negative number of elements");
  require_few_elements(count);
  if (count > dimensions)
    throw SqlError(SqlState::program_limit_exceeded, "sparsevec cannot have more elements than dimensions");
  require_expected(io.typmod, dimensions);
  require_unused(unused);
  std::vector<Sparse::Element> elements(count);
  for (std::int32_t before = -1; Sparse::Element & element : elements) {
    element.axis = in.read<std::int32_t>();
    require_axis(element.axis, std::exchange(before, element.axis), dimensions);
  }
  for (Sparse::Element& element : elements) {
    element.value = receive_element<Single>(in);
    require_finite(Sparse::name, element.value);
    if (element.value == 0)
      throw SqlError(SqlState::data_exception, "binary representation of sparsevec cannot contain zero values");
  }
  return Sparse::of(io.arena, dimensions, elements).to_datum();
}

void send_sparse(Buffer& out, Datum value, const Io&) {
  const Sparse vector = Sparse::from(value);
  for (const std::int32_t word : {vector.dimensions(), vector.size(), 0}) out.append_big_endian(word);
  for (std::int32_t place = 0; place < vector.size(); ++place) out.append_big_endian(vector.axis(place));
  for (std::int32_t place = 0; place < vector.size(); ++place)
    out.append_big_endian(std::bit_cast<std::uint32_t>(vector[place]));
}

template <class Value>
std::int32_t parse_dimensions(std::span<const std::int32_t> numbers, CallContext&) {
  if (numbers.size() != 1) throw SqlError(SqlState::invalid_parameter_value, "invalid type modifier");
  if (numbers[0] < 1)
    throw SqlError(SqlState::invalid_parameter_value, "dimensions for type {} must be at least 1", Value::name);
  if (numbers[0] > Value::max_dimensions) {
    throw SqlError(SqlState::invalid_parameter_value, "dimensions for type {} cannot exceed {}", Value::name,
                   Value::max_dimensions);
  }
  return numbers[0];
}

/// By the first axis that both have and on which they differ, and then by their dimensions.
template <class Value>
int compare(Datum left_value, Datum right_value, const Collation*) {
  const Value left = Value::from(left_value);
  const Value right = Value::from(right_value);
  const std::int32_t common = std::min(left.dimensions(), right.dimensions());
  for (std::int32_t place = 0;; ++place) {
    const std::int32_t left_axis = place < left.size() ? left.axis(place) : common;
    const std::int32_t right_axis = place < right.size() ? right.axis(place) : common;
    const std::int32_t axis = std::min(left_axis, right_axis);
    if (axis >= common) break;
    const int order = compare_doubles(left_axis == axis ? left[place] : 0, right_axis == axis ? right[place] : 0);
    if (order != 0) return order;
  }
  return static_cast<int>(left.dimensions() > common) - static_cast<int>(right.dimensions() > common);
}

template <class Kind, class Bits>
constexpr TypeOps dense_ops{.representation = Kind::type_oid,
                            .wire_form = WireForm::ascii,
                            .input = input_dense<Kind>,
                            .output = output_dense<Kind>,
                            .receive = receive_dense<Kind>,
                            .send = send_dense<Kind, Bits>,
                            .compare = compare<Dense<Kind>>,
                            .parse_modifier = parse_dimensions<Dense<Kind>>};

constexpr TypeOps sparse_ops{.representation = Sparse::type_oid,
                             .wire_form = WireForm::ascii,
                             .input = input_sparse,
                             .output = output_sparse,
                             .receive = receive_sparse,
                             .send = send_sparse,
                             .compare = compare<Sparse>,
                             .parse_modifier = parse_dimensions<Sparse>};

template <class Value>
constexpr Type type_of(const TypeOps& ops, std::string_view io_prefix) {
  return {
      .oid = Value::type_oid, .name = Value::name, .array = Value::type_oid + 1, .ops = &ops, .io_prefix = io_prefix};
}

constexpr Type types[] = {type_of<Vector>(dense_ops<Single, std::uint32_t>, "vector_"),
                          type_of<HalfVector>(dense_ops<Half, std::uint16_t>, "halfvec_"),
                          type_of<Sparse>(sparse_ops, "sparsevec_")};

template <FixedName Prefix, class Value>
constexpr auto functions_of() {
  return builtins(comparisons<Prefix, Value::type_oid, Value::type_oid, compare<Value>>(),
                  function<scalar_detail::order<Value::type_oid, compare<Value>>>(joined_name<Prefix, "cmp">),
                  function<define_detail::modifier_in<Value::type_oid>>(joined_name<Prefix, "typmod_in">));
}

constexpr auto functions = builtins(functions_of<"vector_", Vector>(), functions_of<"halfvec_", HalfVector>(),
                                    functions_of<"sparsevec_", Sparse>());

constexpr BuiltinClass classes[] = {{oid::none, oid::btree_method, "vector_ops", Vector::type_oid, oid::none},
                                    {oid::none, oid::btree_method, "halfvec_ops", HalfVector::type_oid, oid::none},
                                    {oid::none, oid::btree_method, "sparsevec_ops", Sparse::type_oid, oid::none}};

}  // namespace

constinit const Module type_module{.types = types, .functions = functions, .classes = classes};

}  // namespace pgwisp::pgvector
