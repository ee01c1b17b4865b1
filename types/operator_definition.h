#pragma once

#include "types/builtin.h"

/// What an operator and a cast are, whoever made them.
namespace pgwisp {

struct OperatorDefinition {
  /// None for a prefix operator.
  Oid left = oid::none;
  Oid right = oid::none;
  Oid function = oid::none;
  /// The operators that give the same with the operands swapped, and the opposite; none if there are none.
  Oid commutator = oid::none;
  Oid negator = oid::none;
  /// It is an equality that a join could sort by, or hash on.
  bool merges = false;
  bool hashes = false;
};

struct CastDefinition {
  Oid source = oid::none;
  Oid target = oid::none;
  CastContext context = CastContext::explicit_only;
  /// None if the value needs only a new label.
  Oid function = oid::none;
  /// As `pg_cast.castmethod`. PostgreSQL stores some types alike that need a function here.
  enum class Method : char { function = 'f', binary = 'b', through_text = 'i' };
  Method method = Method::function;
};

}  // namespace pgwisp
