#include "sql/bind/expressions/coercion.h"

#include <algorithm>

#include "base/arena.h"
#include "catalog/objects/inheritance.h"
#include "catalog/representations.h"
#include "catalog/transaction.h"
#include "sql/bind/expressions/collation.h"
#include "sql/bind/expressions/fields.h"
#include "sql/bind/expressions/polymorphism.h"
#include "sql/context/statement_context.h"
#include "types/value_io.h"

namespace pgwisp::binding {
namespace {

using bound::Cast;
using bound::Spelling;

bool allows(CastContext context, CastContext needed) {
  return needed == CastContext::implicit || context == needed || context == CastContext::explicit_only;
}

bool is_composite(const Binder& binder, Oid type) { return binder.base_type(type).kind == TypeKind::composite; }

/// Whether a value can stand for a `record` or a `record[]` as it is.
bool fits_record(const Binder& binder, Oid source, Oid target) {
  if (target == oid::record) return is_composite(binder, source);
  return target == oid::record_array && binder.type(source).is_array() &&
         is_composite(binder, binder.type(source).element);
}

bool is_row_of_typed_table(const Binder& binder, Oid source, Oid target) {
  const auto* row = target >= oid::first_user_object ? binder.catalog.find<catalog::UserType>(source) : nullptr;
  return row != nullptr && row->relation && binder.catalog.relation(row->relation->oid).of_type == target;
}

bool is_row_of_descendant(const Binder& binder, Oid source, Oid target) {
  if (source < oid::first_user_object || target < oid::first_user_object) return false;
  const auto* child = binder.catalog.find<catalog::UserType>(binder.base_type(source).oid);
  const auto* parent = binder.catalog.find<catalog::UserType>(target);
  return child != nullptr && parent != nullptr && child->relation && parent->relation &&
         inherits_from(binder.catalog, binder.catalog.relation(child->relation->oid), parent->relation->oid);
}

/// The steps of one conversion. Only the last is spelled as the cast was.
class Conversion {
 public:
  Conversion(Binder& binder, CastContext context, int location)
      : binder_(binder), context_(context), location_(location) {}

  ExprPtr to_type_and_modifier(const ExprPtr& value, ValueType target) {
    if (value->is<bound::Collate>()) {
      return keep_collation(*value, to_type_and_modifier(value->args[0], target));
    }
    ExprPtr converted = to_type(value, target);
    if (converted->type.oid != target.oid) return converted;
    return with_modifier(converted, target.typmod, converted != value);
  }

  ExprPtr to_type(const ExprPtr& value, ValueType target) {
    check_stack_depth();
    const Oid source = value->type.oid;
    if (source == target.oid || target.oid == oid::any) return value;
    if (is_polymorphic(target.oid)) {
      if (accepts_any_element(target.oid)) return value;
      if (source != oid::unknown) return strip_domain(binder_, value);
    }
    if (value->is<bound::Collate>()) return keep_collation(*value, to_type(value->args[0], target));
    const ValueType base = binder_.base_of(target);
    if (source == oid::unknown && value->is<bound::Constant>()) return to_domain(literal(*value, base), base, target);
    if (source == oid::unknown && value->is<bound::Parameter>()) {
      if (ExprPtr typed = binder_.infer_parameter(*value, target.oid)) return typed;
    }
    const CastPath path = find_cast_path(binder_, source, target.oid, context_);
    if (path.method == CastMethod::relabel && base.oid != target.oid) return to_domain(value, base, target);
    if (path.method != CastMethod::none) return to_domain(follow(path, value, base), base, target);
    if (source == oid::record && is_composite(binder_, target.oid)) {
      return to_domain(to_composite(value, binder_.type(base.oid)), base, target);
    }
    if (fits_record(binder_, source, target.oid)) return value;
    if (is_row_of_descendant(binder_, source, target.oid))
      return step(Cast{Cast::parent_row, spelling()}, {target.oid}, {strip_domain(binder_, value)});
    if (is_row_of_typed_table(binder_, source, target.oid)) {
      // The two may have dropped different columns, so the row is made anew.
      const ExprPtr is_null = make_expr(bound::Test{}, boolean_type, {value});
      const ExprPtr row = to_composite(value, binder_.type(target.oid));
      return make_expr(bound::Case{}, row->type, {is_null, null_of(row->type), row}, value->location);
    }
    if (source == oid::unknown && binder_.type(base.oid).category == TypeCategory::string) {
      return to_domain(follow({CastMethod::through_text}, value, base), base, target);
    }
    throw SqlError(SqlState::internal_error, "failed to find conversion function from {} to {}",
                   binder_.name_of(source), binder_.name_of(target.oid));
  }

