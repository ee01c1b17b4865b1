#include <charconv>
#include <limits>

#include "base/ascii.h"
#include "base/memory_budget.h"
#include "base/sql_error.h"
#include "conversion/utf8.h"
#include "runtime/interrupts.h"
#include "types/call_context.h"
#include "types/containers/array.h"
#include "types/define.h"
#include "types/registry.h"
#include "types/text/quoting.h"
#include "types/text/strings.h"
#include "types/value_io.h"

// Making text from values of any type.
namespace pgwisp {
namespace {

using AnyValue = std::optional<DatumOf<oid::any>>;

/// An argument as `::text` gives it, which for char(n) and boolean is not the output form.
std::string_view cast_to_text(CallFrame& frame, std::size_t index) {
  const Type& type = frame.argument_type(index);
  if (type.ops->wire_form == WireForm::string) return frame[index].bytes();
  const registry::Cast* cast = registry::find_cast(type.oid, oid::text);
  if (cast == nullptr || cast->function == oid::none) {
    return ValueIo(frame.context(), frame.arena(), type.oid).text(frame[index]);
  }
  const CallSite site{registry::find_type(oid::text), frame.site().argument_types.subspan(index, 1)};
  CallFrame& inner = CallFrame::make(site, frame.context(), frame.arena(), frame.arena());
  inner[0] = frame[index];
  return registry::find_function(cast->function)->builtin->call(inner).bytes();
}

template <Oid Left, Oid Right>
Text join_cast(CallFrame& frame, DatumOf<Left>, DatumOf<Right>) {
  return concatenate(frame.arena(), {cast_to_text(frame, 0), cast_to_text(frame, 1)});
}

/// The values of a `VARIADIC "any"` parameter, whether they were listed or passed as an array.
class VariadicValues {
 public:
  VariadicValues(CallFrame& frame, std::size_t first)
      : frame_(frame), first_(first), values_(frame.arguments().subspan(first)) {
    if (!frame.site().variadic_array) return;
    is_null_array_ = values_[0].is_null();
    if (!is_null_array_) element_type_ = Array(values_[0]).element_type().oid;
    values_ = is_null_array_ ? std::span<Datum>() : Array(values_[0]).unpack(frame.arena());
  }

  bool is_null_array() const { return is_null_array_; }
  std::size_t size() const { return values_.size(); }
  std::optional<std::string_view> text(std::size_t index) const {
    if (values_[index].is_null()) return std::nullopt;
    const Oid type = element_type_ != oid::none ? element_type_ : frame_.argument_type(first_ + index).oid;
    return ValueIo(frame_.context(), frame_.arena(), type).text(values_[index]);
  }

 private:
  CallFrame& frame_;
  std::size_t first_;
  std::span<const Datum> values_;
  Oid element_type_ = oid::none;
  bool is_null_array_ = false;
};

std::optional<Text> join_values(Arena& arena, const VariadicValues& values, std::string_view separator) {
  if (values.is_null_array()) return std::nullopt;
  Buffer joined;
  std::string_view before;
  for (std::size_t index = 0; index < values.size(); ++index) {
    check_interrupts();
    if (const auto text = values.text(index)) {
      joined.append(std::exchange(before, separator));
      joined.append(*text);
    }
  }
  return concatenate(arena, {joined.view()});
}

std::optional<Text> concat(CallFrame& frame, AnyValue) { return join_values(frame.arena(), {frame, 0}, ""); }

std::optional<Text> concat_ws(CallFrame& frame, Text separator, AnyValue) {
  return join_values(frame.arena(), {frame, 1}, separator);
}

/// Expands `format`'s specifiers, which are `%[position$][-][width | *[position$]]type`.
class Formatter {
 public:
  Formatter(CallFrame& frame, std::string_view pattern) : frame_(frame), values_(frame, 1), rest_(pattern) {}

  Text run() {
    for (std::size_t percent = rest_.find('%'); percent != std::string_view::npos; percent = rest_.find('%')) {
      check_interrupts();
      out_.append(rest_.substr(0, percent));
      rest_.remove_prefix(percent + 1);
      if (skip('%')) {
        out_.append('%');
      } else {
        expand_specifier();
      }
    }
    return concatenate(frame_.arena(), {out_.view(), rest_});
  }

 private:
  static SqlError out_of_range() { return {SqlState::numeric_value_out_of_range, "number is out of range"}; }

  char peek() const {
    if (!rest_.empty()) return rest_.front();
    throw SqlError(SqlState::invalid_parameter_value, "unterminated format() type specifier")
        .hint("Write \"%%\" for a percent sign.");
  }

  bool skip(char c) {
    if (peek() != c) return false;
    rest_.remove_prefix(1);
    return true;
  }

  std::optional<std::int32_t> read_number() {
    if (!ascii::is_digit(peek())) return std::nullopt;
    std::int32_t number = 0;
    const auto [end, error] = std::from_chars(rest_.data(), rest_.data() + rest_.size(), number);
    if (error != std::errc()) throw out_of_range();
    rest_.remove_prefix(end - rest_.data());
    return number;
  }

