#pragma once

#include <array>
#include <tuple>
#include <utility>

#include "types/builtin.h"
#include "types/call_frame.h"
#include "types/sql_value.h"

/// Derives a `Builtin` from a typed C++ function:
///
///     Text repeat(Arena& arena, Text text, std::int32_t count);
///     constexpr auto functions = builtins(function<repeat>("repeat"), ...);
///     extern constinit const Module string_module{.functions = functions};
///
/// The first parameter may be `Arena&` or `CallFrame&`. The others are SQL arguments: a NULL gives NULL
/// without a call, unless its parameter is a `std::optional`.
namespace pgwisp {
namespace define_detail {

template <class T>
inline constexpr bool is_optional = false;
template <class T>
inline constexpr bool is_optional<std::optional<T>> = true;

template <class... Values>
inline constexpr std::array<Oid, sizeof...(Values)> oids_of{SqlValue<Values>::type...};

template <class Lead, class Result, class... Values>
struct SignatureOf {
  using Returns = Result;
  static constexpr std::span<const Oid> parameters = oids_of<Values...>;
  static constexpr bool strict = !(is_optional<Values> || ...);

  [[gnu::always_inline]] static bool has_refused_null([[maybe_unused]] CallFrame& frame) {
    [[maybe_unused]] std::size_t index = 0;
    return ((frame[index++].is_null() && !is_optional<Values>) || ...);
  }

