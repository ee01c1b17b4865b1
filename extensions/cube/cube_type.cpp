// The cube extension: its type, with the text and binary forms, the order and the operator classes.
#include <algorithm>
#include <cmath>

#include "base/arena.h"
#include "base/buffer.h"
#include "base/byte_reader.h"
#include "base/sql_error.h"
#include "base/text_cursor.h"
#include "extensions/cube/cube.h"
#include "types/call_context.h"
#include "types/index_support.h"
#include "types/numbers/floats/floating.h"

namespace pgwisp {
namespace cube {
namespace {

constexpr std::uint32_t point_flag = 1U << 31;

/// Reads `x, y`, `(x, y)`, `(x, y), (x, y)`, or the last in square brackets.
class CubeReader {
 public:
  explicit CubeReader(std::string_view text) : text_(text) {}

  Cube read(Arena& arena) {
    const bool is_bracketed = take('[');
    const bool is_enclosed = take('(');
    expect(is_enclosed || !is_bracketed);
    const std::vector<double> first = corner(is_enclosed);
    const bool is_point = !is_enclosed || !take(',');
    expect(is_point ? !is_bracketed : take('('));
    const std::vector<double> second = is_point ? first : corner(true);
    expect(!is_bracketed || take(']'));
    skip_blanks();
    expect(text_.at_end());
    if (first.size() != second.size()) throw invalid().detail("The corners differ in their numbers of dimensions.");
    CubeBuilder builder;
    for (std::size_t axis = 0; axis < first.size(); ++axis) builder.add(first[axis], second[axis]);
    return builder.finish(arena, is_point);
  }

 private:
  static SqlError invalid() { return {SqlState::invalid_text_representation, "invalid input syntax for cube"}; }

  void expect(bool is_right) {
    if (is_right) return;
    if (text_.at_end()) throw invalid().detail("syntax error at end of input");
    throw invalid().detail("syntax error at or near \"{}\"", text_.take_character());
  }

  void skip_blanks() {
    text_.take_while([](char c) { return ascii::is_space(c) && c != '\v'; });
  }

  bool take(char mark) {
    skip_blanks();
    return text_.take(mark);
  }

  bool take_word(std::string_view word) {
    return ascii::equal_ignoring_case(text_.rest().substr(0, word.size()), word) &&
           !text_.take_bytes(word.size()).empty();
  }

  /// Decimal only.
  double number() {
    skip_blanks();
    if (take_word("nan")) return std::nan("");
    const std::string_view start = text_.rest();
    if (!text_.take('-')) text_.take('+');
    if (!take_word("infinity") && !take_word("inf")) {
      std::size_t digits = text_.take_while(ascii::is_digit).size();
      if (text_.take('.')) digits += text_.take_while(ascii::is_digit).size();
      expect(digits > 0);
      if (take_word("e")) expect(text_.take_integer<int>().has_value());
    }
    return parse_float<double>(start.substr(0, start.size() - text_.rest().size()));
  }

  std::vector<double> corner(bool is_enclosed) {
    std::vector<double> coordinates;
    if (is_enclosed && take(')')) return coordinates;
    do {
      if (coordinates.size() == max_dimensions)
        throw invalid().detail("A cube cannot have more than {} dimensions.", max_dimensions);
      coordinates.push_back(number());
    } while (take(','));
    expect(!is_enclosed || take(')'));
    return coordinates;
  }

