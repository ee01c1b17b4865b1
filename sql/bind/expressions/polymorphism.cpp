#include "sql/bind/expressions/polymorphism.h"

#include <algorithm>

#include "sql/bind/expressions/coercion.h"

namespace pgwisp::binding {
namespace {

bool is_element_family(Oid type) {
  return type == oid::anyelement || type == oid::anyarray || type == oid::anynonarray || type == oid::anyenum ||
         type == oid::anyrange || type == oid::anymultirange;
}

/// Records a type, or checks it against the one that was recorded.
bool agree(Oid& known, Oid type) {
  if (known == oid::none) known = type;
  return known == type;
}

SqlError undetermined(std::string_view which) {
  return {SqlState::datatype_mismatch, "could not determine polymorphic type {}because input has type unknown", which};
}

}  // namespace

bool is_polymorphic(Oid type) {
  return is_element_family(type) || type == oid::anycompatiblemultirange ||
         (type >= oid::anycompatible && type <= oid::anycompatiblerange);
}

bool accepts_any_element(Oid type) {
  return type == oid::anyelement || type == oid::anynonarray || type == oid::anycompatible ||
         type == oid::anycompatiblenonarray;
}

bool Polymorphism::add(Oid argument, Oid parameter) {
  needs_scalar_ |= parameter == oid::anynonarray;
  needs_enum_ |= parameter == oid::anyenum;
  needs_compatible_scalar_ |= parameter == oid::anycompatiblenonarray;
  if (is_element_family(parameter)) ++element_uses_;
  if (argument == oid::unknown) return true;
  const Type& base = binder_.base_type(argument);
  switch (parameter) {
    case oid::anyelement:
    case oid::anynonarray:
    case oid::anyenum: return agree(element_, argument);
    case oid::anyarray: return agree(array_, base.oid);
    case oid::anyrange: return base.kind == TypeKind::range && agree(range_, base.oid);
    case oid::anymultirange: return base.kind == TypeKind::multirange && agree(range_, base.element);
    case oid::anycompatible:
    case oid::anycompatiblenonarray: compatible_inputs_.push_back(argument); return true;
    case oid::anycompatiblearray: compatible_inputs_.push_back(base.element); return base.is_array();
    case oid::anycompatiblerange:
      compatible_inputs_.push_back(base.element);
      return base.kind == TypeKind::range && agree(compatible_range_, base.oid);
    case oid::anycompatiblemultirange:
      return base.kind == TypeKind::multirange && add(base.element, oid::anycompatiblerange);
    default: return false;
  }
}

bool Polymorphism::settle_element() {
  // A column of type anyarray says nothing of its elements.
  if (array_ != oid::none && array_ != oid::anyarray) {
    const Type& array = binder_.type(array_);
    if (!array.is_array() || !agree(element_, array.element)) return false;
  }
  if (range_ != oid::none && !agree(element_, binder_.type(range_).element)) return false;
  if (element_ == oid::none) return !needs_enum_;
  if (needs_scalar_ && binder_.base_type(element_).is_array()) return false;
  return !needs_enum_ || binder_.type(element_).kind == TypeKind::enumeration;
}

bool Polymorphism::settle_compatible() {
  if (compatible_inputs_.empty()) return true;
  compatible_ = common_type(binder_, compatible_inputs_);
  if (compatible_ == oid::none) return false;
  if (needs_compatible_scalar_ && binder_.base_type(compatible_).is_array()) return false;
  if (compatible_range_ != oid::none && binder_.type(compatible_range_).element != compatible_) return false;
  return std::ranges::all_of(compatible_inputs_, [&](Oid input) { return can_convert(binder_, input, compatible_); });
}

bool Polymorphism::matches(std::span<const Oid> arguments, std::span<const Oid> parameters) {
  for (std::size_t index = 0; index < arguments.size(); ++index) {
    if (is_polymorphic(parameters[index]) && !add(arguments[index], parameters[index])) return false;
  }
  return settle_element() && settle_compatible();
}

void Polymorphism::deduce(std::span<const Oid> arguments, std::span<const Oid> parameters) {
  if (!matches(arguments, parameters)) {
    throw SqlError(SqlState::datatype_mismatch, "arguments of polymorphic parameters are not all alike");
  }
  if (array_ == oid::anyarray && element_uses_ > 1) {
    throw SqlError(SqlState::datatype_mismatch, "cannot determine element type of \"anyarray\" argument");
  }
}

Oid Polymorphism::resolve(Oid declared) const {
  if (declared == oid::anyarray && array_ != oid::none) return array_;
  if (is_element_family(declared) && element_ == oid::none) {
    if (array_ == oid::none) throw undetermined("");
    throw SqlError(SqlState::datatype_mismatch, "cannot determine element type of \"anyarray\" argument");
  }
  switch (declared) {
    case oid::anyelement:
    case oid::anynonarray:
    case oid::anyenum: return element_;
    case oid::anyarray: return binder_.array_of(element_);
    case oid::anyrange: return range_ != oid::none ? range_ : throw undetermined("anyrange ");
    case oid::anycompatible:
    case oid::anycompatiblenonarray: return compatible_;
    case oid::anycompatiblearray: return binder_.array_of(compatible_);
    case oid::anycompatiblerange:
      return compatible_range_ != oid::none ? compatible_range_ : throw undetermined("anycompatiblerange ");
    case oid::anymultirange:
      return range_ != oid::none ? binder_.type(range_).multirange : throw undetermined("anymultirange ");
    case oid::anycompatiblemultirange:
      if (compatible_range_ == oid::none) throw undetermined("anycompatiblemultirange ");
      return binder_.type(compatible_range_).multirange;
    default: return declared;
  }
}

}  // namespace pgwisp::binding
