#include "base/ascii.h"
#include "base/byte_reader.h"
#include "base/sql_error.h"
#include "runtime/interrupts.h"
#include "types/containers/index_search.h"
#include "types/containers/range_algebra.h"
#include "types/containers/shared_ops.h"
#include "types/hash.h"
#include "types/text/collation.h"
#include "types/text/define_orders.h"
#include "types/value_io.h"

// The I/O and the order of ranges, and the built-in range types.
namespace pgwisp {
namespace {

/// The flags of the binary form. Those of the upper bound are one bit above those of the lower.
constexpr int empty_flag = 1;
constexpr int inclusive_flag = 2;
constexpr int infinite_flag = 8;

int flag_of(int flag, bool is_lower) { return is_lower ? flag : flag << 1; }

Datum input_range(std::string_view text, const Io& io) {
  require_real_type(io.type);
  check_stack_depth();
  const auto malformed = [&](std::string_view detail) {
    return SqlError(SqlState::invalid_text_representation, "malformed range literal: \"{}\"", text)
        .detail("{}", detail);
  };
  const Range none = Range::none_of(io.context, io.type);
  std::string_view rest = ascii::trim(text);
  if (ascii::equal_ignoring_case(rest, "empty")) return none.pack(io.arena);
  if (!rest.starts_with('[') && !rest.starts_with('(')) throw malformed("A range must start with \"[\" or \"(\".");

  Buffer member;
  const auto read_bound = [&] {
    rest.remove_prefix(1);
    const std::size_t before = rest.size();
    if (!read_member(rest, ",)]", member)) throw malformed("The text ends too early.");
    return rest.size() == before ? Datum::null() : Datum::of_bytes(io.arena.copy(member.view()));
  };
  RangeBound lower{.inclusive = rest.front() == '[', .is_lower = true};
  lower.value = read_bound();
  if (rest.front() != ',') throw malformed("A comma must follow the lower bound.");
  RangeBound upper{.value = read_bound()};
  if (rest != "]" && rest != ")") throw malformed("A range must end with \"]\" or \")\" after its upper bound.");
  upper.inclusive = rest == "]";

  const ValueIo subtype(io.context, io.arena, io.type.element);
  for (RangeBound* bound : {&lower, &upper}) {
    if (!bound->is_infinite()) bound->value = subtype.input(bound->value.bytes());
  }
  return none.between(lower, upper).pack(io.arena);
}

void output_range(Buffer& out, Datum value, const Io& io) {
  const Range range = Range::from(value);
  if (range.empty) return out.append("empty");
  const ValueIo subtype(io.context, io.arena, range.subtype.oid);
  out.append(range.lower.inclusive ? '[' : '(');
  for (const RangeBound& bound : {range.lower, range.upper}) {
    if (!bound.is_lower) out.append(',');
    if (!bound.is_infinite()) output_member(out, subtype, bound.value, {.special = "()[],"});
  }
  out.append(range.upper.inclusive ? ']' : ')');
}

Datum receive_range(ByteReader& in, const Io& io) {
  require_real_type(io.type);
  const Range none = Range::none_of(io.context, io.type);
  const int flags = in.read<std::uint8_t>();
  if ((flags & empty_flag) != 0) return none.pack(io.arena);
  const ValueIo subtype(io.context, io.arena, io.type.element);
  const auto read_bound = [&](bool is_lower) {
    const bool is_infinite = (flags & flag_of(infinite_flag, is_lower)) != 0;
    return RangeBound{is_infinite ? Datum::null() : subtype.receive(in.take(in.read<std::uint32_t>())),
                      (flags & flag_of(inclusive_flag, is_lower)) != 0, is_lower};
  };
  const RangeBound lower = read_bound(true);
  return none.between(lower, read_bound(false)).pack(io.arena);
}

void send_range(Buffer& out, Datum value, const Io& io) {
  const Range range = Range::from(value);
  if (range.empty) return out.append(char{empty_flag});
  int flags = 0;
  for (const RangeBound& bound : {range.lower, range.upper}) {
    flags |=
        flag_of((bound.inclusive ? inclusive_flag : 0) | (bound.is_infinite() ? infinite_flag : 0), bound.is_lower);
  }
  out.append(static_cast<char>(flags));
  const ValueIo subtype(io.context, io.arena, range.subtype.oid);
  for (const RangeBound& bound : {range.lower, range.upper}) {
    if (!bound.is_infinite()) send_member(out, subtype, bound.value);
  }
}

int compare_ranges(Datum left, Datum right, const Collation*) {
  return range_algebra::order(Range::from(left), Range::from(right));
}

std::uint64_t hash_range(Datum value, const Collation*) {
  const Range range = Range::from(value);
  const Collation* collation = Collation::numbered(range.subtype.collation);
  return hash_word(hash_combine(hash_member(range.subtype.representation, range.lower.value, collation),
                                hash_member(range.subtype.representation, range.upper.value, collation)));
}

constexpr Type range_type(Oid type, std::string_view name, Oid subtype, Oid multirange) {
  return {.oid = type,
          .name = name,
          .kind = TypeKind::range,
          .category = TypeCategory::range,
          .array = type + 1,
          .element = subtype,
          .multirange = multirange,
          .ops = &range_ops};
}

constexpr std::array types{
    range_type(oid::int4range, "int4range", oid::int4, 4451),
    range_type(oid::int8range, "int8range", oid::int8, 4536),
    range_type(oid::numrange, "numrange", oid::numeric, 4532),
    range_type(oid::daterange, "daterange", oid::date, 4535),
    range_type(oid::tsrange, "tsrange", oid::timestamp, 4533),
    range_type(oid::tstzrange, "tstzrange", oid::timestamptz, 4534),
};

template <std::size_t Index>
constexpr std::array<Oid, 3> constructor_parameters{types[Index].element, types[Index].element, oid::text};

template <std::size_t... Index>
constexpr auto constructors(std::size_t arity, std::index_sequence<Index...>) {
  return std::array{Builtin{.name = types[Index].name,
                            .result = types[Index].oid,
                            .parameters = std::span(constructor_parameters<Index>).first(arity),
                            .strict = false,
                            .call = construct_range}...};
}

constexpr auto functions = builtins(comparisons<"range_", oid::anyrange, oid::anyrange, compare_ranges>(),
                                    order_function<oid::anyrange, oid::anyrange, compare_ranges>("range_cmp"),
                                    constructors(2, std::make_index_sequence<types.size()>()),
                                    constructors(3, std::make_index_sequence<types.size()>()));

constexpr BuiltinClass classes[] = {
    {10076, oid::btree_method, "range_ops", oid::anyrange, 3901},
    {10077, oid::hash_method, "range_ops", oid::anyrange, 3903},
    BuiltinClass{10078, oid::gist_method, "range_ops", oid::anyrange, 3919}.searched_by(range_index_search),
    BuiltinClass{10079, oid::spgist_method, "range_ops", oid::anyrange, 3474}.searched_by(range_index_search),
    {10159, oid::brin_method, "range_inclusion_ops", oid::anyrange, 4103},
};

}  // namespace

constinit const TypeOps range_ops{.representation = oid::anyrange,
                                  .input = input_range,
                                  .output = output_range,
                                  .receive = receive_range,
                                  .send = send_range,
                                  .compare = compare_ranges,
                                  .hash = hash_range};

extern constinit const Module range_type_module{.types = types, .functions = functions, .classes = classes};

}  // namespace pgwisp