  /// Calls a function, or a member function on `state`, with the frame's arguments.
  template <auto Function, std::size_t... Index>
  [[gnu::always_inline]] static Result apply([[maybe_unused]] CallFrame& frame, std::index_sequence<Index...>) {
    if constexpr (std::is_same_v<Lead, Arena>) {
      return Function(frame.arena(), SqlValue<Values>::from(frame[Index])...);
    } else if constexpr (std::is_same_v<Lead, CallFrame>) {
      return Function(frame, SqlValue<Values>::from(frame[Index])...);
    } else {
      return Function(SqlValue<Values>::from(frame[Index])...);
    }
  }
  template <class State, std::size_t... Index>
  [[gnu::always_inline]] static void add_to(State& state, [[maybe_unused]] CallFrame& frame,
                                            std::index_sequence<Index...>) {
    if constexpr (std::is_same_v<Lead, CallFrame>) {
      state.add(frame, SqlValue<Values>::from(frame[Index])...);
    } else {
      state.add(SqlValue<Values>::from(frame[Index])...);
    }
  }
  using Indexes = std::index_sequence_for<Values...>;
};

template <class Function>
struct Signature;
template <class Result, class... Values>
struct Signature<Result (*)(Values...)> : SignatureOf<void, Result, std::remove_cvref_t<Values>...> {};
template <class Result, class... Values>
struct Signature<Result (*)(Arena&, Values...)> : SignatureOf<Arena, Result, std::remove_cvref_t<Values>...> {};
template <class Result, class... Values>
struct Signature<Result (*)(CallFrame&, Values...)> : SignatureOf<CallFrame, Result, std::remove_cvref_t<Values>...> {};
template <class Result, class State, class... Values>
struct Signature<Result (State::*)(Values...)> : Signature<Result (*)(Values...)> {};

template <auto Function>
Datum call(CallFrame& frame) {
  using Called = Signature<decltype(Function)>;
  if (Called::has_refused_null(frame)) return Datum::null();
  return SqlValue<typename Called::Returns>::to_datum(
      Called::template apply<Function>(frame, typename Called::Indexes()));
}

template <class State>
inline constexpr StateOps state_ops{sizeof(State), std::is_trivially_destructible_v<State>
                                                       ? nullptr
                                                       : +[](void* state) { static_cast<State*>(state)->~State(); }};

template <class State>
auto result_of(State& state, [[maybe_unused]] CallFrame& frame) {
  if constexpr (requires { state.result(frame); }) {
    return state.result(frame);
  } else {
    return state.result();
  }
}

template <class State>
using AggregateResult = decltype(result_of(std::declval<State&>(), std::declval<CallFrame&>()));

template <class State>
inline constexpr AggregateOps aggregate_ops{
    state_ops<State>, [](void* state) { new (state) State(); },
    [](void* state, CallFrame& frame) {
      using Add = Signature<decltype(&State::add)>;
      if (!Add::has_refused_null(frame)) Add::add_to(*static_cast<State*>(state), frame, typename Add::Indexes());
    },
    [](void* state, CallFrame& frame) {
      return SqlValue<AggregateResult<State>>::to_datum(result_of(*static_cast<State*>(state), frame));
    }};

template <class Value>
struct SetRow {
  static constexpr Oid type = SqlValue<Value>::type;
  static constexpr std::span<const Oid> columns = oids_of<Value>;
  static void write(const Value& value, Datum* out) { *out = SqlValue<Value>::to_datum(value); }
};
template <class... Values>
struct SetRow<std::tuple<Values...>> {
  static constexpr Oid type = oid::record;
  static constexpr std::span<const Oid> columns = oids_of<Values...>;
  static void write(const std::tuple<Values...>& row, Datum* out) {
    std::apply([&](const Values&... values) { ((*out++ = SqlValue<Values>::to_datum(values)), ...); }, row);
  }
};

template <class Generator>
using RowOf = SetRow<typename decltype(std::declval<Generator&>().next(std::declval<Arena&>()))::value_type>;

template <auto Function, class Called = Signature<decltype(Function)>, class Generator = typename Called::Returns>
inline constexpr SetOps set_ops{state_ops<Generator>,
                                [](void* state, CallFrame& frame) {
                                  if (Called::has_refused_null(frame)) return false;
                                  new (state)
                                      Generator(Called::template apply<Function>(frame, typename Called::Indexes()));
                                  return true;
                                },
                                [](void* state, Arena& row_arena, Datum* columns) {
                                  const auto row = static_cast<Generator*>(state)->next(row_arena);
                                  if (row) RowOf<Generator>::write(*row, columns);
                                  return row.has_value();
                                }};

template <class T>
inline constexpr std::size_t count_of = 1;
template <std::size_t Count>
inline constexpr std::size_t count_of<std::array<Builtin, Count>> = Count;

constexpr void append(Builtin*& cursor, const Builtin& builtin) { *cursor++ = builtin; }
constexpr void append(Builtin*& cursor, std::span<const Builtin> several) {
  for (const Builtin& builtin : several) *cursor++ = builtin;
}

}  // namespace define_detail

/// A scalar function. For `VARIADIC "any"`, take the frame and one `std::optional<DatumOf<oid::any>>`.
template <auto Function>
constexpr Builtin function(std::string_view name) {
  using Called = define_detail::Signature<decltype(Function)>;
  return {.name = name,
          .result = SqlValue<typename Called::Returns>::type,
          .parameters = Called::parameters,
          .strict = Called::strict,
          .call = define_detail::call<Function>};
}

/// An aggregate from a class with `void add([CallFrame&,] values...)` and `Result result([CallFrame&])`.
template <class State>
constexpr Builtin aggregate(std::string_view name) {
  using Add = define_detail::Signature<decltype(&State::add)>;
  return {.name = name,
          .result = SqlValue<define_detail::AggregateResult<State>>::type,
          .parameters = Add::parameters,
          .strict = Add::strict,
          .aggregate = &define_detail::aggregate_ops<State>};
}

/// A set-returning function. It returns a generator with `std::optional<Row> next(Arena& row_arena)`,
/// where `Row` is one value, or a `std::tuple` whose columns are named with `outputs`.
template <auto Function>
constexpr Builtin set_function(std::string_view name) {
  using Called = define_detail::Signature<decltype(Function)>;
  using Row = define_detail::RowOf<typename Called::Returns>;
  return {.name = name,
          .result = Row::type,
          .parameters = Called::parameters,
          .strict = Called::strict,
          .set = &define_detail::set_ops<Function>,
          .output_types = Row::columns};
}

/// Joins single built-ins and arrays of them into one array.
template <class... Parts>
constexpr auto builtins(const Parts&... parts) {
  std::array<Builtin, (define_detail::count_of<Parts> + ...)> all;
  Builtin* cursor = all.data();
  (define_detail::append(cursor, parts), ...);
  return all;
}

}  // namespace pgwisp
