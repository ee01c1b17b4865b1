#include "base/sql_error.h"
#include "runtime/interrupts.h"
#include "types/containers/array.h"
#include "types/containers/shared_ops.h"
#include "types/define.h"

// The array functions that compare elements.
namespace pgwisp {
namespace {

using CompatibleArray = ArrayOf<oid::anycompatiblearray>;
using OptionalElement = std::optional<DatumOf<oid::anycompatible>>;

/// Compares the elements of one array with other values; NULL equals NULL.
class ElementOrder {
 public:
  ElementOrder(CallFrame& frame, const Array& array)
      : representation_(array.element_type().representation), collation_(frame.collation()) {}

  int operator()(Datum left, Datum right) const {
    check_interrupts();
    return compare_members(representation_, left, right, collation_);
  }

 private:
  Oid representation_;
  const Collation* collation_;
};

/// The first position at or after `from` that holds the value, or the array's size.
std::size_t find(CallFrame& frame, const Array& array, Datum value, std::size_t from = 0) {
  const ElementOrder order(frame, array);
  while (from < array.size() && order(array[from], value) != 0) ++from;
  return std::min(from, array.size());
}

bool has_element(CallFrame& frame, const Array& array, Datum value) {
  return !value.is_null() && find(frame, array, value) < array.size();
}

bool contains(CallFrame& frame, AnyArray whole, AnyArray part) {
  for (const Datum element : part) {
    if (!has_element(frame, whole, element)) return false;
  }
  return true;
}

bool contained(CallFrame& frame, AnyArray part, AnyArray whole) { return contains(frame, whole, part); }

bool overlap(CallFrame& frame, AnyArray left, AnyArray right) {
  for (const Datum element : left) {
    if (has_element(frame, right, element)) return true;
  }
  return false;
}

void require_list(const Array& array, std::string_view action) {
  if (array.rank() <= 1) return;
  throw SqlError(SqlState::feature_not_supported, "{} multidimensional arrays is not supported", action);
}

template <class... Start>
std::optional<std::int32_t> array_position(CallFrame& frame, CompatibleArray array, OptionalElement, Start...) {
  require_list(array, "searching for elements in");
  if (array.empty() || (frame[1].is_null() && !array.has_nulls())) return std::nullopt;
  const std::int32_t lower = array.dimension(0).lower;
  std::size_t from = 0;
  if constexpr (sizeof...(Start) > 0) {
    if (frame[2].is_null()) throw SqlError(SqlState::null_value_not_allowed, "initial position must not be null");
    from = std::max<std::int64_t>(frame[2].integer() - lower, 0);
  }
  const std::size_t found = find(frame, array, frame[1], from);
  if (found == array.size()) return std::nullopt;
  return lower + static_cast<std::int32_t>(found);
}

ArrayOf<oid::int4_array> array_positions(CallFrame& frame, CompatibleArray array, OptionalElement) {
  require_list(array, "searching for elements in");
  ArrayBuilder positions;
  for (std::size_t found = find(frame, array, frame[1]); found < array.size();
       found = find(frame, array, frame[1], found + 1)) {
    positions.add(Datum::of_integer(array.dimension(0).lower + static_cast<std::int64_t>(found)));
  }
  return positions.finish(frame.arena(), ElementType::builtin(oid::int4));
}

CompatibleArray array_remove(CallFrame& frame, CompatibleArray array, OptionalElement) {
  require_list(array, "removing elements from");
  if (array.empty()) return array;
  const ElementOrder order(frame, array);
  ArrayBuilder kept;
  for (const Datum element : array) {
    if (order(element, frame[1]) != 0) kept.add(element);
  }
  return kept.finish(frame.arena(), array.element_type(), ArrayShape::list(kept.size(), array.dimension(0).lower));
}

CompatibleArray array_replace(CallFrame& frame, CompatibleArray array, OptionalElement, OptionalElement) {
  const ElementOrder order(frame, array);
  return map_array(frame.arena(), array, array.element_type(),
                   [&](Datum element) { return order(element, frame[1]) == 0 ? frame[2] : element; });
}

std::int32_t width_bucket(CallFrame& frame, DatumOf<oid::anycompatible> value, CompatibleArray thresholds) {
  if (thresholds.rank() > 1)
    throw SqlError(SqlState::array_subscript_error, "thresholds must be one-dimensional array");
  if (thresholds.has_nulls())
    throw SqlError(SqlState::null_value_not_allowed, "thresholds array must not contain NULLs");
  const ElementOrder order(frame, thresholds);
  std::size_t low = 0;
  for (std::size_t high = thresholds.size(); low < high;) {
    const std::size_t middle = (low + high) / 2;
    if (order(value.datum, thresholds[middle]) < 0) {
      high = middle;
    } else {
      low = middle + 1;
    }
  }
  return low;
}

constexpr auto functions = builtins(
    function<contains>("arraycontains").as_operator("@>"), function<contained>("arraycontained").as_operator("<@"),
    function<overlap>("arrayoverlap").as_operator("&&"), function<array_position<>>("array_position"),
    function<array_position<std::optional<std::int32_t>>>("array_position"),
    function<array_positions>("array_positions"), function<array_remove>("array_remove"),
    function<array_replace>("array_replace"), function<width_bucket>("width_bucket"));

}  // namespace

extern constinit const Module array_search_module{.functions = functions};

}  // namespace pgwisp
