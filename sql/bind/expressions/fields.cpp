#include "sql/bind/expressions/fields.h"

#include <algorithm>

#include "catalog/transaction.h"
#include "sql/bind/expressions/calls.h"
#include "sql/bind/expressions/coercion.h"
#include "sql/bind/expressions/expression.h"
#include "sql/bind/expressions/overloads.h"
#include "sql/bind/expressions/polymorphism.h"
#include "types/geometry/subscripts.h"

namespace pgwisp::binding {
namespace {

using syntax::Selector;

constexpr std::size_t max_subscripts = 6;

/// Follows a `record` to the expression that makes it.
class RecordTracer {
 public:
  explicit RecordTracer(Binder& binder) : binder_(binder) {
    for (const Scope* scope = binder.innermost; scope != nullptr; scope = scope->parent) {
      queries_.push_back(scope->query.get());
    }
    std::ranges::reverse(queries_);
  }

  std::optional<Fields> fields(const Expr& value) {
    const Expr& origin = trace(value);
    if (const auto* row = origin.as<bound::RowConstructor>()) {
      Fields fields;
      for (const ExprPtr& field : origin.args) fields.push_back({row->names[fields.size()], field->type});
      return fields;
    }
    const auto* column = origin.as<bound::Column>();
    if (column != nullptr && column->number == bound::column_number::whole_row) return source_of(*column).columns;
    if (const auto* call = origin.as<bound::Call>()) return outputs(binder_.catalog.routine(call->function), origin);
    return std::nullopt;
  }

 private:
  const bound::Source& source_of(const bound::Column& column) const {
    return queries_[queries_.size() - 1 - column.levels_up]->sources[column.source];
  }

  const Expr& enter(const bound::Query& query, int index) {
    queries_.push_back(&query);
    return trace(*query.targets[index].expr);
  }

  // NOLINTBEGIN(bugprone-return-const-ref-from-parameter): expressions belong to their query
  const Expr& trace(const Expr& value) {
    check_stack_depth();
    if (const auto* subquery = value.as<bound::Subquery>(); subquery && subquery->kind == bound::Subquery::scalar) {
      return enter(*subquery->query, 0);
    }
    if (const auto* field = value.as<bound::FieldSelect>()) {
      const Expr& row = trace(*value.args[0]);
      return row.is<bound::RowConstructor>() ? trace(*row.args[field->number - 1]) : value;
    }
    const auto* column = value.as<bound::Column>();
    if (column == nullptr || column->number <= 0) return value;
    const bound::Source& source = source_of(*column);
    queries_.resize(queries_.size() - column->levels_up);
    if (const auto* subquery = std::get_if<bound::SubquerySource>(&source.what)) {
      return enter(*subquery->query, column->number - 1);
    }
    const auto* table = std::get_if<bound::CommonTableSource>(&source.what);
    if (table == nullptr || table->is_recursive) return value;
    queries_.resize(queries_.size() - table->levels_up);
    return enter(*queries_.back()->common_tables[table->index].query, column->number - 1);
  }
  // NOLINTEND(bugprone-return-const-ref-from-parameter)

  std::optional<Fields> outputs(const catalog::Routine& routine, const Expr& call) {
    Polymorphism polymorphism(binder_);
    if (call.args.size() == routine.input_types.size()) polymorphism.deduce(types_of(call.args), routine.input_types);
    Fields fields;
    for (const catalog::RoutineParameter& parameter : routine.parameters) {
      if (!parameter.is_output()) continue;
      ValueType type = binder_.value_type(polymorphism.resolve(parameter.type));
      const Oid collation = call.as<bound::Call>()->input_collation;
      if (is_polymorphic(parameter.type) && type.collation != oid::none && collation != oid::none) {
        type.collation = collation;
      }
      fields.push_back({parameter.name.empty() ? "column" + std::to_string(fields.size() + 1) : parameter.name, type});
    }
    return fields.size() > 1 ? std::optional(std::move(fields)) : std::nullopt;
  }

