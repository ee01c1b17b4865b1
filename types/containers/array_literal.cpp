#include "types/containers/array_literal.h"

#include <charconv>

#include "base/ascii.h"
#include "base/sql_error.h"
#include "runtime/interrupts.h"
#include "types/call_context.h"
#include "types/containers/array.h"
#include "types/containers/changes.h"
#include "types/geometry/shapes.h"
#include "types/value_io.h"

namespace pgwisp {
namespace {

/// Checks the whole literal and gathers its elements' texts, before any of them is converted.
class ArrayScanner {
 public:
  ArrayScanner(std::string_view text, char delimiter, bool reads_nulls)
      : text_(text), rest_(text), delimiter_(delimiter), reads_nulls_(reads_nulls) {}

  /// An array of the texts.
  Array scan(Arena& arena) {
    const ArrayShape declared = read_dimensions();
    if (declared.rank > 0 && !skip('=')) throw malformed("An \"=\" must follow the dimensions.");
    if (!skip('{')) throw malformed("An array must start with \"{\" or with its dimensions.");
    read_level(0);
    skip_spaces();
    if (!rest_.empty()) throw malformed("There is more text after the closing brace.");
    if (texts_.size() == 0) shape_ = {};
    for (int axis = 0; axis < declared.rank; ++axis) shape_[axis].lower = declared[axis].lower;
    if (declared.rank > 0 && declared != shape_) throw malformed("The contents do not have the declared dimensions.");
    return Array(texts_.finish(arena, {}, shape_));
  }

 private:
  SqlError malformed(std::string_view detail) const {
    return SqlError(SqlState::invalid_text_representation, "malformed array literal: \"{}\"", text_)
        .detail("{}", detail);
  }

  void skip_spaces() {
    while (!rest_.empty() && ascii::is_space(rest_.front())) rest_.remove_prefix(1);
  }

  bool skip(char c) {
    skip_spaces();
    if (!rest_.starts_with(c)) return false;
    rest_.remove_prefix(1);
    return true;
  }

  char peek() const {
    if (rest_.empty()) throw malformed("The text ends too early.");
    return rest_.front();
  }

  char take() {
    const char c = peek();
    rest_.remove_prefix(1);
    return c;
  }

  std::int32_t read_bound() {
    if (rest_.starts_with('+') && !(is_regular_ && rest_.starts_with("+-"))) rest_.remove_prefix(1);
    std::int32_t bound = 0;
    const auto [end, error] = std::from_chars(rest_.data(), rest_.data() + rest_.size(), bound);
    if (is_regular_ && error == std::errc::result_out_of_range)
      throw SqlError(SqlState::program_limit_exceeded, "array bound is out of integer range");
    if (error != std::errc()) throw malformed("A bound must be an integer.");
    rest_.remove_prefix(end - rest_.data());
    return bound;
  }

  static void check_bounds(std::int32_t lower, std::int32_t upper) {
    if (upper == INT32_MAX)
      throw SqlError(SqlState::program_limit_exceeded, "array upper bound is too large: {}", upper);
    if (std::int64_t{upper} - lower >= INT32_MAX)
      throw SqlError(SqlState::program_limit_exceeded, "array size exceeds the maximum allowed ({})", max_array_size);
  }

  ArrayShape read_dimensions() {
    ArrayShape shape;
    while (skip('[')) {
      std::int32_t lower = 1;
      std::int32_t upper = read_bound();
      if (rest_.starts_with(':')) {
        take();
        lower = std::exchange(upper, read_bound());
      }
      if (take() != ']') throw malformed("A \"]\" must follow the bounds.");
      if (upper < lower) throw SqlError(SqlState::array_subscript_error, "upper bound cannot be less than lower bound");
      if (is_regular_) check_bounds(lower, upper);
      shape.push_back({static_cast<std::int32_t>(std::int64_t{upper} - lower + 1), lower});
    }
    return shape;
  }

  /// Reads what follows an opening brace.
  void read_level(int depth) {
    const bool is_first = depth == shape_.rank;
    if (is_first) shape_.push_back({});
    std::int32_t length = 0;
    if ((depth > 0 && !is_regular_) || !skip('}')) {
      do {
        read_item(depth);
        ++length;
      } while (skip(delimiter_));
      if (!skip('}')) throw malformed("A delimiter or a closing brace must follow an element.");
    }
    if (!is_first && shape_[depth].length != length) throw uneven();
    shape_[depth].length = length;
  }

  SqlError uneven() const { return malformed("The sub-arrays do not all have the same dimensions."); }

  void read_item(int depth) {
    check_interrupts();
    if (skip('{')) {
      if (texts_.size() > 0 && depth + 1 == shape_.rank) throw uneven();
      return read_level(depth + 1);
    }
    if (depth + 1 != shape_.rank) throw uneven();
    element_.clear();
    texts_.add(skip('"') ? read_quoted() : read_unquoted());
  }

  Datum read_quoted() {
    for (char c = take(); c != '"'; c = take()) element_.append(c == '\\' ? take() : c);
    return Datum::of_bytes(element_.view());
  }

  Datum read_unquoted() {
    std::size_t size = 0;
    bool has_escape = false;
    while (peek() != delimiter_ && peek() != '}') {
      const char c = take();
      if (c == '{' || c == '"') throw malformed("An element has a brace or a quote that is not escaped.");
      has_escape |= c == '\\';
      element_.append(c == '\\' ? take() : c);
      if (!ascii::is_space(c)) size = element_.size();
    }
    if (size == 0) throw malformed("An element is missing.");
    const std::string_view text = element_.view().substr(0, size);
    return reads_nulls_ && !has_escape && ascii::equal_ignoring_case(text, "null") ? Datum::null()
                                                                                   : Datum::of_bytes(text);
  }

  std::string_view text_;
  std::string_view rest_;
  char delimiter_;
  bool reads_nulls_;
  bool is_regular_ = changes::regular_array_literals.apply();
  ArrayShape shape_;
  ArrayBuilder texts_;
  Buffer element_;
};

}  // namespace

char array_delimiter(const Type& element) { return element.oid == geometry::Box::type_oid ? ';' : ','; }

Datum parse_array_literal(std::string_view text, const Io& io) {
  check_stack_depth();
  const ValueIo elements(io.context, io.arena, io.type.element, io.typmod);
  const Array texts =
      ArrayScanner(text, array_delimiter(elements.base_type()), io.context.formats().array_nulls).scan(io.arena);
  return map_array(io.arena, texts, io.context.type(io.type.element), [&](Datum element) {
    check_interrupts();
    return element.is_null() ? elements.null() : elements.input(element.bytes());
  });
}

}  // namespace pgwisp
