#pragma once

#include "catalog/bound/query.h"
#include "catalog/objects/object.h"
#include "types/builtin.h"

namespace pgwisp::catalog {

/// As `pg_proc.prokind`.
enum class RoutineKind : char { function = 'f', procedure = 'p', aggregate = 'a', window = 'w' };
/// As `pg_proc.proargmodes`.
enum class ParameterMode : char { in = 'i', out = 'o', in_out = 'b', variadic = 'v', table = 't' };
/// The values are the OIDs in `pg_language`.
enum class Language : Oid { internal = 12, c = 13, sql = 14, plpgsql = 13563 };

inline constexpr std::pair<Language, std::string_view> language_names[] = {
    {Language::internal, "internal"}, {Language::c, "c"}, {Language::sql, "sql"}, {Language::plpgsql, "plpgsql"}};

/// Empty if there is no such language.
constexpr std::string_view language_name(Language language) {
  for (const auto& [known, name] : language_names) {
    if (known == language) return name;
  }
  return {};
}

struct RoutineParameter {
  /// May be empty.
  std::string name;
  Oid type = oid::none;
  ParameterMode mode = ParameterMode::in;
  /// A user's default is an expression; a built-in's is the input text of a value of `type`.
  bound::ExprPtr default_value;
  std::optional<std::string> default_text;

  bool is_input() const { return mode != ParameterMode::out && mode != ParameterMode::table; }
  bool is_output() const { return mode != ParameterMode::in && mode != ParameterMode::variadic; }
  bool has_default() const { return default_value != nullptr || default_text.has_value(); }
};

struct AggregateDefinition;

/// A function, aggregate or procedure, built in or made by a user.
struct Routine : ObjectOf<ObjectKind::routine> {
  RoutineKind kind = RoutineKind::function;
  /// Inputs and outputs, as they were declared.
  std::vector<RoutineParameter> parameters;
  /// The types of the inputs alone, which tell overloads apart.
  std::vector<Oid> input_types;
  /// How many of the last inputs have a default.
  int default_count = 0;
  /// The last input is VARIADIC.
  bool is_variadic = false;
  /// `record` when there are two or more outputs.
  Oid result = oid::none;
  bool returns_set = false;
  Volatility volatility = Volatility::is_volatile;
  bool strict = false;
  /// An aggregate that takes WITHIN GROUP, and how many of its inputs come before that.
  bool is_ordered_set = false;
  int direct_arity = 0;
  /// Its last direct inputs make a row like those that it aggregates.
  bool is_hypothetical = false;
  /// Of a user's aggregate.
  std::shared_ptr<const AggregateDefinition> aggregate;

  /// Null for a user's routine.
  const Builtin* builtin = nullptr;
  /// What does the work of a user's function in the language internal or c, or of an aggregate with an internal state.
  const Builtin* wrapped = nullptr;
  /// That of `wrapped`, if the declared types are ordered as its own are.
  Comparison wrapped_comparison = Comparison::none;
  /// In the language c.
  std::string library;

  Language language = Language::internal;
  /// The body that was given as a string.
  std::string source;
  /// The body that was given as BEGIN ATOMIC, or as RETURN, which is then its one SELECT. It reads input n
  /// as `bound::Parameter` n.
  enum class BodyForm : std::uint8_t { string, atomic, return_expression };
  BodyForm body_form = BodyForm::string;
  std::vector<bound::QueryPtr> body;
  bool security_definer = false;
  bool leakproof = false;
  /// As `pg_proc.proparallel`.
  char parallel = 'u';
  float cost = 100;
  float rows = 0;
  std::vector<Option> settings;

  Intrinsic intrinsic() const { return builtin != nullptr ? builtin->intrinsic : Intrinsic::none; }
  Comparison comparison() const { return builtin != nullptr ? builtin->comparison : wrapped_comparison; }
  Comparison other_comparison() const { return builtin != nullptr ? builtin->other_comparison : Comparison::none; }
};

}  // namespace pgwisp::catalog
