#include "sql/statements/cache/lifted_value.h"

#include "base/sql_error.h"
#include "types/call_frame.h"
#include "types/numbers/decimal/numeric.h"
#include "types/value_io.h"

namespace pgwisp {
namespace {

std::string_view unquoted(std::string_view quoted, Arena& arena) {
  const std::string_view inside = quoted.substr(1, quoted.size() - 2);
  if (inside.find('\'') == std::string_view::npos) return inside;
  char* text = arena.allocate(inside.size());
  std::size_t size = 0;
  for (std::size_t index = 0; index < inside.size(); index += inside[index] == '\'' ? 2 : 1)
    text[size++] = inside[index];
  return {text, size};
}

Datum value_of(const LiftedValue& value, const std::vector<Literal>& literals, CallContext& context, Arena& arena) {
  if (value.function != nullptr) {
    const CallSite site{.result_type = value.result_type, .argument_types = value.argument_types};
    CallFrame& frame = CallFrame::make(site, context, arena, arena);
    for (std::size_t index = 0; index < value.arguments.size(); ++index) {
      frame[index] = value_of(value.arguments[index], literals, context, arena);
    }
    return value.function->call(frame);
  }
  if (value.literal < 0) return value.constant.get();
  const Literal& literal = literals[value.literal];
  switch (literal.kind) {
    case Literal::string:
      return ValueIo(context, arena, value.type.oid, value.type.typmod).input(unquoted(literal.text, arena));
    case Literal::numeric: {
      const Numeric number = numeric::parse(arena, literal.text);
      return (value.is_negated ? numeric::negate(number) : number).to_datum();
    }
    default: return Datum::of_integer(value.is_negated ? -literal.value : literal.value);
  }
}

}  // namespace

std::optional<Datum> LiftedValue::evaluate(const std::vector<Literal>& literals, CallContext& context,
                                           Arena& arena) const {
  try {
    return value_of(*this, literals, context, arena);
  } catch (const SqlError& error) {
    if (!is_repeatable(error)) throw;
    return std::nullopt;
  }
}

bool is_repeatable(const SqlError& error) {
  const std::string code = sql_state_code(error.state());
  const bool is_circumstance = code.starts_with("57") || code.starts_with("53") || code.starts_with("40") ||
                               error.state() == SqlState::lock_not_available;
  return !is_circumstance && error.fields().severity != Severity::fatal;
}

}  // namespace pgwisp
