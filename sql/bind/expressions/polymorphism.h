#pragma once

#include "sql/bind/scope.h"

namespace pgwisp::binding {

bool is_polymorphic(Oid type);
/// Whether it is a polymorphic type that takes a domain or a literal as it is.
bool accepts_any_element(Oid type);

/// What the arguments of one call say of its polymorphic types, both the `anyelement` and the `anycompatible` ones.
class Polymorphism {
 public:
  explicit Polymorphism(const Binder& binder) : binder_(binder) {}

  /// Takes in the arguments, once. False if they contradict the parameters or each other.
  bool matches(std::span<const Oid> arguments, std::span<const Oid> parameters);
  /// The same, but raises 42804.
  void deduce(std::span<const Oid> arguments, std::span<const Oid> parameters);
  /// The actual type for a declared one; raises 42804 if the arguments leave it open.
  Oid resolve(Oid declared) const;

 private:
  bool add(Oid argument, Oid parameter);
  bool settle_element();
  bool settle_compatible();

  const Binder& binder_;
  Oid element_ = oid::none;
  Oid array_ = oid::none;
  Oid range_ = oid::none;
  bool needs_scalar_ = false;
  bool needs_enum_ = false;
  int element_uses_ = 0;

  std::vector<Oid> compatible_inputs_;
  Oid compatible_ = oid::text;
  Oid compatible_range_ = oid::none;
  bool needs_compatible_scalar_ = false;
};

}  // namespace pgwisp::binding