 private:
  Spelling spelling() const {
    return context_ == CastContext::explicit_only ? Spelling::explicit_cast : Spelling::implicit_cast;
  }

  ExprPtr step(bound::Node node, ValueType type, ExprList args) {
    return make_expr(std::move(node), derived_type(binder_, type.oid, type.typmod, {args.data(), 1}), ExprList(args),
                     location_);
  }

  /// A step of this conversion that another follows.
  ExprPtr hidden(const ExprPtr& step) const {
    if (context_ != CastContext::explicit_only || step->location != location_) return step;
    bound::Node node = step->node;
    if (auto* call = std::get_if<bound::Call>(&node)) call->spelling = Spelling::implicit_cast;
    if (auto* cast = std::get_if<Cast>(&node)) cast->spelling = Spelling::implicit_cast;
    return make_expr(std::move(node), step->type, step->args, step->location);
  }

  ExprPtr keep_collation(const Expr& collate, const ExprPtr& value) {
    if (binder_.type(value->type.oid).collation == oid::none && value->type.oid != oid::unknown) return value;
    return make_expr(collate.node, {value->type.oid, value->type.typmod, collate.type.collation}, {value},
                     collate.location);
  }

  /// A cast applies the modifier afterwards, as its rules differ from input's. Only an interval's text needs it.
  ExprPtr literal(const Expr& literal, ValueType base) {
    const ValueType type = binder_.value_type(base.oid, base.oid == oid::interval ? base.typmod : -1);
    const Datum text = literal.as<bound::Constant>()->value.get();
    if (text.is_null()) return bound::make_constant(text, type, literal.location);
    return read_constant(binder_, text.bytes(), type, literal.location);
  }

  ExprPtr call_cast(Oid function, const ExprPtr& value, ValueType target) {
    const std::size_t arity = binder_.catalog.routine(function).input_types.size();
    ExprList args{value};
    if (arity > 1) args.push_back(integer_constant(target.typmod));
    if (arity > 2) args.push_back(integer_constant(context_ == CastContext::explicit_only ? 1 : 0, boolean_type));
    return step(bound::Call{.function = function, .input_collation = value->type.collation, .spelling = spelling()},
                {target.oid, arity > 1 ? target.typmod : -1}, std::move(args));
  }

  ExprPtr convert_elements(const ExprPtr& array, ValueType target) {
    const ValueType source = binder_.base_of(array->type);
    const ExprPtr element =
        make_expr(bound::Subject{}, {binder_.type(source.oid).element, source.typmod, source.collation});
    const ExprPtr converted = to_type_and_modifier(element, {binder_.type(target.oid).element, target.typmod});
    return step(Cast{Cast::array_elements, spelling()}, target, {array, converted});
  }

  ExprPtr follow(CastPath path, const ExprPtr& value, ValueType target) {
    switch (path.method) {
      case CastMethod::function: return call_cast(path.function, value, target);
      case CastMethod::array_elements: return convert_elements(value, target);
      case CastMethod::through_text: return step(Cast{Cast::through_text, spelling()}, {target.oid}, {value});
      case CastMethod::stored_bytes: return step(Cast{Cast::stored_bytes, spelling()}, {target.oid}, {value});
      default: return step(Cast{Cast::relabel, spelling()}, {target.oid}, {value});
    }
  }

  ExprPtr with_modifier(const ExprPtr& value, std::int32_t typmod, bool follows_a_step) {
    if (value->type.typmod == typmod) return value;
    const ValueType target{value->type.oid, typmod, value->type.collation};
    const Type& type = binder_.type(target.oid);
    const Oid scalar = type.is_array() ? type.element : type.oid;
    const catalog::Cast* sizing = typmod >= 0 ? binder_.catalog.find_cast(scalar, scalar) : nullptr;
    if (sizing == nullptr && value->is<bound::Constant>()) return make_expr(value->node, target, {}, value->location);
    const ExprPtr input = follows_a_step ? hidden(value) : value;
    if (sizing == nullptr) return step(Cast{Cast::relabel, spelling()}, target, {input});
    return type.is_array() ? convert_elements(input, target) : call_cast(sizing->function, input, target);
  }

