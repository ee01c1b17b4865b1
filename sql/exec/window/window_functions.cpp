#include "base/sql_error.h"
#include "sql/exec/rows/sorter.h"
#include "sql/exec/window/window_position.h"
#include "types/define.h"

namespace pgwisp::exec {
namespace {

Datum row_number(const WindowPosition& at, std::size_t) { return Datum::of_integer(at.current + 1); }
Datum rank(const WindowPosition& at, std::size_t) { return Datum::of_integer(at.peers.begin + 1); }
Datum dense_rank(const WindowPosition& at, std::size_t) { return Datum::of_integer(at.peer_group + 1); }

Datum percent_rank(const WindowPosition& at, std::size_t) {
  return Datum::of_double(
      at.partition_size > 1 ? static_cast<double>(at.peers.begin) / static_cast<double>(at.partition_size - 1) : 0);
}

Datum cume_dist(const WindowPosition& at, std::size_t) {
  return Datum::of_double(static_cast<double>(at.peers.end) / static_cast<double>(at.partition_size));
}

Datum ntile(const WindowPosition& at, std::size_t arguments) {
  const Datum buckets = at.row(0)[arguments];
  if (buckets.is_null()) return buckets;
  if (buckets.integer() <= 0) {
    throw SqlError(SqlState::invalid_argument_for_ntile_function, "argument of ntile must be greater than zero");
  }
  const std::int64_t small_size = at.partition_size / buckets.integer();
  const std::int64_t large_count = at.partition_size % buckets.integer();
  const std::int64_t in_large = large_count * (small_size + 1);
  return Datum::of_integer(
      1 + (at.current < in_large ? at.current / (small_size + 1) : large_count + (at.current - in_large) / small_size));
}

/// `lag` and `lead`, with one to three arguments.
template <int Direction, int Arity>
Datum neighbour(const WindowPosition& at, std::size_t arguments) {
  const Datum* own = at.row(at.current) + arguments;
  if (Arity > 1 && own[1].is_null()) return Datum::null();
  const std::int64_t position = at.current + Direction * (Arity > 1 ? own[1].integer() : 1);
  if (position >= 0 && position < at.partition_size) return at.row(position)[arguments];
  return Arity > 2 ? own[2] : Datum::null();
}

Datum value_in_frame(const WindowPosition& at, std::size_t arguments, std::int64_t skipped) {
  for (const RowRange& piece : at.frame) {
    if (skipped < piece.end - piece.begin) return at.row(piece.begin + skipped)[arguments];
    skipped -= piece.end - piece.begin;
  }
  return Datum::null();
}

Datum first_value(const WindowPosition& at, std::size_t arguments) { return value_in_frame(at, arguments, 0); }

Datum last_value(const WindowPosition& at, std::size_t arguments) {
  std::int64_t size = 0;
  for (const RowRange& piece : at.frame) size += piece.end - piece.begin;
  return size == 0 ? Datum::null() : value_in_frame(at, arguments, size - 1);
}

Datum nth_value(const WindowPosition& at, std::size_t arguments) {
  const Datum nth = at.row(at.current)[arguments + 1];
  if (nth.is_null()) return nth;
  if (nth.integer() <= 0) {
    throw SqlError(SqlState::invalid_argument_for_nth_value_function,
                   "argument of nth_value must be greater than zero");
  }
  return value_in_frame(at, arguments, nth.integer() - 1);
}

template <auto Compute, WindowOps::Reach Reach>
constexpr WindowOps window_ops{Compute, Reach};

template <auto Compute, WindowOps::Reach Reach, Oid Result, Oid... Parameters>
constexpr Builtin window_function(std::string_view name) {
  return {.name = name,
          .result = Result,
          .parameters = define_detail::oids_of<DatumOf<Parameters>...>,
          .strict = sizeof...(Parameters) > 0,
          .window = &window_ops<Compute, Reach>};
}

template <int Direction>
constexpr std::array<Builtin, 3> neighbours(std::string_view name) {
  constexpr WindowOps::Reach reach = Direction > 0 ? WindowOps::offset_ahead : WindowOps::offset_behind;
  return {window_function<neighbour<Direction, 1>, reach, oid::anyelement, oid::anyelement>(name),
          window_function<neighbour<Direction, 2>, reach, oid::anyelement, oid::anyelement, oid::int4>(name),
          window_function<neighbour<Direction, 3>, reach, oid::anycompatible, oid::anycompatible, oid::int4,
                          oid::anycompatible>(name)};
}

constexpr auto functions =
    builtins(window_function<row_number, WindowOps::current_row, oid::int8>("row_number"),
             window_function<rank, WindowOps::current_row, oid::int8>("rank"),
             window_function<dense_rank, WindowOps::current_row, oid::int8>("dense_rank"),
             window_function<percent_rank, WindowOps::partition, oid::float8>("percent_rank"),
             window_function<cume_dist, WindowOps::partition, oid::float8>("cume_dist"),
             window_function<ntile, WindowOps::partition, oid::int4, oid::int4>("ntile"), neighbours<-1>("lag"),
             neighbours<1>("lead"),
             window_function<first_value, WindowOps::frame, oid::anyelement, oid::anyelement>("first_value"),
             window_function<last_value, WindowOps::frame, oid::anyelement, oid::anyelement>("last_value"),
             window_function<nth_value, WindowOps::frame, oid::anyelement, oid::anyelement, oid::int4>("nth_value"));

}  // namespace

const Datum* WindowPosition::row(std::int64_t position) const { return (*rows)[partition_start + position]; }

extern constinit const Module window_function_module{.functions = functions};

}  // namespace pgwisp::exec
