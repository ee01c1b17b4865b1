// The text and binary forms of the geometric types.
#include <cstdlib>

#include "base/buffer.h"
#include "base/byte_reader.h"
#include "base/sql_error.h"
#include "base/text_cursor.h"
#include "runtime/interrupts.h"
#include "types/builtin.h"
#include "types/call_context.h"
#include "types/geometry/shapes.h"

namespace pgwisp::geometry {
namespace {

constexpr std::string_view degenerate_equation = "invalid line specification: A and B cannot both be zero";

bool is_degenerate(const Line& line) { return roughly::zero(line.a) && roughly::zero(line.b); }

std::size_t float_prefix_size(const std::string& text) {
  char* end = nullptr;
  static_cast<void>(std::strtod(text.c_str(), &end));
  return end - text.c_str();
}

/// Points are pairs of numbers. Parentheses around each, and around them all, may be left out.
class ShapeReader {
 public:
  ShapeReader(std::string_view text, const Io& io) : whole_(text), text_(text), type_(io.type.name) { skip_blanks(); }

  bool take(char mark) {
    if (!text_.take(mark)) return false;
    skip_blanks();
    return true;
  }
  void expect(bool is_right) const {
    if (!is_right) raise_invalid_text(type_, whole_);
  }
  void expect_end() const { expect(text_.at_end()); }

  /// As much of the text as reads as one.
  Real number() {
    const std::string_view word =
        TextCursor(text_).take_while([](char c) { return c != ',' && c != ')' && !ascii::is_space(c); });
    double value = 0;
    const auto [end, error] = std::from_chars(word.begin(), word.end(), value);
    const bool is_plain = error == std::errc() && end == word.end();
    const std::string_view digits = text_.take_bytes(is_plain ? word.size() : float_prefix_size(std::string(word)));
    expect(!digits.empty());
    skip_blanks();
    return is_plain ? value : parse_float<double>(digits);
  }

  Point point() {
    const bool is_enclosed = take('(');
    const Real x = number();
    expect(take(','));
    const Real y = number();
    expect(!is_enclosed || take(')'));
    return {x, y};
  }

  /// Takes a parenthesis if another follows it.
  bool take_outer_parenthesis() {
    const TextCursor before = text_;
    if (take('(') && text_.peek() == '(') return true;
    text_ = before;
    return false;
  }
  /// Takes a parenthesis if it is the last that opens.
  bool take_only_parenthesis() { return text_.rest().rfind('(') == 0 && take('('); }

  /// Gives `count` points to `add`, and says whether they were in square brackets.
  template <class Add>
  bool points(std::size_t count, bool may_be_open, Add add) {
    const bool is_open = may_be_open && take('[');
    const bool is_enclosed = is_open || take_outer_parenthesis() || take_only_parenthesis();
    for (; count > 0; --count) {
      add(point());
      take(',');
    }
    expect(!is_enclosed || take(')') || (is_open && take(']')));
    return is_open;
  }

  /// The rest of the text.
  Segment two_points(bool may_be_open) {
    Segment ends{};
    points(2, may_be_open, [&](Point point) { ends = {ends.end, point}; });
    expect_end();
    return ends;
  }

  /// Of the whole text, judging by its commas.
  std::size_t point_count() const {
    const auto commas = static_cast<std::size_t>(std::ranges::count(whole_, ','));
    expect(commas % 2 == 1);
    return commas / 2 + 1;
  }

 private:
  void skip_blanks() { text_.take_while(ascii::is_space); }