  ExprPtr to_domain(const ExprPtr& value, ValueType base, ValueType target) {
    if (base.oid == target.oid) return value;
    ExprPtr input = value->type.oid == base.oid ? value : follow({CastMethod::relabel}, value, base);
    if (base.typmod >= 0) input = with_modifier(hidden(input), base.typmod, false);
    ValueType type = binder_.value_type(target.oid);
    if (type.collation == oid::default_collation) type = derived_type(binder_, target.oid, -1, {&input, 1});
    return make_expr(Cast{Cast::domain, spelling()}, type, {hidden(input)}, location_);
  }

  ExprPtr to_composite(const ExprPtr& record, const Type& composite) {
    const auto refusal = [&] {
      return SqlError(SqlState::cannot_coerce, "cannot cast type record to {}", binder_.name_of(composite.oid))
          .at(location_ >= 0 ? location_ : start_of(*record));
    };
    const auto* column = record->as<bound::Column>();
    const bool is_whole_row = column != nullptr && column->number == bound::column_number::whole_row;
    if (record->type.oid == oid::record && !is_whole_row && !record->is<bound::RowConstructor>()) throw refusal();
    const std::vector<bound::Target> values = expand_fields(binder_, record);

    bound::RowConstructor row;
    ExprList fields;
    auto next = values.begin();
    for (const Field& field : composite.fields) {
      row.names.emplace_back(field.name);
      if (field.dropped) {
        fields.push_back(null_of(int4_type));
        continue;
      }
      if (next == values.end()) throw refusal().detail("Input has too few columns.");
      const ExprPtr& value = (next++)->expr;
      fields.push_back(convert(binder_, value, {field.type, field.typmod}, context_));
      if (fields.back() == nullptr) {
        throw refusal().detail("Cannot cast type {} to {} in column {}.", binder_.name_of(value->type.oid),
                               binder_.name_of(field.type), next - values.begin());
      }
    }
    if (next != values.end()) throw refusal().detail("Input has too many columns.");
    return make_expr(std::move(row), {composite.oid}, std::move(fields), record->location);
  }

  Binder& binder_;
  CastContext context_;
  int location_;
};

/// Chooses a common type from one input after another.
class TypeChooser {
 public:
  explicit TypeChooser(const Binder& binder) : binder_(binder) {}

  /// False if the type is of another category than those before it.
  bool add(Oid type) {
    if (first_ == oid::none) first_ = type;
    if (chosen_ != nullptr && type == chosen_->oid && type == first_) return true;
    all_alike_ &= type == first_;
    if (type == oid::unknown) return true;
    const Type& next = binder_.base_type(type);
    if (chosen_ != nullptr && next.category != chosen_->category) return false;
    if (chosen_ == nullptr || (!chosen_->preferred && can_convert(binder_, chosen_->oid, next.oid) &&
                               !can_convert(binder_, next.oid, chosen_->oid))) {
      chosen_ = &next;
    }
    return true;
  }

  Oid base() const { return chosen_ != nullptr ? chosen_->oid : oid::text; }
  Oid result() const { return all_alike_ && chosen_ != nullptr ? first_ : base(); }

