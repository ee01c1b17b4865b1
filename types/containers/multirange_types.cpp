#include "base/ascii.h"
#include "base/byte_reader.h"
#include "base/sql_error.h"
#include "runtime/interrupts.h"
#include "types/call_context.h"
#include "types/containers/index_search.h"
#include "types/containers/multirange.h"
#include "types/containers/range_algebra.h"
#include "types/containers/shared_ops.h"
#include "types/hash.h"
#include "types/text/define_orders.h"
#include "types/value_io.h"

// The I/O and the order of multiranges, and the built-in multirange types.
namespace pgwisp {
namespace {

/// Finds where the ranges of a multirange's text begin and end.
class MultirangeLiteral {
 public:
  explicit MultirangeLiteral(std::string_view text) : text_(text), rest_(text) {}

  template <class Visit>
  void for_each_range(Visit visit) {
    if (!skip('{')) throw malformed("A multirange must start with \"{\".");
    if (!skip('}')) {
      do {
        check_interrupts();
        visit(take_range());
      } while (skip(','));
      if (!skip('}')) throw malformed("A comma or \"}\" must follow a range.");
    }
    if (!ascii::trim(rest_).empty()) throw malformed("Nothing may follow the closing \"}\".");
  }

 private:
  SqlError malformed(std::string_view detail) const {
    return SqlError(SqlState::invalid_text_representation, "malformed multirange literal: \"{}\"", text_)
        .detail("{}", detail);
  }

  void skip_space() {
    while (!rest_.empty() && ascii::is_space(rest_.front())) rest_.remove_prefix(1);
  }

  bool skip(char mark) {
    skip_space();
    const bool is_there = rest_.starts_with(mark);
    if (is_there) rest_.remove_prefix(1);
    return is_there;
  }

  std::string_view take(std::size_t size) { return std::exchange(rest_, rest_.substr(size)).substr(0, size); }

  std::string_view take_range() {
    constexpr std::string_view empty = "empty";
    skip_space();
    if (ascii::equal_ignoring_case(rest_.substr(0, empty.size()), empty)) return take(empty.size());
    if (!rest_.starts_with('[') && !rest_.starts_with('(')) throw malformed("A range must start with \"[\" or \"(\".");
    bool is_quoted = false;
    bool is_escaped = false;
    for (std::size_t size = 1; const char letter : rest_) {
      // As in PostgreSQL, a backslash hides the next character that is no space.
      if (!ascii::is_space(letter) && !std::exchange(is_escaped, !is_escaped && letter == '\\')) {
        if (letter == '"') is_quoted = !is_quoted;
        if (!is_quoted && (letter == ']' || letter == ')')) return take(size);
      }
      ++size;
    }
    throw malformed("The text ends too early.");
  }

