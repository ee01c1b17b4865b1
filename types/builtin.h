#pragma once

#include <span>
#include <string_view>

#include "base/pg_version.h"
#include "types/type.h"

namespace pgwisp {

class CallFrame;
struct SearchSupport;
struct WindowOps;

/// As `pg_proc.provolatile`.
enum class Volatility : char { immutable = 'i', stable = 's', is_volatile = 'v' };
/// As `pg_cast.castcontext`.
enum class CastContext : char { none = 0, implicit = 'i', assignment = 'a', explicit_only = 'e' };
/// The first five have the numbers of the B-tree strategies.
enum class Comparison : std::uint8_t { none, less, less_equal, equal, greater_equal, greater, not_equal };

/// What a function is known to compute, where the engine has a way of its own to do that.
enum class Intrinsic : std::uint8_t {
  none,
  /// Of two integers.
  add,
  subtract,
  multiply,
  divide,
  modulo,
  /// Aggregates: the first and last value in the type's B-tree order.
  minimum,
  maximum,
  count,
  /// Aggregates of integers or numerics, which round nothing as they add.
  exact_sum,
  exact_average,
  type_of,
  collation_of,
  array_append,
  unnest,
  suppress_redundant_updates,
  /// Of a string and a pattern, with regard to case.
  like,
  regex_match,
  starts_with,
  /// The forms of SQL/XML, which only their own syntax can call; see `types/xml/forms.h`.
  xml_concat,
  xml_element,
  xml_forest,
  xml_is_document,
  xml_parse,
  xml_pi,
  xml_root,
  xml_serialize,
  xml_table,
  /// The same of SQL/JSON; see `types/json/sql/forms.h`.
  json_formatted,
  json_returning,
  json_construct,
  json_test,
  json_query,
  json_table,
};

/// An object that the executor places in `size` bytes of its own, aligned to 16.
struct StateOps {
  std::size_t size;
  /// Null if there is nothing to do.
  void (*destroy)(void* state);
};

/// The state must copy what it keeps of its arguments. `result` may be called more than once, and
/// between calls of `add`; its value may borrow from the state.
struct AggregateOps {
  StateOps state;
  void (*start)(void* state);
  void (*add)(void* state, CallFrame& frame);
  Datum (*result)(void* state, CallFrame& frame);
};

/// The arguments, and all that `start` puts in the frame's arena, last until the set ends.
struct SetOps {
  StateOps state;
  /// False, with no state constructed, when a NULL argument makes the set empty.
  bool (*start)(void* state, CallFrame& frame);
  /// Writes one value for each output column, or just one if the function names none.
  bool (*next)(void* state, Arena& row_arena, Datum* columns);
};

/// A built-in function, which may also declare an operator or a cast. See `types/define.h` for making one.
struct Builtin {
  std::string_view name;
  Oid result = oid::none;
  std::span<const Oid> parameters;
  Volatility volatility = Volatility::immutable;
  /// NULL in any argument gives NULL, or skips the row in an aggregate. The entry points see to that.
  bool strict = true;
  /// The last parameter is VARIADIC: an array type that the binder packs, or "any", which it does not.
  bool is_variadic = false;
  /// An ordered-set aggregate has its direct arguments first, and gets its rows sorted.
  bool is_ordered_set = false;
  std::uint8_t direct_arity = 0;
  /// The aggregate gives the same result from the results of its input's parts.
  bool combines = false;
  CastContext cast = CastContext::none;
  /// Set if the function is its operands' own B-tree comparison.
  Comparison comparison = Comparison::none;
  /// Set if it compares by some other B-tree order than their `TypeOps::compare`.
  Comparison other_comparison = Comparison::none;
  Intrinsic intrinsic = Intrinsic::none;
  /// Only for an extension's function, or for one of several with the same signature; see `types/postgres/facts.h`.
  Versions versions;
  /// A blank may set off a second symbol, which has no links unless PostgreSQL gives it some.
  std::string_view operator_name;
  /// The symbol of the opposite operator on the same types. Comparisons, and PostgreSQL's own operators, need none.
  std::string_view negator;
  /// The same for the operator that gives this one's result from swapped operands.
  std::string_view commutator;