 private:
  const Binder& binder_;
  Oid first_ = oid::none;
  bool all_alike_ = true;
  const Type* chosen_ = nullptr;
};

}  // namespace

CastPath find_cast_path(const Binder& binder, Oid source, Oid target, CastContext context) {
  const Type& from = binder.base_type(source);
  const Type& to = binder.base_type(target);
  if (from.oid == to.oid) return {CastMethod::relabel};
  if (const catalog::Cast* cast = binder.catalog.find_cast(from.oid, to.oid)) {
    if (!allows(context, cast->context)) return {};
    if (cast->function != oid::none) return {CastMethod::function, cast->function};
    if (cast->method == CastDefinition::Method::through_text) return {CastMethod::through_text};
    return {cast->is_system() || is_held_alike(binder.catalog, from.oid, to.oid) ? CastMethod::relabel
                                                                                 : CastMethod::stored_bytes};
  }
  if (from.is_array() && to.is_array() && to.oid != oid::oidvector && to.oid != oid::int2vector &&
      find_cast_path(binder, from.element, to.element, context).method != CastMethod::none) {
    return {CastMethod::array_elements};
  }
  if ((to.category == TypeCategory::string && allows(context, CastContext::assignment)) ||
      (from.category == TypeCategory::string && context == CastContext::explicit_only)) {
    return {CastMethod::through_text};
  }
  return {};
}

bool can_convert(const Binder& binder, Oid source, Oid target, CastContext context) {
  if (target == oid::internal) return source == target;
  return source == target || source == oid::unknown || target == oid::any || is_polymorphic(target) ||
         find_cast_path(binder, source, target, context).method != CastMethod::none ||
         (source == oid::record && is_composite(binder, target)) || fits_record(binder, source, target) ||
         is_row_of_typed_table(binder, source, target) || is_row_of_descendant(binder, source, target);
}

ExprPtr convert(Binder& binder, const ExprPtr& value, ValueType target, CastContext context, int location) {
  if (!can_convert(binder, value->type.oid, target.oid, context)) return nullptr;
  if (is_polymorphic(target.oid) && !Polymorphism(binder).matches({&value->type.oid, 1}, {&target.oid, 1})) {
    return nullptr;
  }
  return Conversion(binder, context, location).to_type_and_modifier(value, target);
}

ExprPtr convert_argument(Binder& binder, const ExprPtr& value, Oid target) {
  return Conversion(binder, CastContext::implicit, -1).to_type(value, {target});
}

ExprPtr convert_for(Binder& binder, const ExprPtr& value, Oid target, std::string_view construct) {
  if (value->type.oid == target) return value;
  if (ExprPtr converted = convert(binder, value, {target}, CastContext::assignment)) return converted;
  throw SqlError(SqlState::datatype_mismatch, "argument of {} must be type {}, not type {}", construct,
                 binder.name_of(target), binder.name_of(value->type.oid))
      .at(start_of(*value));
}

ExprPtr resolve_unknown(Binder& binder, const ExprPtr& value) {
  return value->type.oid == oid::unknown ? convert_argument(binder, value, oid::text) : value;
}

ExprPtr strip_domain(Binder& binder, const ExprPtr& value) {
  const ValueType base = binder.base_of(value->type);
  return base.oid == value->type.oid ? value : make_expr(Cast{}, base, {value});
}

Oid common_type(const Binder& binder, std::span<const ExprPtr> values, std::string_view construct) {
  TypeChooser chooser(binder);
  for (const ExprPtr& value : values) {
    if (chooser.add(value->type.oid)) continue;
    if (construct.empty()) return oid::none;
    throw SqlError(SqlState::datatype_mismatch, "{} types {} and {} cannot be matched", construct,
                   binder.name_of(chooser.base()), binder.name_of(binder.base_type(value->type.oid).oid))
        .at(start_of(*value));
  }
  return chooser.result();
}

Oid common_type(const Binder& binder, std::span<const Oid> types) {
  TypeChooser chooser(binder);
  return std::ranges::all_of(types, [&](Oid type) { return chooser.add(type); }) ? chooser.result() : oid::none;
}

ExprPtr convert_to_common(Binder& binder, const ExprPtr& value, Oid type, std::string_view construct) {
  if (can_convert(binder, value->type.oid, type)) return convert_argument(binder, value, type);
  throw SqlError(SqlState::cannot_coerce, "{} could not convert type {} to {}", construct,
                 binder.name_of(value->type.oid), binder.name_of(type))
      .at(start_of(*value));
}

ValueType unify(Binder& binder, std::span<ExprPtr> values, std::string_view construct) {
  const Oid type = common_type(binder, values, construct);
  for (ExprPtr& value : values) {
    check_interrupts();
    value = convert_to_common(binder, value, type, construct);
  }
  const std::int32_t typmod = values[0]->type.typmod;
  const bool is_shared =
      std::ranges::all_of(values, [&](const ExprPtr& value) { return value->type.typmod == typmod; });
  return derived_type(binder, type, is_shared ? typmod : -1, values);
}

ExprPtr read_constant(Binder& binder, std::string_view text, ValueType type, int location) {
  try {
    Arena arena;
    const ValueIo io(binder.context, arena, type.oid, type.typmod);
    const Datum value = io.input(text);
    return bound::make_constant(value, type, location);
  } catch (SqlError& error) {
    error.fields().location = location;
    throw;
  }
}

ExprPtr null_of(ValueType type) { return bound::make_constant(Datum::null(), type); }

ExprPtr integer_constant(std::int64_t value, ValueType type) {
  return bound::make_constant(Datum::of_integer(value), type);
}

}  // namespace pgwisp::binding
