#include "sql/routines/plpgsql/frame_variables.h"

#include <algorithm>

#include "catalog/bound/walk.h"
#include "catalog/transaction.h"
#include "sql/context/statement_context.h"

namespace pgwisp::plpgsql {
namespace {

/// Whether the node takes elements or facts from the array that is its operand, and never gives the array itself.
bool inspects(const bound::Expr& node, std::size_t operand, StatementContext& context) {
  if (const auto* subscript = node.as<bound::Subscript>())
    return operand == 0 && !subscript->assigns && !subscript->is_slice;
  if (node.is<bound::ArrayCompare>() || node.is<bound::Test>()) return true;
  const auto* call = node.as<bound::Call>();
  const Builtin* builtin = call != nullptr ? context.catalog().routine(call->function).builtin : nullptr;
  if (builtin == nullptr || operand >= builtin->parameters.size()) return false;
  const Oid declared = builtin->parameters[operand];
  return (declared == oid::anyarray || declared == oid::anycompatiblearray) &&
         (builtin->result == oid::int4 || builtin->result == oid::boolean || builtin->result == oid::text);
}

}  // namespace

void Inputs::note_readers(const bound::ExprList& expressions, StatementContext& context) {
  for (Input& input : list) input.is_only_inspected = true;
  const auto note_whole = [&](const bound::Expr& value) {
    if (const auto* input = value.as<bound::Parameter>()) list[input->index].is_only_inspected = false;
  };
  for (const bound::ExprPtr& root : expressions) {
    note_whole(*root);
    bound::contains(*root, [&](const bound::Expr& node) {
      for (std::size_t operand = 0; operand < node.args.size(); ++operand) {
        if (node.args[operand]->is<bound::Parameter>() && !inspects(node, operand, context))
          note_whole(*node.args[operand]);
      }
      return false;
    });
  }
}

void FrameVariables::note_query(const bound::Query& query) {
  bound::ExprList expressions;
  bound::for_each_query(query, [&](const bound::Query& part, int) {
    bound::for_each_expr(part, [&](const bound::ExprPtr& root) { expressions.push_back(root); });
  });
  inputs_.note_readers(expressions, context_);
}

std::span<Datum> Inputs::load(Frame& frame, StatementContext& context) {
  const std::span<Datum> values = frame.scratch.make_array<Datum>(list.size());
  std::ranges::transform(list, values.begin(), [&](Input& input) {
    const int variable = input.source.variable;
    if (input.is_scalar) return input.scalar(frame);
    const bool is_known = input.field >= 0 && input.shape == frame.shape(variable);
    return is_known ? frame.field(variable, input.field) : load_from_row(input, frame, context);
  });
  return values;
}

Datum Inputs::load_from_row(Input& input, Frame& frame, StatementContext& context) {
  const int variable = input.source.variable;
  const auto require_type = [&](Oid type) {
    if (type == input.type.oid) return;
    throw SqlError(SqlState::datatype_mismatch,
                   "type of parameter {} ({}) does not match that when preparing the plan ({})",
                   &input - list.data() + 1, context.type_name(type, -1), context.type_name(input.type.oid, -1));
  };
  if (input.field < 0) {
    const TypedValue whole = frame.value(variable);
    if (!whole.value.is_null()) require_type(whole.type.oid);
    return whole.value;
  }
  const ShapePtr& shape = frame.require_shape(variable);
  const int number = shape->is_like(*input.shape) ? input.field : frame.field_number(variable, input.source.field);
  require_type(shape->fields[number].type.oid);
  input.shape = shape;
  input.field = number;
  return frame.field(variable, number);
}

std::optional<bound::TransitionSource> TransitionTables::find_transition_table(std::string_view name) const {
  if (name != trigger_.old_table && name != trigger_.new_table) return std::nullopt;
  return bound::TransitionSource{trigger_.relation, name == trigger_.new_table};
}

bound::ExprPtr FrameVariables::input(Inputs::Input wanted, int location) {
  const auto is_same = [&](const Inputs::Input& known) {
    return known.source.variable == wanted.source.variable && known.field == wanted.field;
  };
  const auto index = std::ranges::find_if(inputs_.list, is_same) - inputs_.list.begin();
  if (std::cmp_equal(index, inputs_.list.size())) inputs_.list.push_back(std::move(wanted));
  inputs_.peeked.resize(inputs_.list.size());
  return bound::make_expr(bound::Parameter{static_cast<int>(index)}, inputs_.list[index].type, {}, location);
}

bound::ExprPtr FrameVariables::find(std::span<const std::string_view> names, int location) {
  const NameMatch match = names.empty() ? NameMatch() : find_variable(body_, scope_, names);
  if (match.variable < 0 || names.size() > match.length + 1) return nullptr;
  const ShapePtr& shape = frame_.shape(match.variable);
  if (names.size() > match.length) {
    const int number = frame_.field_number(match.variable, names.back());
    return input({{match.variable, std::string(names.back())}, shape->fields[number].type, false, number, shape},
                 location);
  }
  const Variable& variable = body_.variables[match.variable];
  const bool takes_type_of_row = variable.type.oid == oid::record && shape != nullptr;
  return input({{match.variable}, takes_type_of_row ? bound::ValueType{shape->type} : variable.type, !variable.is_row},
               location);
}

}  // namespace pgwisp::plpgsql
