#include "base/buffer.h"
#include "base/byte_reader.h"
#include "base/sql_error.h"
#include "conversion/utf8.h"
#include "types/define_modifiers.h"
#include "types/scalar_search.h"
#include "types/text/collation.h"
#include "types/text/define_orders.h"
#include "types/text/padded_char.h"
#include "types/text/quoting.h"
#include "types/text/strings.h"

// text, varchar(n), char(n) and name: their I/O, casts and comparisons.
namespace pgwisp {
namespace {

/// Cuts text to the modifier's length. Unless the cast is explicit, only blanks may be lost.
Varchar fit_varchar(Varchar text, std::int32_t typmod, bool is_explicit) {
  const std::int32_t limit = typmod - length_modifier_offset;
  if (typmod < length_modifier_offset || text.size() <= static_cast<std::size_t>(limit)) return text;
  const std::size_t size = utf8::offset_of(text, limit);
  if (!is_explicit && trimmed_size(text) > size) {
    throw SqlError(SqlState::string_data_right_truncation, "value too long for type character varying({})", limit);
  }
  return text.substr(0, size);
}

PaddedChar fit_char(PaddedChar value, std::int32_t typmod, bool is_explicit) {
  if (typmod < length_modifier_offset) return value;
  const std::size_t width = typmod - length_modifier_offset;
  const std::size_t length = utf8::length(value.trimmed);
  if (length <= width) {
    const auto blanks = static_cast<std::uint32_t>(width - length);
    if (width > static_cast<std::size_t>(max_declared_length)) {
      throw SqlError(SqlState::program_limit_exceeded, "requested length too large");
    }
    return {value.trimmed, blanks};
  }
  if (!is_explicit) {
    throw SqlError(SqlState::string_data_right_truncation, "value too long for type character({})", width);
  }
  return PaddedChar::of(value.trimmed.substr(0, utf8::offset_of(value.trimmed, width)));
}

Datum input_varchar(std::string_view text, const Io& io) { return fit_varchar(text, io.typmod, false).to_datum(); }

Datum input_char(std::string_view text, const Io& io) {
  return fit_char(PaddedChar::of(text), io.typmod, false).to_datum();
}

Datum input_name(std::string_view text, const Io&) { return Datum::of_bytes(utf8::truncate(text, max_name_size)); }

Datum receive_name(ByteReader& in, const Io& io);

Datum refuse_input(std::string_view, const Io& io) {
  throw SqlError(SqlState::feature_not_supported, "cannot accept a value of type {}", io.type.name);
}

std::int32_t parse_varchar_modifier(std::span<const std::int32_t> numbers, CallContext&) {
  return parse_length(numbers, "varchar", max_declared_length) + length_modifier_offset;
}

std::int32_t parse_char_modifier(std::span<const std::int32_t> numbers, CallContext&) {
  return parse_length(numbers, "char", max_declared_length) + length_modifier_offset;
}

/// Apart from `compare_text`, because text must lose its blanks before it is compared with a char(n).
int compare_padded(Datum left, Datum right, const Collation* collation) { return compare_text(left, right, collation); }

int compare_bytewise(Datum left, Datum right, const Collation*) { return left.bytes().compare(right.bytes()); }

constexpr TypeOps string_ops(Oid type, decltype(TypeOps::input) input, CompareFunction compare,
                             decltype(TypeOps::parse_modifier) parse_modifier = nullptr) {
  return {.representation = type,
          .wire_form = WireForm::string,
          .input = input,
          .output = output_string,
          .receive = type == oid::name ? receive_name : receive_string,
          .send = send_string,
          .compare = compare,
          .hash = type == oid::refcursor ? nullptr : hash_text,
          .order_prefix = type == oid::refcursor ? nullptr : text_prefix,
          .parse_modifier = parse_modifier,
          .format_modifier = type == oid::varchar || type == oid::bpchar ? format_length_modifier : nullptr};
}

constexpr TypeOps text_ops = string_ops(oid::text, input_string, compare_text);
constexpr TypeOps varchar_ops = string_ops(oid::varchar, input_varchar, compare_text, parse_varchar_modifier);
constexpr TypeOps char_ops = string_ops(oid::bpchar, input_char, compare_padded, parse_char_modifier);
constexpr TypeOps name_ops = string_ops(oid::name, input_name, compare_text);
constexpr TypeOps node_tree_ops = string_ops(oid::pg_node_tree, refuse_input, compare_text);
constexpr TypeOps distinct_counts_ops = string_ops(3361, refuse_input, compare_text);
constexpr TypeOps dependencies_ops = string_ops(3402, refuse_input, compare_text);
constexpr TypeOps common_values_ops = string_ops(5017, refuse_input, compare_text);
constexpr TypeOps refcursor_ops = string_ops(oid::refcursor, input_string, nullptr);

constexpr Type string_type(const TypeOps& ops, std::string_view name, std::string_view sql_name, Oid array) {
  const bool is_name = ops.representation == oid::name;
  return {.oid = ops.representation,
          .name = name,
          .sql_name = sql_name,
          .category = TypeCategory::string,
          .preferred = ops.representation == oid::text,
          .length = static_cast<std::int16_t>(is_name ? max_name_size + 1 : -1),
          .array = array,
          .element = is_name ? oid::internal_char : oid::none,
          .collation = is_name ? oid::c_collation : oid::default_collation,
          .ops = &ops};
}

/// One whose values only the system catalogs make.
constexpr Type catalog_type(const TypeOps& ops, std::string_view name) {
  return {.oid = ops.representation,
          .name = name,
          .category = TypeCategory::internal,
          .collation = oid::default_collation,
          .ops = &ops};
}

constexpr std::array types{
    string_type(text_ops, "text", "", oid::text_array),
    string_type(varchar_ops, "varchar", "character varying", oid::varchar_array),
    string_type(char_ops, "bpchar", "character", 1014),
    string_type(name_ops, "name", "", oid::name_array),
    catalog_type(node_tree_ops, "pg_node_tree"),
    catalog_type(distinct_counts_ops, "pg_ndistinct"),
    catalog_type(dependencies_ops, "pg_dependencies"),
    catalog_type(common_values_ops, "pg_mcv_list"),
    Type{.oid = oid::refcursor, .name = "refcursor", .array = 2201, .ops = &refcursor_ops},
};

/// Unlike the text form, the binary one is not cut to fit.
Datum receive_name(ByteReader& in, const Io& io) {
  const Datum name = receive_string(in, {io.context, io.arena, types[0]});
  if (name.bytes().size() > max_name_size) {
    throw SqlError(SqlState::name_too_long, "identifier too long").detail("The limit is {} bytes.", max_name_size);
  }
  return name;
}

/// A cast between string types. A char(n) loses its blanks.
template <Oid Source, Oid Target>
DatumOf<Target> convert_string(BytesOf<Source> text) {
  if constexpr (Target == oid::bpchar) return {PaddedChar::of(text).to_datum()};
  if constexpr (Target == oid::name) text = utf8::truncate(text, max_name_size);
  if constexpr (Target == oid::name && Source == oid::bpchar) text = PaddedChar::of(text).trimmed;
  return {text.to_datum()};
}

template <Oid Source, Oid Target>
constexpr Builtin string_cast(std::string_view name, CastContext context = CastContext::implicit) {
  return function<convert_string<Source, Target>>(name).as_cast(context);
}

template <FixedName Prefix, Oid Type>
constexpr std::array<Builtin, 4> pattern_comparisons() {
  return {other_comparison<Type, compare_bytewise, Comparison::less>(joined_name<Prefix, "lt">, "~<~"),
          other_comparison<Type, compare_bytewise, Comparison::less_equal>(joined_name<Prefix, "le">, "~<=~"),
          other_comparison<Type, compare_bytewise, Comparison::greater>(joined_name<Prefix, "gt">, "~>~"),
          other_comparison<Type, compare_bytewise, Comparison::greater_equal>(joined_name<Prefix, "ge">, "~>=~")};
}

/// Most texts of one length differ in their first byte, which spares a call.
bool have_same_bytes(std::string_view left, std::string_view right) {
  return left.size() == right.size() && (left.empty() || (left.front() == right.front() && left == right));
}

/// Most strings that differ do so in their sizes, which takes no look at their bytes.
template <bool Wanted>
Datum call_equality(CallFrame& frame) {
  if (frame[0].is_null() || frame[1].is_null()) return Datum::null();
  const bool is_equal = is_deterministic(frame.collation()) ? have_same_bytes(frame[0].bytes(), frame[1].bytes())
                                                            : compare_text(frame[0], frame[1], frame.collation()) == 0;
  return Datum::of_bool(is_equal == Wanted);
}

constexpr std::array<Builtin, 6> with_quick_equality(std::array<Builtin, 6> all) {
  all[0].call = call_equality<true>;
  all[1].call = call_equality<false>;
  return all;
}

/// PostgreSQL's names for text's comparisons do not follow one pattern.
constexpr std::array<Builtin, 6> text_comparisons() {
  std::array all = with_quick_equality(comparisons<"text_", oid::text, oid::text, compare_text>());
  all[0].name = "texteq";
  all[1].name = "textne";
  return all;
}

std::int32_t length_of_char(PaddedChar value) { return utf8::length(value.trimmed); }
std::int32_t size_of_char(PaddedChar value) { return value.trimmed.size() + value.blanks; }

constexpr auto functions = builtins(
    modifier_functions<"varchar", oid::varchar>(), modifier_functions<"bpchar", oid::bpchar>(), text_comparisons(),
    comparisons<"name", oid::name, oid::name, compare_text>(),
    comparisons<"name", oid::name, oid::text, compare_text, "text">(),
    comparisons<"text", oid::text, oid::name, compare_text, "name">(),
    with_quick_equality(comparisons<"bpchar", oid::bpchar, oid::bpchar, compare_padded>()),
    pattern_comparisons<"text_pattern_", oid::text>(), pattern_comparisons<"bpchar_pattern_", oid::bpchar>(),
    order_function<oid::text, oid::text, compare_text>("bttextcmp"),
    order_function<oid::name, oid::name, compare_text>("btnamecmp"),
    order_function<oid::name, oid::text, compare_text>("btnametextcmp"),
    order_function<oid::text, oid::name, compare_text>("bttextnamecmp"),
    order_function<oid::bpchar, oid::bpchar, compare_padded>("bpcharcmp"), extremes<"text_", oid::text, compare_text>(),
    first_extremes<"bpchar_", oid::bpchar, compare_padded>(),
    function<fit_varchar>("varchar").as_cast(CastContext::implicit),
    function<fit_char>("bpchar").as_cast(CastContext::implicit), string_cast<oid::text, oid::bpchar>("bpchar"),
    string_cast<oid::varchar, oid::bpchar>("bpchar"),
    string_cast<oid::name, oid::bpchar>("bpchar", CastContext::assignment), string_cast<oid::bpchar, oid::text>("text"),
    string_cast<oid::name, oid::text>("text"), string_cast<oid::bpchar, oid::varchar>("varchar"),
    string_cast<oid::name, oid::varchar>("varchar", CastContext::assignment), string_cast<oid::text, oid::name>("name"),
    string_cast<oid::varchar, oid::name>("name"), string_cast<oid::bpchar, oid::name>("name"),
    function<length_of_char>("length"), function<length_of_char>("char_length"),
    function<length_of_char>("character_length"), function<size_of_char>("octet_length"));

constexpr std::array relabel_casts{
    RelabelCast{oid::text, oid::varchar, CastContext::implicit},
    RelabelCast{oid::varchar, oid::text, CastContext::implicit},
    RelabelCast{oid::pg_node_tree, oid::text, CastContext::implicit},
    RelabelCast{distinct_counts_ops.representation, oid::text, CastContext::implicit},
    RelabelCast{dependencies_ops.representation, oid::text, CastContext::implicit},
    RelabelCast{common_values_ops.representation, oid::text, CastContext::implicit},
};

constexpr BuiltinClass classes[] = {
    {10004, oid::btree_method, "bpchar_ops", oid::bpchar, 426},
    {4219, oid::btree_method, "bpchar_pattern_ops", oid::bpchar, 2097, "", false, KeyComparison::characters_bytewise},
    {10005, oid::hash_method, "bpchar_ops", oid::bpchar, 427},
    {10058, oid::hash_method, "bpchar_pattern_ops", oid::bpchar, 2231, "", false, KeyComparison::characters_bytewise},
    {10132, oid::brin_method, "bpchar_bloom_ops", oid::bpchar, 4586, "", false},
    {10131, oid::brin_method, "bpchar_minmax_ops", oid::bpchar, 4076},
    {10028, oid::btree_method, "name_ops", oid::name, 1994, "text_ops", true, KeyComparison::as_type, oid::cstring},
    {10029, oid::hash_method, "name_ops", oid::name, 1995, "text_ops"},
    {10097, oid::brin_method, "name_bloom_ops", oid::name, 4579, "", false},
    {10096, oid::brin_method, "name_minmax_ops", oid::name, 4065},
    {3126, oid::btree_method, "text_ops", oid::text, 1994},
    {4217, oid::btree_method, "text_pattern_ops", oid::text, 2095, "", false, KeyComparison::characters_bytewise},
    {10044, oid::btree_method, "varchar_ops", oid::text, 1994, "text_ops", false},
    {4218, oid::btree_method, "varchar_pattern_ops", oid::text, 2095, "text_pattern_ops", false,
     KeyComparison::characters_bytewise},
    {10037, oid::hash_method, "text_ops", oid::text, 1995},
    {10056, oid::hash_method, "text_pattern_ops", oid::text, 2229, "", false, KeyComparison::characters_bytewise},
    {10045, oid::hash_method, "varchar_ops", oid::text, 1995, "text_ops", false},
    {10057, oid::hash_method, "varchar_pattern_ops", oid::text, 2229, "text_pattern_ops", false,
     KeyComparison::characters_bytewise},
    BuiltinClass{10086, oid::spgist_method, "text_ops", oid::text, 4017}.searched_by(scalar_box_search),
    {10108, oid::brin_method, "text_bloom_ops", oid::text, 4573, "", false},
    {10107, oid::brin_method, "text_minmax_ops", oid::text, 4056},
};

}  // namespace

std::string_view PaddedChar::padded(Arena& arena) const {
  if (blanks == 0) return trimmed;
  char* const bytes = arena.allocate(trimmed.size() + blanks);
  std::memset(bytes + trimmed.copy(bytes, trimmed.size()), ' ', blanks);
  return {bytes, trimmed.size() + blanks};
}

extern constinit const Module string_type_module{
    .types = types, .functions = functions, .relabel_casts = relabel_casts, .classes = classes};

}  // namespace pgwisp
