#pragma once

#include "sql/bind/scope.h"

/// Conversions between types, as the manual's "Type Conversion" chapter describes.
namespace pgwisp::binding {

enum class CastMethod : std::uint8_t { none, relabel, function, array_elements, through_text, stored_bytes };

struct CastPath {
  CastMethod method = CastMethod::none;
  Oid function = oid::none;
};

/// Sees through domains, and knows nothing of literals, records or polymorphic types.
CastPath find_cast_path(const Binder& binder, Oid source, Oid target, CastContext context);
/// A polymorphic target accepts anything here.
bool can_convert(const Binder& binder, Oid source, Oid target, CastContext context = CastContext::implicit);

/// The value with the target's type and modifier; null if no cast is allowed. `location` is a written cast's.
ExprPtr convert(Binder& binder, const ExprPtr& value, ValueType target, CastContext context, int location = -1);
/// An implicit conversion that is known to be possible, and that leaves the modifier alone if the type is right.
ExprPtr convert_argument(Binder& binder, const ExprPtr& value, Oid target);
/// For a construct that needs one type, such as WHERE or LIMIT; raises 42804 if an assignment could not give it.
ExprPtr convert_for(Binder& binder, const ExprPtr& value, Oid target, std::string_view construct);
/// Makes a literal or a parameter that has no type yet text.
ExprPtr resolve_unknown(Binder& binder, const ExprPtr& value);
/// A domain's value as one of its base type.
ExprPtr strip_domain(Binder& binder, const ExprPtr& value);

/// The type that UNION, CASE and their like choose. If there is none it raises 42804, naming the construct,
/// or gives none if the construct's name is empty.
Oid common_type(const Binder& binder, std::span<const ExprPtr> values, std::string_view construct);
Oid common_type(const Binder& binder, std::span<const Oid> types);
ExprPtr convert_to_common(Binder& binder, const ExprPtr& value, Oid type, std::string_view construct);
/// Converts the values to their common type, and gives that with the modifier and collation that they share.
ValueType unify(Binder& binder, std::span<ExprPtr> values, std::string_view construct);

/// A constant that the type's input function has read.
ExprPtr read_constant(Binder& binder, std::string_view text, ValueType type, int location = -1);
ExprPtr null_of(ValueType type);
ExprPtr integer_constant(std::int64_t value, ValueType type = int4_type);

}  // namespace pgwisp::binding