  std::string_view whole_;
  TextCursor text_;
  std::string_view type_;
};

Datum input_point(std::string_view text, const Io& io) {
  ShapeReader reader(text, io);
  const Point point = reader.point();
  reader.expect_end();
  return stored(io.arena, point);
}

Datum input_segment(std::string_view text, const Io& io) {
  return stored(io.arena, ShapeReader(text, io).two_points(true));
}

Datum input_box(std::string_view text, const Io& io) {
  const Segment diagonal = ShapeReader(text, io).two_points(false);
  return stored(io.arena, Box::between(diagonal.end, diagonal.start));
}

Datum input_line(std::string_view text, const Io& io) {
  ShapeReader reader(text, io);
  if (!reader.take('{')) {
    const Segment segment = reader.two_points(true);
    if (coincide(segment.start, segment.end))
      throw SqlError(SqlState::invalid_text_representation, "invalid line specification: must be two distinct points");
    return stored(io.arena, Line::along(segment));
  }
  const auto number_before = [&](char mark) {
    const Real number = reader.number();
    reader.expect(reader.take(mark));
    return number;
  };
  const Line line{number_before(','), number_before(','), number_before('}')};
  reader.expect_end();
  if (is_degenerate(line)) throw SqlError(SqlState::invalid_text_representation, "{}", degenerate_equation);
  return stored(io.arena, line);
}

Datum input_circle(std::string_view text, const Io& io) {
  ShapeReader reader(text, io);
  const bool is_enclosed = reader.take('<') || reader.take_outer_parenthesis();
  const Point center = reader.point();
  reader.take(',');
  const Real radius = reader.number();
  reader.expect(radius >= 0 && (!is_enclosed || reader.take('>') || reader.take(')')));
  reader.expect_end();
  return stored(io.arena, Circle{center, radius});
}

Datum input_path(std::string_view text, const Io& io) {
  ShapeReader reader(text, io);
  const std::size_t count = reader.point_count();
  ChainBuilder builder(io.arena, count);
  const bool is_enclosed = reader.take_only_parenthesis();
  const bool is_open = reader.points(count, true, [&](Point point) { builder.add(point); });
  reader.expect(!is_enclosed || reader.take(')'));
  reader.expect_end();
  return builder.path(!is_open).to_datum();
}

Datum input_polygon(std::string_view text, const Io& io) {
  ShapeReader reader(text, io);
  const std::size_t count = reader.point_count();
  ChainBuilder builder(io.arena, count);
  reader.points(count, false, [&](Point point) { builder.add(point); });
  reader.expect_end();
  return builder.polygon().to_datum();
}

/// Writes the layout with the next of the coordinates in place of each `#`.
void write_coordinates(Buffer& out, std::string_view layout, const char* coordinates, const Io& io) {
  const int extra_digits = io.context.formats().extra_float_digits;
  char* cursor = out.reserve(layout.size() * float_text_room);
  for (const char mark : layout) {
    if (mark == '#') {
      cursor = write_float(cursor, load<double>(coordinates), extra_digits);
      coordinates += sizeof(double);
    } else {
      *cursor++ = mark;
    }
  }
  out.commit(cursor);
}

template <const std::string_view& Layout>
void output_fixed(Buffer& out, Datum value, const Io& io) {
  write_coordinates(out, Layout, value.bytes().data(), io);
}

constexpr std::string_view point_layout = "(#,#)";
constexpr std::string_view segment_layout = "[(#,#),(#,#)]";
constexpr std::string_view box_layout = "(#,#),(#,#)";
constexpr std::string_view line_layout = "{#,#,#}";
constexpr std::string_view circle_layout = "<(#,#),#>";

void output_chain(Buffer& out, const Chain& chain, const Io& io) {
  out.append(chain.is_closed ? '(' : '[');
  for (std::size_t offset = 0; offset < chain.bytes.size(); offset += sizeof(Point)) {
    check_interrupts();
    if (offset > 0) out.append(',');
    write_coordinates(out, point_layout, chain.bytes.data() + offset, io);
  }
  out.append(chain.is_closed ? ')' : ']');
}

void output_path(Buffer& out, Datum value, const Io& io) { output_chain(out, Path::from(value), io); }
void output_polygon(Buffer& out, Datum value, const Io& io) { output_chain(out, Polygon::from(value).outline(), io); }

Real read_real(ByteReader& in) { return std::bit_cast<double>(in.read<std::uint64_t>()); }
Point read_point(ByteReader& in) { return {read_real(in), read_real(in)}; }

Datum receive_point(ByteReader& in, const Io& io) { return stored(io.arena, read_point(in)); }
Datum receive_segment(ByteReader& in, const Io& io) {
  return stored(io.arena, Segment{read_point(in), read_point(in)});
}

Datum receive_box(ByteReader& in, const Io& io) {
  const Point first = read_point(in);
  return stored(io.arena, Box::between(read_point(in), first));
}

Datum receive_line(ByteReader& in, const Io& io) {
  const Line line{read_real(in), read_real(in), read_real(in)};
  if (is_degenerate(line)) throw SqlError(SqlState::invalid_binary_representation, "{}", degenerate_equation);
  return stored(io.arena, line);
}

Datum receive_circle(ByteReader& in, const Io& io) {
  const Circle circle{read_point(in), read_real(in)};
  if (circle.radius < 0)
    throw SqlError(SqlState::invalid_binary_representation, "invalid radius in external \"circle\" value");
  return stored(io.arena, circle);
}

ChainBuilder receive_chain(ByteReader& in, const Io& io) {
  const std::size_t count = in.read<std::uint32_t>();
  if (count == 0 || count > max_points) {
    throw SqlError(SqlState::invalid_binary_representation, "invalid number of points in external \"{}\" value",
                   io.type.name);
  }
  ByteReader points(in.take(count * sizeof(Point)));
  ChainBuilder builder(io.arena, count);
  while (points.remaining() > 0) builder.add(read_point(points));
  return builder;
}

Datum receive_path(ByteReader& in, const Io& io) {
  const bool is_closed = in.read<std::uint8_t>() != 0;
  return receive_chain(in, io).path(is_closed).to_datum();
}

Datum receive_polygon(ByteReader& in, const Io& io) { return receive_chain(in, io).polygon().to_datum(); }

void send_coordinates(Buffer& out, std::string_view bytes) {
  for (std::size_t offset = 0; offset < bytes.size(); offset += sizeof(double)) {
    check_interrupts();
    out.append_big_endian(load<std::uint64_t>(bytes.data() + offset));
  }
}

void send_fixed(Buffer& out, Datum value, const Io&) { send_coordinates(out, value.bytes()); }

void send_chain(Buffer& out, const Chain& chain) {
  out.append_big_endian(static_cast<std::uint32_t>(chain.size()));
  send_coordinates(out, chain.bytes);
}

void send_path(Buffer& out, Datum value, const Io&) {
  out.append(Path::from(value).is_closed ? '\1' : '\0');
  send_chain(out, Path::from(value));
}

void send_polygon(Buffer& out, Datum value, const Io&) { send_chain(out, Polygon::from(value).outline()); }

constexpr TypeOps shape_ops(Oid type, decltype(TypeOps::input) input, decltype(TypeOps::output) output,
                            decltype(TypeOps::receive) receive, decltype(TypeOps::send) send = send_fixed) {
  return {.representation = type,
          .wire_form = WireForm::ascii,
          .input = input,
          .output = output,
          .receive = receive,
          .send = send};
}

constexpr TypeOps point_ops = shape_ops(Point::type_oid, input_point, output_fixed<point_layout>, receive_point);
constexpr TypeOps segment_ops =
    shape_ops(Segment::type_oid, input_segment, output_fixed<segment_layout>, receive_segment);
constexpr TypeOps box_ops = shape_ops(Box::type_oid, input_box, output_fixed<box_layout>, receive_box);
constexpr TypeOps line_ops = shape_ops(Line::type_oid, input_line, output_fixed<line_layout>, receive_line);
constexpr TypeOps circle_ops = shape_ops(Circle::type_oid, input_circle, output_fixed<circle_layout>, receive_circle);
constexpr TypeOps path_ops = shape_ops(Path::type_oid, input_path, output_path, receive_path, send_path);
constexpr TypeOps polygon_ops =
    shape_ops(Polygon::type_oid, input_polygon, output_polygon, receive_polygon, send_polygon);

constexpr Type shape_type(const TypeOps& ops, std::string_view name, Oid array, std::int16_t length = -1) {
  constexpr TypeCategory geometric{'G'};
  return {
      .oid = ops.representation, .name = name, .category = geometric, .length = length, .array = array, .ops = &ops};
}

constexpr Type types[] = {shape_type(point_ops, "point", 1017, sizeof(Point)),
                          shape_type(segment_ops, "lseg", 1018, sizeof(Segment)),
                          shape_type(path_ops, "path", 1019),
                          shape_type(box_ops, "box", 1020, sizeof(Box)),
                          shape_type(polygon_ops, "polygon", 1027),
                          shape_type(line_ops, "line", 629, sizeof(Line)),
                          shape_type(circle_ops, "circle", 719, sizeof(Circle))};

}  // namespace

extern constinit const Module shape_types_module{.types = types};

}  // namespace pgwisp::geometry
