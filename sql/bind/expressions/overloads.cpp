#include "sql/bind/expressions/overloads.h"

#include <algorithm>
#include <functional>
#include <numeric>

#include "catalog/transaction.h"
#include "sql/bind/expressions/coercion.h"
#include "sql/bind/expressions/polymorphism.h"
#include "types/postgres/missing.h"
#include "types/xml/forms.h"

namespace pgwisp::binding {
namespace {

using catalog::Operator;
using catalog::Routine;

Oid variadic_element(const Binder& binder, Oid array) {
  switch (array) {
    case oid::any: return oid::any;
    case oid::anyarray: return oid::anyelement;
    case oid::anycompatiblearray: return oid::anycompatible;
    default: return binder.type(array).element;
  }
}

bool fit_positions(const Binder& binder, Candidate& candidate, const CallShape& shape) {
  const Routine& routine = *candidate.routine;
  if (xml::is_form(routine.intrinsic())) return false;
  const int given = static_cast<int>(shape.argument_types.size());
  const int declared = static_cast<int>(routine.input_types.size());
  const bool spreads = routine.is_variadic && !shape.variadic_array && given >= declared;
  if (!spreads && (given > declared || given + routine.default_count < declared)) return false;
  candidate.types = routine.input_types;
  if (spreads) {
    candidate.variadic_count = given - declared + 1;
    candidate.types.back() = variadic_element(binder, candidate.types.back());
  }
  candidate.types.resize(given, spreads ? candidate.types.back() : oid::none);
  return true;
}

bool fit_names(Candidate& candidate, const CallShape& shape) {
  const Routine& routine = *candidate.routine;
  const int declared = static_cast<int>(routine.input_types.size());
  if (std::cmp_greater(shape.argument_types.size(), declared)) return false;
  if (routine.is_variadic && !shape.variadic_array && std::cmp_equal(shape.argument_types.size(), declared)) {
    return false;
  }
  std::vector<std::string_view> inputs;
  for (const catalog::RoutineParameter& parameter : routine.parameters) {
    if (parameter.is_input()) inputs.emplace_back(parameter.name);
  }
  std::vector<int>& positions = candidate.positions;
  const auto is_given = [&](int position) { return std::ranges::find(positions, position) != positions.end(); };
  positions.resize(shape.argument_types.size() - shape.argument_names.size());
  std::iota(positions.begin(), positions.end(), 0);
  for (const std::string_view name : shape.argument_names) {
    const int position = static_cast<int>(std::ranges::find(inputs, name) - inputs.begin());
    if (position == declared || is_given(position)) return false;
    positions.push_back(position);
  }
  for (int position = 0; position < declared - routine.default_count; ++position) {
    if (!is_given(position)) return false;
  }
  if (shape.variadic_array && positions.back() != static_cast<int>(positions.size()) - 1) return false;
  for (const int position : positions) candidate.types.push_back(routine.input_types[position]);
  return true;
}

bool accepts(const Binder& binder, std::span<const Oid> arguments, std::span<const Oid> parameters) {
  for (std::size_t index = 0; index < arguments.size(); ++index) {
    if (!can_convert(binder, arguments[index], parameters[index])) return false;
  }
  return std::ranges::none_of(parameters, is_polymorphic) || Polymorphism(binder).matches(arguments, parameters);
}

/// Keeps the candidates for which the most known arguments pass the test.
template <class Test>
void keep_most(std::vector<Candidate>& candidates, std::span<const Oid> arguments, Test test) {
  const auto score = [&](const Candidate& candidate) {
    int passed = 0;
    for (std::size_t index = 0; index < arguments.size(); ++index) {
      if (arguments[index] != oid::unknown && test(arguments[index], candidate.types[index])) ++passed;
    }
    return passed;
  };
  int best = 0;
  for (const Candidate& candidate : candidates) best = std::max(best, score(candidate));
  std::erase_if(candidates, [&](const Candidate& candidate) { return score(candidate) < best; });
}

/// Keeps the candidates that pass, unless none does.
template <class Test>
void prefer(std::vector<Candidate>& candidates, Test test) {
  if (std::ranges::any_of(candidates, test)) std::erase_if(candidates, std::not_fn(test));
}

/// A literal is taken for a string if any candidate wants one there, and else for what all of them want.
void prefer_literal_categories(const Binder& binder, std::vector<Candidate>& candidates,
                               std::span<const Oid> arguments) {
  struct Wish {
    std::size_t index;
    TypeCategory category;
    bool preferred;
  };
  std::vector<Wish> wishes;
  for (std::size_t index = 0; index < arguments.size(); ++index) {
    if (arguments[index] != oid::unknown) continue;
    const auto type_here = [&](const Candidate& candidate) -> const Type& {
      return binder.type(candidate.types[index]);
    };
    TypeCategory category = TypeCategory::string;
    const auto is_wanted = [&](const Candidate& candidate) { return type_here(candidate).category == category; };
    if (std::ranges::none_of(candidates, is_wanted)) {
      category = type_here(candidates[0]).category;
      if (!std::ranges::all_of(candidates, is_wanted)) return;
    }
    wishes.push_back({index, category, std::ranges::any_of(candidates, [&](const Candidate& candidate) {
                        return is_wanted(candidate) && type_here(candidate).preferred;
                      })});
  }
  prefer(candidates, [&](const Candidate& candidate) {
    return std::ranges::all_of(wishes, [&](const Wish& wish) {
      const Type& type = binder.type(candidate.types[wish.index]);
      return type.category == wish.category && (type.preferred || !wish.preferred);
    });
  });
}

/// If all the known arguments have one type, the literals are taken to have it too.
void prefer_known_type(const Binder& binder, std::vector<Candidate>& candidates, std::span<const Oid> arguments) {
  Oid known = oid::unknown;
  for (const Oid argument : arguments) {
    if (argument == oid::unknown) continue;
    if (known != oid::unknown && known != argument) return;
    known = argument;
  }
  const std::vector<Oid> assumed(arguments.size(), known);
  prefer(candidates, [&](const Candidate& candidate) { return accepts(binder, assumed, candidate.types); });
}

const Operator* exact_operator(const Binder& binder, std::span<const Operator* const> operators, Oid left, Oid right) {
  const auto taking = [&](Oid first, Oid second) -> const Operator* {
    for (const Operator* candidate : operators) {
      if (candidate->left == first && candidate->right == second) return candidate;
    }
    return nullptr;
  };
  if (left == oid::none || (left == oid::unknown) == (right == oid::unknown)) return taking(left, right);
  const Oid known = left == oid::unknown ? right : left;
  if (const Operator* found = taking(known, known)) return found;
  const Oid base = binder.base_type(known).oid;
  return base != known ? taking(base, base) : nullptr;
}

const Operator& defined(const Binder& binder, const Operator* found, const syntax::QualifiedName& symbol) {
  const Operator& chosen = *found;
  if (!chosen.is_shell()) return chosen;
  throw SqlError(SqlState::undefined_function, "operator is only a shell: {}{} {}",
                 chosen.left != oid::none ? binder.name_of(chosen.left) + " " : "", dotted(symbol),
                 binder.name_of(chosen.right))
      .at(symbol.location);
}

}  // namespace

std::vector<Candidate> function_candidates(const Binder& binder, const syntax::QualifiedName& name,
                                           const CallShape& shape) {
  return function_candidates(binder, binder.catalog.find_routines(catalog_name(name)), shape);
}

std::vector<Candidate> function_candidates(const Binder& binder, std::span<const Routine* const> routines,
                                           const CallShape& shape) {
  std::vector<Candidate> candidates;
  for (const Routine* routine : routines) {
    Candidate candidate{routine};
    if (!(shape.argument_names.empty() ? fit_positions(binder, candidate, shape) : fit_names(candidate, shape))) {
      continue;
    }
    const auto twin = std::ranges::find(candidates, candidate.types, &Candidate::types);
    if (twin == candidates.end()) {
      candidates.push_back(std::move(candidate));
    } else if (binder.catalog.schema_of(*twin->routine) == binder.catalog.schema_of(*routine)) {
      if ((twin->variadic_count > 0) == (candidate.variadic_count > 0)) {
        twin->is_ambiguous = true;
      } else if (twin->variadic_count > 0) {
        *twin = std::move(candidate);
      }
    }
  }
  return candidates;
}

void keep_best(const Binder& binder, std::vector<Candidate>& candidates, std::span<const Oid> arguments) {
  std::erase_if(candidates, [&](const Candidate& candidate) { return !accepts(binder, arguments, candidate.types); });
  if (candidates.size() <= 1) return;
  std::vector<Oid> bases(arguments.begin(), arguments.end());
  for (Oid& type : bases) type = binder.base_type(type).oid;

  keep_most(candidates, bases, std::equal_to<>());
  keep_most(candidates, bases, [&](Oid argument, Oid parameter) {
    const Type& wanted = binder.type(parameter);
    return argument == parameter || (wanted.preferred && wanted.category == binder.type(argument).category);
  });
  if (candidates.size() == 1 || std::ranges::find(bases, oid::unknown) == bases.end()) return;
  prefer_literal_categories(binder, candidates, bases);
  if (candidates.size() > 1) prefer_known_type(binder, candidates, bases);
}

const Operator& find_operator(const Binder& binder, const syntax::QualifiedName& symbol, Oid left, Oid right) {
  const std::array both{left, right};
  const std::span<const Oid> arguments = std::span(both).subspan(left == oid::none ? 1 : 0);
  const std::vector<const Operator*> operators = binder.catalog.find_operators(catalog_name(symbol));
  if (const Operator* exact = exact_operator(binder, operators, left, right)) return defined(binder, exact, symbol);

  std::vector<Candidate> candidates;
  for (const Operator* each : operators) {
    if ((each->left == oid::none) == (left == oid::none))
      candidates.push_back({.types = each->operand_types(), .as_operator = each});
  }
  keep_best(binder, candidates, arguments);
  if (candidates.size() == 1) return defined(binder, candidates[0].as_operator, symbol);

  if (!symbol.schema.empty()) binder.catalog.named_schema(catalog_name(symbol));
  const std::string call =
      (left != oid::none ? binder.name_of(left) + " " : "") + dotted(symbol) + " " + binder.name_of(right);
  if (!candidates.empty()) {
    throw SqlError(SqlState::ambiguous_function, "operator is not unique: {}", call)
        .hint("Could not choose a best candidate operator. You might need to add explicit type casts.")
        .at(symbol.location);
  }
  if (postgres::is_missing_operator(symbol.schema, symbol.name, left, right))
    throw not_supported("the operator " + call).at(symbol.location);
  const bool is_prefix = left == oid::none;
  throw SqlError(SqlState::undefined_function, "operator does not exist: {}", call)
      .hint("No operator matches the given name and argument {}. You might need to add {}.",
            is_prefix ? "type" : "types", is_prefix ? "an explicit type cast" : "explicit type casts")
      .at(symbol.location);
}

std::vector<Oid> types_of(std::span<const ExprPtr> values) {
  std::vector<Oid> types;
  types.reserve(values.size());
  for (const ExprPtr& value : values) types.push_back(value->type.oid);
  return types;
}

}  // namespace pgwisp::binding
