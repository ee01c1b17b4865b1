#include "sql/eval/value_operations.h"

#include <algorithm>
#include "base/buffer.h"
#include "base/sql_error.h"
#include "catalog/representations.h"
#include "conversion/encoding.h"
#include "runtime/interrupts.h"
#include "sql/context/statement_context.h"
#include "sql/eval/key_order.h"
#include "sql/eval/operation.h"
#include "types/containers/array.h"
#include "types/containers/record.h"
#include "types/value_io.h"

namespace pgwisp::eval {
namespace {

const Operation& make_parent_row(const bound::Expr& cast, Slot operand, Scratch scratch, ExpressionCompiler& compiler) {
  const Type& parent = compiler.context().type(cast.type.oid);
  const std::span<const Field> fields = compiler.context().type(cast.args[0]->type.oid).fields;
  std::vector<std::size_t> places;
  for (const Field& wanted : parent.fields) {
    const auto found = std::ranges::find(fields, wanted.name, &Field::name);
    if (!wanted.dropped && (found == fields.end() || found->type != wanted.type)) {
      throw SqlError(SqlState::datatype_mismatch, "could not convert row type")
          .detail("Attribute \"{}\" of type {} has no match in type {}.", wanted.name, parent.name,
                  compiler.context().type(cast.args[0]->type.oid).name);
    }
    places.push_back(found - fields.begin());
  }
  return make_operation(compiler, [=, &parent, layout = RecordLayout(compiler.context(), parent)](Run& run) {
    if (run[operand].is_null()) return Datum::null();
    const Record row(run[operand]);
    const std::span<Datum> values = run.scratch(scratch).make_array<Datum>(places.size());
    for (std::size_t index = 0; index < places.size(); ++index) {
      const Field& field = parent.fields[index];
      values[index] = field.dropped ? Datum::null() : row.field_as(places[index], field.type, run.context());
    }
    return layout.make(run.scratch(scratch), values);
  });
}

/// Words pass through their binary format, which is their bits, and strings are checked as input is.
const Operation& make_reinterpretation(const bound::Expr& cast, Slot operand, Scratch scratch,
                                       ExpressionCompiler& compiler) {
  const Oid from = stored_as(compiler.context().catalog(), cast.args[0]->type.oid).oid;
  const Oid to = stored_as(compiler.context().catalog(), cast.type.oid).oid;
  return make_operation(compiler, [=](Run& run) {
    const Datum value = run[operand];
    if (value.is_null() || from == to || to == oid::bytea) return value;
    Arena& arena = run.scratch(scratch);
    const ValueIo target(run.context(), arena, to);
    if (value.borrows()) return target.input(Encoding::utf8().decode(value.bytes(), arena));
    Buffer bits;
    ValueIo(run.context(), arena, from).send(bits, value);
    return target.receive(bits.view());
  });
}

}  // namespace

const Operation& make_value_cast(const bound::Expr& cast, Slot operand, Scratch scratch, ExpressionCompiler& compiler) {
  if (cast.as<bound::Cast>()->method == bound::Cast::parent_row)
    return make_parent_row(cast, operand, scratch, compiler);
  if (cast.as<bound::Cast>()->method == bound::Cast::stored_bytes)
    return make_reinterpretation(cast, operand, scratch, compiler);
  if (cast.as<bound::Cast>()->method == bound::Cast::domain) {
    return make_operation(compiler, [operand, &domain = compiler.context().type(cast.type.oid)](Run& run) {
      run.context().check_domain(domain, run[operand]);
      return run[operand];
    });
  }
  return make_operation(
      compiler, [=, state = compiler.new_state(), from = cast.args[0]->type.oid, to = cast.type.oid](Run& run) {
        struct Ends {
          Ends(Run& run, Arena& arena, Oid from, Oid to)
              : source(run.context(), arena, from), target(run.context(), arena, to) {}
          ValueIo source;
          ValueIo target;
        };
        const Ends& ends = run.state<Ends>(state, run, run.scratch(scratch), from, to);
        return run[operand].is_null() ? ends.target.null() : ends.target.input(ends.source.text(run[operand]));
      });
}

const Operation& make_array_cast(const bound::Expr& cast, Slot operand, Slot element, Program conversion,
                                 Scratch scratch, ExpressionCompiler& compiler) {
  const ElementType type = ElementType::inside(compiler.context(), compiler.context().type(cast.type.oid));
  return make_operation(compiler, [=](Run& run) {
    if (run[operand].is_null()) return Datum::null();
    return map_array(run.scratch(scratch), Array(run[operand]), type, [&](Datum value) {
      check_interrupts();
      run[element] = value;
      return run.evaluate(conversion);
    });
  });
}

const Operation& make_row_null_test(const bound::Expr& test, Slot operand, ExpressionCompiler& compiler) {
  return make_operation(compiler, [operand, negated = test.as<bound::Test>()->negated](Run& run) {
    if (run[operand].is_null()) return Datum::of_bool(!negated);
    return Datum::of_bool(negated ? Record(run[operand]).none_null() : Record(run[operand]).all_null());
  });
}

const Operation& make_extreme(const bound::Expr& choice, Slot operands, ExpressionCompiler& compiler) {
  const KeyOrder order(choice.type, {.descending = choice.as<bound::Choice>()->kind == bound::Choice::greatest},
                       compiler.context());
  return make_operation(compiler, [=, count = choice.args.size()](Run& run) {
    Datum first = Datum::null();
    for (const Datum value : std::span(&run[operands], count)) {
      if (order.compare(value, first) < 0) first = value;
    }
    return first;
  });
}

}  // namespace pgwisp::eval