  /// Reads `n$`, or else nothing.
  std::optional<std::int32_t> read_position() {
    const std::string_view start = rest_;
    const std::optional<std::int32_t> number = read_number();
    if (!number || !skip('$')) {
      rest_ = start;
      return std::nullopt;
    }
    if (*number > 0) return number;
    throw SqlError(SqlState::invalid_parameter_value, "format specifies argument 0, but arguments are numbered from 1");
  }

  std::optional<std::string_view> take_value(std::optional<std::int32_t> position) {
    if (position) next_ = *position - 1;
    if (next_ >= values_.size()) throw SqlError(SqlState::invalid_parameter_value, "too few arguments for format()");
    return values_.text(next_++);
  }

  std::int32_t take_width(std::optional<std::int32_t> position) {
    const std::optional<std::string_view> text = take_value(position);
    const auto width = text ? ValueIo(frame_.context(), frame_.arena(), oid::int4).input(*text).integer() : 0;
    if (width == std::numeric_limits<std::int32_t>::min()) throw out_of_range();
    return width;
  }

  char read_type() {
    const char type = peek();
    if (type != 's' && type != 'I' && type != 'L') {
      throw SqlError(SqlState::invalid_parameter_value, "unrecognized format() type specifier \"{}\"",
                     rest_.substr(0, utf8::character_size(type)))
          .hint("Write \"%%\" for a percent sign.");
    }
    rest_.remove_prefix(1);
    return type;
  }

  void expand_specifier() {
    const std::optional<std::int32_t> position = read_position();
    bool aligns_left = false;
    while (skip('-')) aligns_left = true;
    const bool takes_width = skip('*');
    const std::optional<std::int32_t> width_position = takes_width ? read_position() : std::nullopt;
    if (takes_width && ascii::is_digit(peek())) {
      throw SqlError(SqlState::invalid_parameter_value, "width argument position must be ended by \"$\"");
    }
    std::int32_t width = read_number().value_or(0);
    const char type = read_type();
    if (takes_width) width = take_width(width_position);
    append_aligned(render(type, take_value(position)), aligns_left || width < 0, std::abs(width));
  }

  static std::string render(char type, std::optional<std::string_view> value) {
    if (type == 's') return std::string(value.value_or(""));
    if (type == 'L') return value ? quote_literal(*value) : "NULL";
    if (value) return quote_identifier(*value);
    throw SqlError(SqlState::null_value_not_allowed, "null values cannot be formatted as an SQL identifier");
  }

  void append_aligned(std::string_view text, bool aligns_left, std::size_t width) {
    const std::size_t blanks = width - std::min(width, utf8::length(text));
    check_value_size(out_.size() + text.size() + blanks);
    out_.append(aligns_left ? 0 : blanks, ' ');
    out_.append(text);
    out_.append(aligns_left ? blanks : 0, ' ');
  }

  CallFrame& frame_;
  VariadicValues values_;
  std::string_view rest_;
  std::size_t next_ = 0;
  Buffer out_;
};

template <class... Values>
Text format_text(CallFrame& frame, Text pattern, Values...) {
  return Formatter(frame, pattern).run();
}

Text quote_ident(Arena& arena, Text name) { return concatenate(arena, {quote_identifier(name)}); }

template <Oid Type>
Text quote_value(CallFrame& frame, DatumOf<Type>) {
  return concatenate(frame.arena(), {quote_literal(cast_to_text(frame, 0))});
}

template <Oid Type>
Text quote_nullable(CallFrame& frame, std::optional<DatumOf<Type>> value) {
  return value ? quote_value(frame, *value) : Text("NULL");
}

template <class Integer>
Text to_hex(Arena& arena, Integer number) {
  constexpr std::size_t room = 2 * sizeof number;
  char* const digits = arena.allocate(room);
  return std::string_view(
      digits, std::to_chars(digits, digits + room, static_cast<std::make_unsigned_t<Integer>>(number), 16).ptr);
}

constexpr auto functions =
    builtins(function<join_cast<oid::text, oid::anynonarray>>("textanycat").as_operator("||").stable(),
             function<join_cast<oid::anynonarray, oid::text>>("anytextcat").as_operator("||").stable(),
             function<concat>("concat").variadic().stable(), function<concat_ws>("concat_ws").variadic().stable(),
             function<format_text<>>("format").stable(), function<format_text<AnyValue>>("format").variadic().stable(),
             function<quote_ident>("quote_ident"), function<quote_value<oid::text>>("quote_literal"),
             function<quote_value<oid::anyelement>>("quote_literal").stable(),
             function<quote_nullable<oid::text>>("quote_nullable"),
             function<quote_nullable<oid::anyelement>>("quote_nullable").stable(),
             function<to_hex<std::int32_t>>("to_hex"), function<to_hex<std::int64_t>>("to_hex"));

}  // namespace

extern constinit const Module formatting_module{.functions = functions};

}  // namespace pgwisp
