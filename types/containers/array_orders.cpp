// Sorting, reversing, shuffling and sampling arrays. Each moves whole items of the first dimension.
#include <algorithm>
#include <numeric>

#include "base/sql_error.h"
#include "runtime/interrupts.h"
#include "types/call_context.h"
#include "types/containers/array.h"
#include "types/containers/shared_ops.h"
#include "types/define.h"
#include "types/random_generator.h"

namespace pgwisp {
namespace {

using Places = std::span<std::uint32_t>;

std::int32_t item_count(const Array& array) { return array.empty() ? 0 : array.dimension(0).length; }

Places places_in_order(Arena& arena, const Array& array) {
  const Places places = arena.make_array<std::uint32_t>(item_count(array));
  std::iota(places.begin(), places.end(), 0U);
  return places;
}

/// The items at these places of an array that is not empty, numbered from `lower`.
Datum items_at(Arena& arena, const Array& array, Places places, std::int32_t lower) {
  const std::size_t width = array.size() / item_count(array);
  ArrayBuilder builder;
  for (const std::uint32_t place : places) {
    for (std::size_t index = 0; index < width; ++index) {
      check_interrupts();
      builder.add(array[place * width + index]);
    }
  }
  ArrayShape shape = array.shape();
  shape[0] = {static_cast<std::int32_t>(places.size()), lower};
  return builder.finish(arena, array.element_type(), shape);
}

Places drawn_places(CallFrame& frame, const Array& array, std::size_t count) {
  const Places places = places_in_order(frame.arena(), array);
  RandomGenerator& generator = frame.context().random_generator();
  for (std::size_t next = 0; next < count; ++next) {
    check_interrupts();
    std::swap(places[next], places[next + generator.up_to(places.size() - 1 - next)]);
  }
  return places.first(count);
}

AnyArray array_shuffle(CallFrame& frame, AnyArray array) {
  if (item_count(array) < 2) return array;
  return items_at(frame.arena(), array, drawn_places(frame, array, item_count(array)), array.dimension(0).lower);
}

AnyArray array_sample(CallFrame& frame, AnyArray array, std::int32_t count) {
  if (count < 0 || count > item_count(array))
    throw SqlError(SqlState::invalid_parameter_value, "sample size must be between 0 and {}", item_count(array));
  if (count == 0) return make_array(frame.arena(), array.element_type(), {});
  return items_at(frame.arena(), array, drawn_places(frame, array, count), 1);
}

AnyArray array_reverse(Arena& arena, AnyArray array) {
  if (item_count(array) < 2) return array;
  const Places places = places_in_order(arena, array);
  std::ranges::reverse(places);
  return items_at(arena, array, places, array.dimension(0).lower);
}

/// Sub-arrays are never NULL themselves, and compare as arrays do.
int compare_sub_arrays(const Array& array, std::size_t left, std::size_t right, const Collation* collation) {
  const std::size_t width = array.size() / item_count(array);
  const Oid type = array.element_type().representation;
  int order = 0;
  for (std::size_t index = 0; index < width && order == 0; ++index) {
    check_interrupts();
    order = compare_members(type, array[left * width + index], array[right * width + index], collation);
  }
  return order;
}

/// A transaction's or a command's number is compared only to find its equals.
bool can_be_sorted(ElementType type) {
  return type.ops().compare != nullptr && type.representation != oid::xid && type.representation != oid::cid;
}

AnyArray sort_with_nulls(CallFrame& frame, AnyArray array, bool descending, bool nulls_first) {
  if (item_count(array) < 2) return array;
  const bool is_flat = array.rank() == 1;
  const auto compare = array.element_type().ops().compare;
  if (!can_be_sorted(array.element_type())) {
    throw SqlError(is_flat ? SqlState::feature_not_supported : SqlState::undefined_function,
                   "could not identify a comparison function for type {}",
                   frame.context().type_name(array.element_type().oid, -1));
  }
  const Places places = places_in_order(frame.arena(), array);
  std::ranges::stable_sort(places, [&](std::uint32_t left, std::uint32_t right) {
    check_interrupts();
    if (is_flat && (array[left].is_null() || array[right].is_null()))
      return array[left].is_null() == nulls_first && array[right].is_null() != nulls_first;
    const int order = is_flat ? compare(array[left], array[right], frame.collation())
                              : compare_sub_arrays(array, left, right, frame.collation());
    return descending ? order > 0 : order < 0;
  });
  return items_at(frame.arena(), array, places, array.dimension(0).lower);
}

AnyArray sort_in_direction(CallFrame& frame, AnyArray array, bool descending) {
  return sort_with_nulls(frame, array, descending, descending);
}

AnyArray array_sort(CallFrame& frame, AnyArray array) { return sort_in_direction(frame, array, false); }

constexpr auto functions =
    builtins(function<array_shuffle>("array_shuffle").volatile_(), function<array_sample>("array_sample").volatile_(),
             function<array_reverse>("array_reverse"), function<array_sort>("array_sort"),
             function<sort_in_direction>("array_sort").named("array,descending"),
             function<sort_with_nulls>("array_sort").named("array,descending,nulls_first"));

}  // namespace

extern constinit const Module array_order_module{.functions = functions};

}  // namespace pgwisp
