#include "extensions/intarray/elements.h"

#include <algorithm>

#include "base/ascii.h"
#include "base/sql_error.h"
#include "runtime/interrupts.h"
#include "types/define.h"

// Arrays of integers as lists and as sets.
namespace pgwisp::intarray {
namespace {

Elements sorted(Elements elements) {
  const auto is_less = [](std::int32_t left, std::int32_t right) {
    check_interrupts();
    return left < right;
  };
  if (!std::ranges::is_sorted(elements)) std::ranges::sort(elements, is_less);
  return elements;
}

Elements before(Elements elements, Elements::iterator end) { return elements.first(end - elements.begin()); }
Elements without_repeats(Elements elements) { return before(elements, std::ranges::unique(elements).begin()); }

IntArray array_of(Arena& arena, Elements elements, const ArrayShape& shape) {
  const std::span<Datum> values = arena.make_array<Datum>(elements.size());
  std::ranges::transform(elements, values.begin(), Datum::of_integer);
  return make_array(arena, ElementType::builtin(oid::int4), values, shape);
}

IntArray list_of(Arena& arena, Elements elements) {
  return array_of(arena, elements, ArrayShape::list(elements.size()));
}

/// With the model's lower bounds. If the elements are fewer than its own, they all lie along the first dimension.
IntArray shaped_like(Arena& arena, Elements elements, const Array& model) {
  if (elements.empty()) return list_of(arena, elements);
  ArrayShape shape = model.shape();
  for (int place = 0; place < shape.rank && elements.size() != model.size(); ++place)
    shape[place].length = place == 0 ? static_cast<std::int32_t>(elements.size()) : 1;
  return array_of(arena, elements, shape);
}

IntArray intset(Arena& arena, std::int32_t element) { return list_of(arena, {&element, 1}); }
std::int32_t icount(IntArray array) { return static_cast<std::int32_t>(array.size()); }

IntArray sort(Arena& arena, IntArray array, Text direction) {
  const Elements elements = sorted(elements_of(arena, array));
  if (ascii::equal_ignoring_case(direction, "desc")) {
    std::ranges::reverse(elements);
  } else if (elements.size() > 1 && !ascii::equal_ignoring_case(direction, "asc")) {
    throw SqlError(SqlState::invalid_parameter_value, R"(second parameter must be "ASC" or "DESC")");
  }
  return shaped_like(arena, elements, array);
}

IntArray sort_up(Arena& arena, IntArray array) { return sort(arena, array, std::string_view("asc")); }
IntArray sort_down(Arena& arena, IntArray array) { return sort(arena, array, std::string_view("desc")); }
IntArray uniq(Arena& arena, IntArray array) {
  return shaped_like(arena, without_repeats(elements_of(arena, array)), array);
}

std::int32_t place_of(IntArray array, std::int32_t element) {
  require_no_nulls(array);
  for (std::size_t place = 0; place < array.size(); ++place) {
    if (array[place].integer() == element) return static_cast<std::int32_t>(place + 1);
  }
  return 0;
}

/// A negative start counts from the end, and a negative length leaves out so many there. An end past the largest
/// integer selects nothing, as in PostgreSQL.
IntArray subarray(Arena& arena, IntArray array, std::int32_t start, std::int32_t length) {
  const Elements elements = elements_of(arena, array);
  const std::int64_t size = std::ssize(elements);
  const std::int64_t first = start < 0 ? size + start : std::max(start, 1) - 1;
  const std::int64_t end = length <= 0 ? size + length : first + length;
  const std::int64_t from = std::clamp<std::int64_t>(first, 0, size);
  return list_of(arena, elements.subspan(from, end > INT32_MAX ? 0 : std::clamp(end, from, size) - from));
}

IntArray subarray_to_end(Arena& arena, IntArray array, std::int32_t start) { return subarray(arena, array, start, 0); }

Elements chained(Arena& arena, const Array& left, const Array& right) {
  const Elements both = arena.make_array<std::int32_t>(left.size() + right.size());
  std::ranges::copy(elements_of(arena, right), std::ranges::copy(elements_of(arena, left), both.begin()).out);
  return both;
}

IntArray concatenation(Arena& arena, IntArray left, IntArray right) {
  return list_of(arena, chained(arena, left, right));
}
IntArray with_last(Arena& arena, IntArray array, std::int32_t element) {
  return concatenation(arena, array, intset(arena, element));
}

IntArray without(Arena& arena, IntArray array, std::int32_t element) {
  const Elements elements = elements_of(arena, array);
  return shaped_like(arena, before(elements, std::ranges::remove(elements, element).begin()), array);
}

IntArray union_of(Arena& arena, IntArray left, IntArray right) {
  return list_of(arena, without_repeats(sorted(chained(arena, left, right))));
}
IntArray with_member(Arena& arena, IntArray array, std::int32_t element) {
  return union_of(arena, array, intset(arena, element));
}

/// The members of the left that are in the right, or those that are not.
Elements members_by(Arena& arena, const Array& left, const Array& right, bool are_common) {
  const Elements own = set_of(arena, left);
  const Elements theirs = set_of(arena, right);
  const auto is_unwanted = [&](std::int32_t member) {
    check_interrupts();
    return std::ranges::binary_search(theirs, member) != are_common;
  };
  return before(own, std::ranges::remove_if(own, is_unwanted).begin());
}

IntArray intersection(Arena& arena, IntArray left, IntArray right) {
  return list_of(arena, members_by(arena, left, right, true));
}
IntArray difference(Arena& arena, IntArray left, IntArray right) {
  return list_of(arena, members_by(arena, left, right, false));
}

/// Whether any of the wanted ones is in the array, or whether any is not. A few are looked for with no sorting.
bool finds(Arena& arena, const IntArray& array, const Array& wanted, bool is_present) {
  constexpr std::size_t few = 8;
  require_no_nulls(array);
  require_no_nulls(wanted);
  if (wanted.size() > few) return !members_by(arena, wanted, array, is_present).empty();
  for (const Datum element : wanted) {
    if ((place_of(array, static_cast<std::int32_t>(element.integer())) != 0) == is_present) return true;
  }
  return false;
}

bool contains(Arena& arena, IntArray whole, IntArray part) { return !finds(arena, whole, part, false); }
bool is_contained(Arena& arena, IntArray part, IntArray whole) { return contains(arena, whole, part); }
bool overlaps(Arena& arena, IntArray left, IntArray right) { return finds(arena, left, right, true); }

bool is_same(Arena& arena, IntArray left, IntArray right) {
  return std::ranges::equal(sorted(elements_of(arena, left)), sorted(elements_of(arena, right)));
}

bool is_different(Arena& arena, IntArray left, IntArray right) { return !is_same(arena, left, right); }

constexpr auto functions = builtins(
    function<intset>("intset"), function<icount>("icount").as_operator("#"), function<sort>("sort"),
    function<sort_up>("sort"), function<sort_up>("sort_asc"), function<sort_down>("sort_desc"), function<uniq>("uniq"),
    function<place_of>("idx").as_operator("#"), function<subarray>("subarray"), function<subarray_to_end>("subarray"),
    function<with_last>("intarray_push_elem").as_operator("+"),
    function<concatenation>("intarray_push_array").as_operator("+").commuted_by("+"),
    function<without>("intarray_del_elem").as_operator("-"), function<difference>("intset_subtract").as_operator("-"),
    function<with_member>("intset_union_elem").as_operator("|"),
    function<union_of>("_int_union").as_operator("|").commuted_by("|"),
    function<intersection>("_int_inter").as_operator("&").commuted_by("&"),
    function<contains>("_int_contains").as_operator("@>").commuted_by("<@"),
    function<is_contained>("_int_contained").as_operator("<@").commuted_by("@>"),
    function<overlaps>("_int_overlap").as_operator("&&").commuted_by("&&"), function<is_same>("_int_same"),
    function<is_different>("_int_different"));

}  // namespace

void require_no_nulls(const Array& array) {
  if (array.has_nulls()) throw SqlError(SqlState::null_value_not_allowed, "array must not contain nulls");
}

Elements elements_of(Arena& arena, const Array& array) {
  require_no_nulls(array);
  const Elements elements = arena.make_array<std::int32_t>(array.size());
  for (std::size_t place = 0; place < elements.size(); ++place)
    elements[place] = static_cast<std::int32_t>(array[place].integer());
  return elements;
}

Elements set_of(Arena& arena, const Array& array) { return without_repeats(sorted(elements_of(arena, array))); }

constinit const Module element_module{.functions = functions};

}  // namespace pgwisp::intarray