  Binder& binder_;
  /// The query of the expression in hand comes last.
  std::vector<const bound::Query*> queries_;
};

ExprPtr field_at(const ExprPtr& value, int number, ValueType type) {
  if (value->is<bound::Returned>() && value->args[0]->as<bound::Column>()->number == bound::column_number::whole_row)
    return make_expr(value->node, type, {field_at(value->args[0], number, type)}, value->location);
  const auto* column = value->as<bound::Column>();
  if (column != nullptr && column->number == bound::column_number::whole_row) {
    return make_expr(bound::Column{column->levels_up, column->source, number}, type, {}, value->location);
  }
  return make_expr(bound::FieldSelect{number}, type, {value});
}

SqlError missing_field(Binder& binder, const Expr& value, std::string_view name) {
  const Oid type = value.type.oid;
  if (type == oid::record) {
    return {SqlState::undefined_column, "could not identify column \"{}\" in record data type", name};
  }
  if (binder.base_type(type).kind == TypeKind::composite) {
    return {SqlState::undefined_column, "column \"{}\" not found in data type {}", name, binder.name_of(type)};
  }
  return {SqlState::wrong_object_type, "column notation .{} applied to type {}, which is not a composite type", name,
          binder.name_of(type)};
}

ExprPtr array_subscript(Scope& scope, const syntax::Expr& subscript) {
  const ExprPtr value = bind_value(scope, subscript);
  if (ExprPtr number = convert(scope.binder, value, int4_type, CastContext::assignment)) return number;
  throw SqlError(SqlState::datatype_mismatch, "array subscript must have type integer").at(start_of(subscript));
}

ExprPtr jsonb_subscript(Scope& scope, const Selector& subscript) {
  if (subscript.form == Selector::slice) {
    const syntax::Expr* limit = subscript.upper != nullptr ? subscript.upper : subscript.lower;
    throw SqlError(SqlState::datatype_mismatch, "jsonb subscript does not support slices")
        .at(limit != nullptr ? start_of(*limit) : -1);
  }
  Binder& binder = scope.binder;
  const ExprPtr value = resolve_unknown(binder, bind_value(scope, *subscript.upper));
  for (const Oid type : {oid::int4, oid::text}) {
    if (can_convert(binder, value->type.oid, type)) return convert_argument(binder, value, type);
  }
  throw SqlError(SqlState::datatype_mismatch, "subscript type {} is not supported", binder.name_of(value->type.oid))
      .hint("A jsonb subscript is an integer or text.")
      .at(start_of(*value));
}

constexpr ValueType map_text_type{oid::text, -1, oid::default_collation};

ExprPtr map_subscript(Scope& scope, const Type& map, syntax::List<Selector> subscripts) {
  if (subscripts.size() > 1 || subscripts[0].form == Selector::slice)
    throw SqlError(SqlState::feature_not_supported, "{} allows only one subscript", map.name);
  const syntax::Expr& written = *subscripts[0].upper;
  if (ExprPtr key = convert(scope.binder, bind_value(scope, written), map_text_type, CastContext::assignment))
    return key;
  throw SqlError(SqlState::datatype_mismatch, "{} subscript must have type text", map.name).at(start_of(written));
}

}  // namespace

std::optional<Fields> fields_of(Binder& binder, const Expr& value) {
  if (value.type.oid == oid::record) return RecordTracer(binder).fields(value);
  const Type& type = binder.base_type(value.type.oid);
  if (type.kind != TypeKind::composite) return std::nullopt;
  Fields fields;
  fields.reserve(type.fields.size());
  for (const Field& field : type.fields) {
    fields.push_back(
        {std::string(field.name), field.dropped ? ValueType{} : ValueType{field.type, field.typmod, field.collation}});
  }
  return fields;
}

std::vector<bound::Target> expand_fields(Binder& binder, const ExprPtr& value) {
  std::optional<Fields> fields = fields_of(binder, *value);
  if (!fields && value->type.oid == oid::record) {
    throw SqlError(SqlState::wrong_object_type, "record type has not been registered");
  }
  if (!fields) throw SqlError(SqlState::wrong_object_type, "type {} is not composite", binder.name_of(value->type.oid));
  std::vector<bound::Target> targets;
  int number = 0;
  for (bound::SourceColumn& field : *fields) {
    ++number;
    if (field.type.oid == oid::none) continue;
    ExprPtr expr = value->is<bound::RowConstructor>() ? value->args[number - 1] : field_at(value, number, field.type);
    targets.push_back({std::move(field.name), std::move(expr)});
  }
  return targets;
}

ExprPtr select_field(Binder& binder, const ExprPtr& value, std::string_view name) {
  const std::optional<Fields> fields = fields_of(binder, *value);
  for (int number = 1; fields && std::cmp_less_equal(number, fields->size()); ++number) {
    const bound::SourceColumn& field = (*fields)[number - 1];
    if (field.name == name && field.type.oid != oid::none) return field_at(value, number, field.type);
  }
  return nullptr;
}

ExprPtr select_field_or_call(Scope& scope, const ExprPtr& value, std::string_view name, int location) {
  if (ExprPtr field = select_field(scope.binder, value, name)) return field;
  return try_call_as_field(scope, name, value, location);
}

std::size_t count_subscripts(syntax::List<Selector> selectors) {
  const auto is_subscript = [](const Selector& each) { return each.form >= Selector::element; };
  return std::ranges::find_if_not(selectors, is_subscript) - selectors.begin();
}

ExprPtr bind_selectors(Scope& scope, ExprPtr value, syntax::List<Selector> selectors) {
  const int location = start_of(*value);
  if (selectors.size() > max_chain_length) throw too_deep();
  while (!selectors.empty()) {
    const std::size_t subscripts = count_subscripts(selectors);
    if (subscripts > 0) {
      value = bind_subscripts(scope, value, selectors.first(subscripts));
    } else if (selectors[0].form == Selector::star) {
      throw SqlError(SqlState::feature_not_supported, "row expansion via \"*\" is not supported here").at(location);
    } else if (ExprPtr field = select_field_or_call(scope, value, selectors[0].name, location)) {
      value = std::move(field);
    } else {
      throw missing_field(scope.binder, *value, selectors[0].name).at(location);
    }
    selectors = selectors.subspan(std::max<std::size_t>(subscripts, 1));
  }
  return value;
}

ExprPtr bind_subscripts(Scope& scope, const ExprPtr& container, syntax::List<Selector> subscripts) {
  Binder& binder = scope.binder;
  ExprList args{strip_domain(binder, container)};
  ValueType result = args[0]->type;
  const Type& type = binder.type(result.oid);
  bound::Subscript node;
  if (type.oid == oid::jsonb) {
    for (const Selector& subscript : subscripts) args.push_back(jsonb_subscript(scope, subscript));
    node.dimensions.resize(subscripts.size());
    return make_expr(std::move(node), result, std::move(args));
  }
  if (type.ops->map != nullptr) {
    args.push_back(map_subscript(scope, type, subscripts));
    node.dimensions.resize(1);
    return make_expr(std::move(node), map_text_type, std::move(args));
  }
  const Oid fixed_part = type.oid == oid::name ? oid::internal_char : geometry::part_type(type.oid);
  if (!type.is_array() && fixed_part == oid::none) {
    throw SqlError(SqlState::datatype_mismatch, "cannot subscript type {} because it does not support subscripting",
                   binder.name_of(type.oid))
        .at(start_of(*container));
  }
  if (subscripts.size() > max_subscripts) {
    throw SqlError(SqlState::program_limit_exceeded, "number of array dimensions ({}) exceeds the maximum allowed ({})",
                   subscripts.size(), max_subscripts);
  }
  node.is_slice = std::ranges::any_of(subscripts, [](const Selector& each) { return each.form == Selector::slice; });
  for (const Selector& subscript : subscripts) {
    const bool starts_at_one = node.is_slice && subscript.form == Selector::element;
    node.dimensions.push_back({starts_at_one || subscript.lower != nullptr, subscript.upper != nullptr});
    if (starts_at_one) args.push_back(integer_constant(1));
    if (subscript.lower != nullptr) args.push_back(array_subscript(scope, *subscript.lower));
    if (subscript.upper != nullptr) args.push_back(array_subscript(scope, *subscript.upper));
  }
  if (fixed_part != oid::none) {
    if (node.is_slice) throw SqlError(SqlState::feature_not_supported, "slices of fixed-length arrays not implemented");
    result = {fixed_part};
  } else {
    // A slice of an int2vector or an oidvector is an ordinary array.
    result.oid = node.is_slice ? binder.array_of(type.element) : type.element;
  }
  return make_expr(std::move(node), result, std::move(args));
}

}  // namespace pgwisp::binding
