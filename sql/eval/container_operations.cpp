#include "sql/eval/container_operations.h"

#include <algorithm>

#include "sql/context/statement_context.h"
#include "sql/eval/operation.h"
#include "types/containers/array.h"
#include "types/containers/record.h"

namespace pgwisp::eval {

std::span<const Field> make_fields(std::span<const std::string> names, std::span<const bound::ValueType> types,
                                   Arena& arena) {
  const std::span<Field> fields = arena.make_array<Field>(types.size());
  for (std::size_t index = 0; index < types.size(); ++index) {
    const bound::ValueType& type = types[index];
    fields[index] = {index < names.size() ? arena.copy(names[index]) : "", type.oid, type.typmod, type.collation,
                     type.oid == oid::none};
  }
  return fields;
}

const Operation& make_container_operation(const bound::ArrayConstructor& node, const bound::Expr& expr,
                                          Operands operands, ExpressionCompiler& compiler) {
  const ElementType type = ElementType::inside(compiler.context(), compiler.context().type(expr.type.oid));
  return make_operation(compiler, [=](Run& run) {
    const std::span<const Datum> values(&run[operands.first], operands.count);
    Arena& arena = run.scratch(operands.scratch);
    return node.of_arrays ? make_array_of_arrays(arena, type, values) : make_array(arena, type, values);
  });
}

const Operation& make_container_operation(const bound::RowConstructor& node, const bound::Expr& expr, Operands operands,
                                          ExpressionCompiler& compiler) {
  StatementContext& context = compiler.context();
  std::vector<bound::ValueType> types(expr.args.size());
  std::ranges::transform(expr.args, types.begin(), &bound::Expr::type);
  RecordLayout layout = expr.type.oid == oid::record
                            ? RecordLayout(context, make_fields(node.names, types, compiler.arena()))
                            : RecordLayout(context, context.base_type(expr.type.oid));
  return make_operation(compiler, [operands, layout = std::move(layout)](Run& run) {
    return layout.make(run.scratch(operands.scratch), {&run[operands.first], operands.count});
  });
}

const Operation& make_container_operation(const bound::FieldSelect& node, const bound::Expr& expr, Operands operands,
                                          ExpressionCompiler& compiler) {
  return make_operation(compiler,
                        [=, type = expr.type.oid, field = static_cast<std::size_t>(node.number - 1)](Run& run) {
                          const Datum record = run[operands.first];
                          return record.is_null() ? record : Record(record).field_as(field, type, run.context());
                        });
}

const Operation& make_container_operation(const bound::FieldStore& node, const bound::Expr& expr, Operands operands,
                                          ExpressionCompiler& compiler) {
  return make_operation(compiler, [node, operands, &type = compiler.context().base_type(expr.type.oid)](Run& run) {
    return with_field(run.scratch(operands.scratch), run.context(), type, run[operands.first], node.number - 1,
                      run[operands.first + 1]);
  });
}

}  // namespace pgwisp::eval