  TextCursor text_;
};

void output_corner(Buffer& out, Cube cube, double (Cube::*coordinate)(std::size_t) const, const Io& io) {
  out.append('(');
  for (std::size_t axis = 0; axis < cube.dimensions(); ++axis) {
    if (axis > 0) out.append(", ");
    out.commit(
        write_float(out.reserve(float_text_room), (cube.*coordinate)(axis), io.context.formats().extra_float_digits));
  }
  out.append(')');
}

void output_cube(Buffer& out, Datum value, const Io& io) {
  const Cube cube = Cube::from(value);
  output_corner(out, cube, &Cube::first, io);
  if (cube.is_point()) return;
  out.append(',');
  output_corner(out, cube, &Cube::second, io);
}

Datum receive_cube(ByteReader& in, const Io& io) {
  const auto header = in.read<std::uint32_t>();
  const bool is_point = (header & point_flag) != 0;
  const std::size_t dimensions = header & ~point_flag;
  if (dimensions > max_dimensions) {
    throw SqlError(SqlState::program_limit_exceeded, "cube dimension is too large")
        .detail("A cube cannot have more than {} dimensions.", max_dimensions);
  }
  ByteReader first(in.take(dimensions * sizeof(double)));
  CubeBuilder builder;
  while (first.remaining() > 0) {
    const auto coordinate = std::bit_cast<double>(first.read<std::uint64_t>());
    builder.add(coordinate, is_point ? coordinate : std::bit_cast<double>(in.read<std::uint64_t>()));
  }
  return builder.finish(io.arena, is_point).to_datum();
}

void send_cube(Buffer& out, Datum value, const Io&) {
  const Cube cube = Cube::from(value);
  out.append_big_endian(static_cast<std::uint32_t>(cube.dimensions()) | (cube.is_point() ? point_flag : 0));
  for (std::size_t offset = 0; offset < value.bytes().size(); offset += sizeof(double))
    out.append_big_endian(load<std::uint64_t>(value.bytes().data() + offset));
}

/// By all the low ends, and then by all the high ones. NaN decides nothing.
int compare_axes(Cube left, Cube right, std::size_t from, std::size_t to) {
  for (const auto end : {&Cube::low, &Cube::high}) {
    for (std::size_t axis = from; axis < to; ++axis) {
      if ((left.*end)(axis) < (right.*end)(axis)) return -1;
      if ((left.*end)(axis) > (right.*end)(axis)) return 1;
    }
  }
  return 0;
}

/// The order of sorts and B-trees, which lose rows unless it is transitive. That of the operators is not, among cubes
/// that have a NaN, or that differ in their dimensions but start alike; for all others the two agree.
int sort_order(Datum left, Datum right, const Collation*) {
  const Cube one = Cube::from(left);
  const Cube other = Cube::from(right);
  for (const auto end : {&Cube::low, &Cube::high}) {
    for (std::size_t axis = 0; axis < std::max(one.dimensions(), other.dimensions()); ++axis) {
      if (const int order = compare_doubles((one.*end)(axis), (other.*end)(axis))) return order;
    }
  }
  return static_cast<int>(one.dimensions()) - static_cast<int>(other.dimensions());
}

constexpr TypeOps cube_ops{
    .representation = Cube::type_oid,
    .wire_form = WireForm::ascii,
    .input = [](std::string_view text, const Io& io) { return CubeReader(text).read(io.arena).to_datum(); },
    .output = output_cube,
    .receive = receive_cube,
    .send = send_cube,
    .compare = sort_order};

constexpr Type types[] = {
    {.oid = Cube::type_oid, .name = "cube", .array = extension_type_oid(21), .ops = &cube_ops, .io_prefix = "cube_"}};

/// An index knows the first two dimensions. Where a cube has none, or a NaN, the operators may ignore the other's.
BoxExtent extent_of(Cube cube, std::size_t axis) {
  if (axis >= cube.dimensions() || std::isnan(cube.first(axis)) || std::isnan(cube.second(axis)))
    return {-HUGE_VAL, HUGE_VAL};
  return {cube.low(axis), cube.high(axis)};
}

void cube_box(Datum value, KeyType, BoxExtent* box) {
  for (std::size_t axis = 0; axis < BoxSupport::max_dimensions; ++axis) box[axis] = extent_of(Cube::from(value), axis);
}

/// Each operator implies that the two overlap.
void cube_reach(int, Datum operand, KeyType, BoxReach* reach) {
  for (std::size_t axis = 0; axis < BoxSupport::max_dimensions; ++axis) {
    const BoxExtent extent = extent_of(Cube::from(operand), axis);
    reach[axis] = {extent.high, extent.low};
  }
}

constexpr SearchOperator operators[] = {{"&&", 3}, {"=", 6}, {"@>", 7}, {"<@", 8}};
constexpr BoxSupport boxes{BoxSupport::max_dimensions, cube_box, cube_reach};
constexpr SearchSupport search{.operators = operators, .boxes = &boxes};

constexpr BuiltinClass classes[] = {
    {oid::none, oid::btree_method, "cube_ops", Cube::type_oid, oid::none},
    BuiltinClass{oid::none, oid::gist_method, "gist_cube_ops", Cube::type_oid, oid::none}.searched_by(search)};

constexpr const Module* modules[] = {&type_module, &function_module};
constexpr std::string_view versions[] = {"1.5"};

}  // namespace

void CubeBuilder::add(double first, double second) {
  corners_[0].at(dimensions_) = first;
  corners_[1].at(dimensions_++) = second;
}

Cube CubeBuilder::finish(Arena& arena, bool is_point) const {
  is_point = is_point || std::equal(corners_[0].begin(), corners_[0].begin() + dimensions_, corners_[1].begin());
  if (dimensions_ == 0) return Cube::from(Datum::of_bytes("", 1));
  const std::size_t corner_size = dimensions_ * sizeof(double);
  const std::size_t size = is_point ? corner_size : 2 * corner_size;
  char* bytes = arena.allocate(size);
  std::memcpy(bytes, corners_[0].data(), corner_size);
  if (!is_point) std::memcpy(bytes + corner_size, corners_[1].data(), corner_size);
  return Cube::from(Datum::of_bytes({bytes, size}, is_point ? 1 : 0));
}

/// The dimensions that both have come first, then the others against 0, and then their number.
int compare(Datum left, Datum right, const Collation*) {
  const Cube one = Cube::from(left);
  const Cube other = Cube::from(right);
  const std::size_t common = std::min(one.dimensions(), other.dimensions());
  if (const int order = compare_axes(one, other, 0, common)) return order;
  if (const int order = compare_axes(one, other, common, std::max(one.dimensions(), other.dimensions()))) return order;
  return static_cast<int>(one.dimensions() > common) - static_cast<int>(other.dimensions() > common);
}

constinit const Module type_module{.types = types, .classes = classes};

}  // namespace cube

extern constinit const ExtensionDescriptor cube_extension{.name = "cube",
                                                          .comment = "data type for multidimensional cubes",
                                                          .versions = cube::versions,
                                                          .modules = cube::modules};

}  // namespace pgwisp