  std::string_view text_;
  std::string_view rest_;
};

Datum input_multirange(std::string_view text, const Io& io) {
  require_real_type(io.type);
  const ValueIo member(io.context, io.arena, io.type.element);
  std::vector<Range> ranges;
  MultirangeLiteral(text).for_each_range(
      [&](std::string_view range) { ranges.push_back(Range::from(member.input(range))); });
  return Multirange::pack_union(io.arena, Range::none_of(io.context, member.base_type()), std::move(ranges));
}

void output_multirange(Buffer& out, Datum value, const Io& io) {
  const Multirange ranges = Multirange::from(value);
  const ValueIo member(io.context, io.arena, ranges.model().type);
  out.append('{');
  for (std::size_t index = 0; index < ranges.size(); ++index) {
    check_interrupts();
    if (index > 0) out.append(',');
    member.output(out, ranges.packed(index));
  }
  out.append('}');
}

Datum receive_multirange(ByteReader& in, const Io& io) {
  require_real_type(io.type);
  check_stack_depth();
  const ValueIo member(io.context, io.arena, io.type.element);
  std::vector<Range> ranges;
  for (auto left = in.read<std::uint32_t>(); left > 0; --left) {
    check_interrupts();
    ranges.push_back(Range::from(member.receive(in.take(in.read<std::uint32_t>()))));
  }
  return Multirange::pack_union(io.arena, Range::none_of(io.context, member.base_type()), std::move(ranges));
}

void send_multirange(Buffer& out, Datum value, const Io& io) {
  const Multirange ranges = Multirange::from(value);
  const ValueIo member(io.context, io.arena, ranges.model().type);
  out.append_big_endian(static_cast<std::uint32_t>(ranges.size()));
  for (std::size_t index = 0; index < ranges.size(); ++index) send_member(out, member, ranges.packed(index));
}

int compare_multiranges(Datum left_value, Datum right_value, const Collation*) {
  const Multirange left = Multirange::from(left_value);
  const Multirange right = Multirange::from(right_value);
  for (std::size_t index = 0; index < std::min(left.size(), right.size()); ++index) {
    if (const int order = range_algebra::order(left[index], right[index])) return order;
  }
  return static_cast<int>(left.size() > right.size()) - static_cast<int>(left.size() < right.size());
}

std::uint64_t hash_multirange(Datum value, const Collation*) {
  const Multirange ranges = Multirange::from(value);
  std::uint64_t hash = 0;
  for (std::size_t index = 0; index < ranges.size(); ++index)
    hash = hash_combine(hash, range_ops.hash(ranges.packed(index), nullptr));
  return hash_word(hash);
}

constexpr Type multirange_type(Oid type, std::string_view name, Oid array, Oid range) {
  return {.oid = type,
          .name = name,
          .kind = TypeKind::multirange,
          .category = TypeCategory::range,
          .array = array,
          .element = range,
          .ops = &multirange_ops};
}

constexpr std::array types{
    multirange_type(4451, "int4multirange", 6150, oid::int4range),
    multirange_type(4532, "nummultirange", 6151, oid::numrange),
    multirange_type(4533, "tsmultirange", 6152, oid::tsrange),
    multirange_type(4534, "tstzmultirange", 6153, oid::tstzrange),
    multirange_type(4535, "datemultirange", 6155, oid::daterange),
    multirange_type(4536, "int8multirange", 6157, oid::int8range),
};

/// The array type of a built-in range has the next OID.
constexpr auto range_arrays = [] {
  std::array<Oid, types.size()> arrays{};
  for (std::size_t index = 0; index < types.size(); ++index) arrays[index] = types[index].element + 1;
  return arrays;
}();

constexpr auto constructors() {
  std::array<Builtin, 3 * types.size()> all;
  for (std::size_t index = 0; index < types.size(); ++index) {
    Builtin constructor{.name = types[index].name, .result = types[index].oid, .call = construct_multirange};
    all[3 * index] = constructor;
    constructor.parameters = {&types[index].element, 1};
    all[3 * index + 1] = constructor.as_cast(CastContext::explicit_only);
    constructor.parameters = {&range_arrays[index], 1};
    all[3 * index + 2] = constructor.variadic();
  }
  return all;
}

constexpr auto functions = builtins(
    comparisons<"multirange_", oid::anymultirange, oid::anymultirange, compare_multiranges>(),
    order_function<oid::anymultirange, oid::anymultirange, compare_multiranges>("multirange_cmp"), constructors());

constexpr BuiltinClass classes[] = {
    {10080, oid::btree_method, "multirange_ops", oid::anymultirange, 4199},
    {10081, oid::hash_method, "multirange_ops", oid::anymultirange, 4225},
    {.oid = 10082,
     .method = oid::gist_method,
     .name = "multirange_ops",
     .type = oid::anymultirange,
     .family = 6158,
     .stored_type = oid::anyrange,
     .search = &multirange_index_search},
};

}  // namespace

constinit const TypeOps multirange_ops{.representation = oid::anymultirange,
                                       .input = input_multirange,
                                       .output = output_multirange,
                                       .receive = receive_multirange,
                                       .send = send_multirange,
                                       .compare = compare_multiranges,
                                       .hash = hash_multirange};

extern constinit const Module multirange_type_module{.types = types, .functions = functions, .classes = classes};

}  // namespace pgwisp
