#include "saved/row_expression.h"

#include <algorithm>

#include "base/sql_error.h"
#include "catalog/representations.h"
#include "catalog/transaction.h"
#include "runtime/interrupts.h"
#include "types/json/sql/forms.h"
#include "types/xml/forms.h"

namespace pgwisp::saved {
namespace {

using bound::Expr;

class RowExpression {
 public:
  RowExpression(const catalog::Relation& table, const catalog::Transaction& catalog)
      : table_(table), catalog_(catalog) {}

  /// `subject` is the type of a `bound::Subject` here, or none.
  bool is_sound(const Expr& expr, Oid subject) const {
    check_stack_depth();
    check_interrupts();
    for (std::size_t index = 0; index < expr.args.size(); ++index) {
      if (!is_sound(*expr.args[index], index > 0 ? subject_inside(expr, subject) : subject)) return false;
    }
    return expr.is<bound::Subject>() ? subject != oid::none && fits(subject, expr.type.oid) : has_sound_node(expr);
  }

 private:
  bool fits(Oid given, Oid wanted) const { return can_stand_for(catalog_, given, wanted); }
  bool all_fit(std::span<const bound::ExprPtr> values, Oid wanted) const {
    return std::ranges::all_of(values, [&](const bound::ExprPtr& value) { return fits(value->type.oid, wanted); });
  }
  Oid element_of(const Expr& array) const { return catalog_.base_type(array.type.oid).element; }

  Oid subject_inside(const Expr& expr, Oid outer) const {
    if (expr.is<bound::Cast>()) return element_of(*expr.args[0]);
    const auto* cases = expr.as<bound::Case>();
    return cases != nullptr && cases->has_subject ? expr.args[0]->type.oid : outer;
  }

  bool is_sound_call(Oid function, std::span<const Oid> given, Oid result) const {
    const catalog::Routine& routine = catalog_.routine(function);
    // Their signatures say nothing.
    if (xml::is_form(routine.intrinsic()) || sql_json::is_form(routine.intrinsic())) return true;
    const std::vector<Oid>& wanted = routine.input_types;
    if (routine.kind != catalog::RoutineKind::function || routine.returns_set || given.size() < wanted.size() ||
        (given.size() > wanted.size() && !routine.is_variadic))
      return false;
    const bool is_open = catalog_.type(routine.result).kind == TypeKind::pseudo;
    return std::equal(wanted.begin(), wanted.end(), given.begin(),
                      [&](Oid own, Oid other) { return fits(other, own); }) &&
           (is_open ? fits(result, routine.result) : fits(routine.result, result));
  }

  bool is_sound_case(const Expr& expr) const {
    for (std::size_t when = expr.as<bound::Case>()->has_subject ? 1 : 0; when + 1 < expr.args.size(); when += 2) {
      if (!fits(expr.args[when + 1]->type.oid, expr.type.oid)) return false;
    }
    return fits(expr.args.back()->type.oid, expr.type.oid);
  }

  bool is_sound_cast(const Expr& expr) const {
    const Oid source = expr.args[0]->type.oid;
    switch (expr.as<bound::Cast>()->method) {
      case bound::Cast::relabel:
      case bound::Cast::domain: return fits(source, expr.type.oid);
      case bound::Cast::array_elements:
        return fits(source, oid::anyarray) && fits(expr.args[1]->type.oid, element_of(expr));
      case bound::Cast::parent_row: return fits(source, oid::record) && fits(expr.type.oid, oid::record);
      default: return true;
    }
  }

  bool has_sound_node(const Expr& expr) const {
    using namespace bound;
    const Oid type = expr.type.oid;
    std::vector<Oid> operands(expr.args.size());
    std::ranges::transform(expr.args, operands.begin(), [](const ExprPtr& operand) { return operand->type.oid; });
    if (const auto* column = expr.as<Column>()) {
      return column->levels_up == 0 && column->source == 0 && column->number >= 0 &&
             column->number <= table_.column_count() &&
             fits(column->number > 0 ? table_.column(column->number).type.oid : table_.row_type, type);
    }
    if (const auto* call = expr.as<Call>()) return is_sound_call(call->function, operands, type);
    if (const auto* compare = expr.as<ArrayCompare>()) {
      return fits(operands[1], oid::anyarray) && type == oid::boolean &&
             is_sound_call(compare->function, std::vector{operands[0], element_of(*expr.args[1])}, type);
    }
    if (expr.is<Cast>()) return is_sound_cast(expr);
    if (expr.is<Case>()) return is_sound_case(expr);
    if (expr.is<Collate>() || expr.is<Choice>()) return all_fit(expr.args, type);
    if (expr.is<NullIf>()) return fits(expr.args[0]->args[0]->type.oid, type);
    if (const auto* test = expr.as<Test>())
      return type == oid::boolean && (test->kind != Test::null_row || fits(operands[0], oid::record));
    if (expr.is<Logic>() || expr.is<Distinct>() || expr.is<RowCompare>()) return type == oid::boolean;
    if (const auto* array = expr.as<ArrayConstructor>())
      return fits(type, oid::anyarray) && all_fit(expr.args, array->of_arrays ? type : element_of(expr));
    if (const auto* field = expr.as<FieldSelect>()) return field->number > 0 && fits(operands[0], oid::record);
    return !(expr.is<Parameter>() || expr.is<AggregateCall>() || expr.is<WindowCall>() || expr.is<Grouping>() ||
             expr.is<Subquery>() || expr.is<SubqueryColumn>() || expr.is<FieldStore>());
  }

  const catalog::Relation& table_;
  const catalog::Transaction& catalog_;
};

}  // namespace

bool can_stand_for(const catalog::Transaction& catalog, Oid given, Oid wanted) {
  if (given == wanted) return true;
  const Type& one = stored_as(catalog, given);
  const Type& other = stored_as(catalog, wanted);
  if (other.kind == TypeKind::pseudo) return is_binary_coercible(catalog, one.oid, other.oid);
  if (one.is_array() && other.is_array()) return can_stand_for(catalog, one.element, other.element);
  const auto is_string = [](const Type& type) { return type.ops->wire_form == WireForm::string; };
  return is_held_alike(catalog, one.oid, other.oid) || (is_string(one) && is_string(other)) ||
         (one.kind == TypeKind::base && one.ops->compare != nullptr && one.ops->compare == other.ops->compare) ||
         (one.oid == oid::record && other.kind == TypeKind::composite);
}

void check_row_expression(const Expr& expr, const catalog::Relation& table, const catalog::Transaction& catalog) {
  if (!RowExpression(table, catalog).is_sound(expr, oid::none))
    throw SqlError(SqlState::internal_error, "its expression does not suit its table");
}

}  // namespace pgwisp::saved
