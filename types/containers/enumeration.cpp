#include "types/containers/enumeration.h"

#include <algorithm>

#include "base/sql_error.h"
#include "types/call_context.h"
#include "types/containers/array.h"
#include "types/containers/shared_ops.h"
#include "types/text/define_orders.h"
#include "types/text/strings.h"

namespace pgwisp {
namespace {

using AnyEnum = DatumOf<oid::anyenum>;

Datum input_enum(std::string_view text, const Io& io) {
  require_real_type(io.type);
  const auto label = std::ranges::find(io.type.labels, text, &EnumLabel::name);
  if (label != io.type.labels.end()) return enum_value(*label);
  throw SqlError(SqlState::invalid_text_representation, "invalid input value for enum {}: \"{}\"",
                 io.context.type_name(io.type.oid, -1), text);
}

Datum label_name(Datum value, const Type& type) {
  const auto label = std::ranges::find(type.labels, enum_label_oid(value), &EnumLabel::oid);
  if (label != type.labels.end()) return Datum::of_bytes(label->name);
  throw SqlError(SqlState::invalid_binary_representation, "invalid internal value for enum: {}", enum_label_oid(value));
}

/// Apart from `compare_integers`, because an enum does not compare with integers.
int compare_enums(Datum left, Datum right, const Collation*) { return compare_integers(left, right, nullptr); }

/// By way of the type's own input, which may refuse a label that is not committed.
Datum value_of(CallFrame& frame, const Type& type, const EnumLabel& label) {
  return type.ops->input(label.name, {frame.context(), frame.arena(), type});
}

template <bool First>
AnyEnum outermost(CallFrame& frame, std::optional<AnyEnum>) {
  const Type& type = frame.argument_type(0);
  if (type.labels.empty()) {
    throw SqlError(SqlState::object_not_in_prerequisite_state, "enum {} contains no values",
                   frame.context().type_name(type.oid, -1));
  }
  return {value_of(frame, type, First ? type.labels.front() : type.labels.back())};
}

AnyArray values_between(CallFrame& frame, std::optional<AnyEnum> first, std::optional<AnyEnum> last) {
  ArrayBuilder values;
  for (const EnumLabel& label : frame.argument_type(0).labels) {
    const Datum value = enum_value(label);
    if (first && value.integer() < first->datum.integer()) continue;
    if (!last || value.integer() <= last->datum.integer()) values.add(value_of(frame, frame.argument_type(0), label));
  }
  return values.finish(frame.arena(), frame.argument_type(0));
}

AnyArray all_values(CallFrame& frame, std::optional<AnyEnum>) { return values_between(frame, {}, {}); }

constexpr auto functions =
    builtins(comparisons<"enum_", oid::anyenum, oid::anyenum, compare_enums>(),
             order_function<oid::anyenum, oid::anyenum, compare_enums>("enum_cmp"),
             extremes<"enum_", oid::anyenum, compare_enums>(), function<outermost<true>>("enum_first").stable(),
             function<outermost<false>>("enum_last").stable(), function<values_between>("enum_range").stable(),
             function<all_values>("enum_range").stable());

constexpr BuiltinClass classes[] = {
    {10069, oid::btree_method, "enum_ops", oid::anyenum, 3522},
    {10070, oid::hash_method, "enum_ops", oid::anyenum, 3523},
};

}  // namespace

constinit const TypeOps enum_ops{
    .representation = oid::anyenum,
    .input = input_enum,
    .output = [](Buffer& out, Datum value, const Io& io) { output_string(out, label_name(value, io.type), io); },
    .receive = receive_string,
    .send = [](Buffer& out, Datum value, const Io& io) { send_string(out, label_name(value, io.type), io); },
    .compare = compare_enums,
    .hash = hash_integer,
    .order_prefix = integer_prefix,
    .prefix_decides = true};

extern constinit const Module enum_module{.functions = functions, .classes = classes};

}  // namespace pgwisp
