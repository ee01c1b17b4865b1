#include "types/define_modifiers.h"

#include <vector>

#include "base/sql_error.h"
#include "types/call_context.h"
#include "types/containers/array.h"
#include "types/value_io.h"

namespace pgwisp::define_detail {

std::int32_t read_modifier(CallFrame& frame, Oid type, Datum words) {
  const Array list(words);
  if (list.rank() != 1) throw SqlError(SqlState::array_subscript_error, "typmod array must be one-dimensional");
  std::vector<std::int32_t> numbers;
  for (const Datum word : list) {
    if (word.is_null()) throw SqlError(SqlState::null_value_not_allowed, "typmod array must not contain nulls");
    numbers.push_back(
        SqlValue<std::int32_t>::from(ValueIo(frame.context(), frame.arena(), oid::int4).input(word.bytes())));
  }
  return frame.context().type(type).ops->parse_modifier(numbers, frame.context());
}

CString write_modifier(CallFrame& frame, Oid type, std::int32_t typmod, std::string_view suffix) {
  std::string text = typmod >= 0 ? frame.context().type(type).ops->format_modifier(typmod) : "";
  return frame.arena().copy(text.append(suffix));
}

}  // namespace pgwisp::define_detail