  /// Exactly one of these four is set.
  Datum (*call)(CallFrame& frame) = nullptr;
  const AggregateOps* aggregate = nullptr;
  const SetOps* set = nullptr;
  const WindowOps* window = nullptr;

  /// Separated by commas; empty if the parameters have no names.
  std::string_view parameter_names;
  /// The input texts of the last parameters' defaults, each ended by a semicolon.
  std::string_view defaults;
  /// The OUT columns. With two or more, the result is `record`; a scalar function returns them as one.
  std::string_view output_names;
  std::span<const Oid> output_types;
  std::string_view schema = "pg_catalog";

  template <class T>
  constexpr Builtin with(T Builtin::* field, T value) const {
    Builtin changed = *this;
    changed.*field = value;
    return changed;
  }
  constexpr Builtin stable() const { return with(&Builtin::volatility, Volatility::stable); }
  constexpr Builtin volatile_() const { return with(&Builtin::volatility, Volatility::is_volatile); }
  constexpr Builtin in(Versions which) const { return with(&Builtin::versions, which); }
  constexpr Builtin variadic() const { return with(&Builtin::is_variadic, true); }
  constexpr Builtin as_operator(std::string_view symbol) const { return with(&Builtin::operator_name, symbol); }
  constexpr Builtin negated_by(std::string_view symbol) const { return with(&Builtin::negator, symbol); }
  constexpr Builtin commuted_by(std::string_view symbol) const { return with(&Builtin::commutator, symbol); }
  /// A cast from the first parameter's type. A second parameter takes the type modifier, and a third
  /// whether the cast is explicit; a cast from a type to itself applies its modifier.
  constexpr Builtin as_cast(CastContext context) const { return with(&Builtin::cast, context); }
  constexpr Builtin named(std::string_view names) const { return with(&Builtin::parameter_names, names); }
  constexpr Builtin with_defaults(std::string_view texts) const { return with(&Builtin::defaults, texts); }
  constexpr Builtin outputs(std::string_view names) const { return with(&Builtin::output_names, names); }
  constexpr Builtin in_schema(std::string_view where) const { return with(&Builtin::schema, where); }
  constexpr Builtin known_as(Intrinsic what) const { return with(&Builtin::intrinsic, what); }
  constexpr Builtin combining() const { return with(&Builtin::combines, true); }
  constexpr Builtin ordered_set(std::uint8_t direct) const {
    return with(&Builtin::is_ordered_set, true).with(&Builtin::direct_arity, direct);
  }
};

/// A cast that needs no function, because both types hold the value alike.
struct RelabelCast {
  Oid source;
  Oid target;
  CastContext context;
};

/// How an operator class tells keys apart.
enum class KeyComparison : std::uint8_t { as_type, characters_bytewise, stored_image };

/// Lets an index method take keys of a type. The default B-tree and hash classes also let queries sort and hash it.
struct BuiltinClass {
  /// None in an extension, and so is `family`.
  Oid oid;
  Oid method;
  std::string_view name;
  Oid type;
  Oid family;
  /// Empty if it is the class's own.
  std::string_view family_name = {};
  bool is_default = true;
  KeyComparison comparison = KeyComparison::as_type;
  /// As `pg_opclass.opckeytype`: what PostgreSQL's index keeps in place of the key.
  Oid stored_type = oid::none;
  /// For a method whose indexes are not ordered. Without it they are only recorded.
  const SearchSupport* search = nullptr;
  Versions versions = {};

  constexpr std::string_view name_of_family() const { return family_name.empty() ? name : family_name; }
  constexpr BuiltinClass searched_by(const SearchSupport& support) const {
    BuiltinClass changed = *this;
    changed.search = &support;
    return changed;
  }
};

/// What one source file adds to the registry.
struct Module {
  std::span<const Type> types;
  std::span<const Builtin> functions;
  std::span<const RelabelCast> relabel_casts;
  std::span<const BuiltinClass> classes;
};

/// The modules of one folder.
using Family = std::span<const Module* const>;

}  // namespace pgwisp
