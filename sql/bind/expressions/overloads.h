#pragma once

#include "catalog/objects/operator.h"
#include "catalog/objects/routine.h"
#include "sql/bind/scope.h"

/// Chooses among functions and operators of one name.
namespace pgwisp::binding {

/// A routine or an operator as one call would use it.
struct Candidate {
  const catalog::Routine* routine = nullptr;
  /// The parameter type that each argument meets.
  std::vector<Oid> types;
  /// With named arguments, the input that each argument is for.
  std::vector<int> positions;
  /// How many arguments the VARIADIC parameter takes one by one.
  int variadic_count = 0;
  /// Another routine of its schema fits the call in just the same way.
  bool is_ambiguous = false;
  /// Set instead of `routine`.
  const catalog::Operator* as_operator = nullptr;
};

struct CallShape {
  std::span<const Oid> argument_types;
  /// Those of the last arguments.
  std::span<const std::string_view> argument_names;
  /// VARIADIC was written before the last argument.
  bool variadic_array = false;
};

/// The functions that take this many arguments under these names, less those that the search path hides.
std::vector<Candidate> function_candidates(const Binder& binder, const syntax::QualifiedName& name,
                                           const CallShape& shape);

/// The same among these routines, which are in the order of the path.
std::vector<Candidate> function_candidates(const Binder& binder, std::span<const catalog::Routine* const> routines,
                                           const CallShape& shape);

/// Leaves the candidates that fit the arguments best: none if none fits, and several if the call is ambiguous.
void keep_best(const Binder& binder, std::vector<Candidate>& candidates, std::span<const Oid> arguments);

/// Raises 42883 or 42725 unless one operator is the best. `left` is none for a prefix operator.
const catalog::Operator& find_operator(const Binder& binder, const syntax::QualifiedName& symbol, Oid left, Oid right);

std::vector<Oid> types_of(std::span<const ExprPtr> values);

}  // namespace pgwisp::binding
