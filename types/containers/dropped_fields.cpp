#include "types/containers/dropped_fields.h"

#include "runtime/interrupts.h"
#include "types/call_context.h"
#include "types/containers/array.h"
#include "types/containers/multirange.h"

namespace pgwisp {

Datum without_dropped_fields(Arena& arena, CallContext& context, Oid type, Datum value) {
  if (value.is_null() || type < oid::first_user_object) return value;
  check_stack_depth();
  check_interrupts();
  const Type& base = context.base_type(type);
  const auto renewed = [&](Datum member) { return without_dropped_fields(arena, context, base.element, member); };
  if (base.is_array()) return map_array(arena, Array(value), Array(value).element_type(), renewed);
  if (base.kind == TypeKind::range) {
    Range range = Range::from(value);
    range.lower.value = renewed(range.lower.value);
    range.upper.value = renewed(range.upper.value);
    return range.pack(arena);
  }
  if (base.kind == TypeKind::multirange) {
    const Multirange held = Multirange::from(value);
    std::vector<Range> ranges;
    ranges.reserve(held.size());
    for (std::size_t index = 0; index < held.size(); ++index)
      ranges.push_back(Range::from(renewed(held.packed(index))));
    return Multirange::pack(arena, held.model(), ranges);
  }
  if (base.kind != TypeKind::composite) return value;
  const std::span<Datum> values = arena.make_array<Datum>(base.fields.size());
  for (std::size_t index = 0; index < values.size(); ++index) {
    const Field& field = base.fields[index];
    const Datum held = field.dropped ? Datum::null() : Record(value).field_as(index, field.type, context);
    values[index] = without_dropped_fields(arena, context, field.type, held);
  }
  return RecordLayout(context, base).make(arena, values);
}

}  // namespace pgwisp
