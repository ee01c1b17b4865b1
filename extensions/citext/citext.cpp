#include "base/ascii.h"
#include "conversion/utf8.h"
#include "types/containers/array.h"
#include "types/extension.h"
#include "types/hashing/stable_hash.h"
#include "types/registry.h"
#include "types/text/collation.h"
#include "types/text/define_orders.h"
#include "types/text/delegate.h"
#include "types/text/like.h"
#include "types/text/padded_char.h"
#include "types/text/strings.h"

// The citext extension: text that compares and matches without regard to case.
namespace pgwisp {
namespace {

constexpr Oid citext_oid = extension_type_oid(1);
constexpr Oid citext_array_oid = extension_type_oid(2);

using Citext = BytesOf<citext_oid>;

const Collation* unicode_case() {
  static const Collation* const collation = *Collation::find("C.UTF-8");
  return collation;
}

std::string_view fold(Arena& arena, std::string_view text, LetterCase target = LetterCase::lower) {
  return map_case(arena, text, target, unicode_case());
}

/// Needs no copies of the texts.
int compare_ascii(std::string_view left, std::string_view right) {
  for (std::size_t index = 0; index < std::min(left.size(), right.size()); ++index) {
    if (const int order = ascii::to_lower(left[index]) - ascii::to_lower(right[index])) return order;
  }
  return static_cast<int>(left.size()) - static_cast<int>(right.size());
}

int compare_citext(Datum left, Datum right, const Collation* collation) {
  if (orders_bytewise(collation) && utf8::is_ascii(left.bytes()) && utf8::is_ascii(right.bytes())) {
    return compare_ascii(left.bytes(), right.bytes());
  }
  Arena arena;
  return compare_strings(fold(arena, left.bytes()), fold(arena, right.bytes()), collation);
}

std::uint64_t hash_citext(Datum value, const Collation* collation) {
  Arena arena;
  return hash_text(Datum::of_bytes(fold(arena, value.bytes())), collation);
}

int compare_for_patterns(Datum left, Datum right, const Collation*) { return compare_citext(left, right, nullptr); }

std::int64_t seeded_hash(Arena& arena, Citext text, std::int64_t seed) {
  return static_cast<std::int64_t>(
      stable_hash(registry::ops_of(oid::text), Datum::of_bytes(fold(arena, text)), seed, nullptr));
}

std::int32_t unseeded_hash(Arena& arena, Citext text) { return static_cast<std::int32_t>(seeded_hash(arena, text, 0)); }

constexpr TypeOps ops{.representation = citext_oid,
                      .wire_form = WireForm::string,
                      .input = input_string,
                      .output = output_string,
                      .receive = receive_string,
                      .send = send_string,
                      .compare = compare_citext,
                      .hash = hash_citext};

constexpr std::array types{Type{.oid = citext_oid,
                                .name = "citext",
                                .category = TypeCategory::string,
                                .array = citext_array_oid,
                                .collation = oid::default_collation,
                                .ops = &ops}};

Citext from_padded(PaddedChar text) { return text.trimmed; }
Citext from_boolean(bool value) { return std::string_view(value ? "true" : "false"); }
Citext from_network(CallFrame& frame, DatumOf<oid::inet>) {
  const registry::Function& to_text = *registry::find_function(registry::find_cast(oid::inet, oid::text)->function);
  return to_text.builtin->call(frame).bytes();
}
PaddedChar to_padded(Citext text) { return PaddedChar::of(text); }

Datum call(CallFrame& frame, std::string_view name, std::initializer_list<Datum> arguments) {
  Delegate& delegate = Delegate::of(frame, name, arguments.size());
  return delegate.builtin().call(delegate.with(arguments));
}

/// The caller's flags, if any, after an `i` that they can override.
template <class... Flags>
Datum caseless(CallFrame& frame, Flags... flags) {
  return Datum::of_bytes(concatenate(frame.arena(), {"i", flags...}));
}

template <class Pattern, bool Wanted>
bool is_like(CallFrame& frame, Citext text, Pattern pattern) {
  return like(frame.arena(), text, pattern, true, frame.collation()) == Wanted;
}

template <class Pattern, bool Wanted>
bool matches(CallFrame& frame, Citext, Pattern) {
  return call(frame, "texticregexeq", {frame[0], frame[1]}).is_true() == Wanted;
}

template <FixedName Name, Oid Result, class... Flags>
DatumOf<Result> search(CallFrame& frame, Citext, Citext, Flags... flags) {
  return {call(frame, Name.view(), {frame[0], frame[1], caseless(frame, flags...)})};
}

/// The rows of a set-returning built-in.
template <Oid Row>
struct DelegatedRows {
  const SetOps& set;
  void* state;

  std::optional<DatumOf<Row>> next(Arena& arena) const {
    Datum value = Datum::null();
    return set.next(state, arena, &value) ? std::optional(DatumOf<Row>{value}) : std::nullopt;
  }
};

/// The regexp functions' states need no destructor.
template <FixedName Name, Oid Row, class... Flags>
DelegatedRows<Row> search_rows(CallFrame& frame, Citext, Citext, Flags... flags) {
  Delegate& delegate = Delegate::of(frame, Name.view(), 3);
  const SetOps& set = *delegate.builtin().set;
  void* const state = frame.arena().allocate_aligned(set.state.size);
  set.start(state, delegate.with(std::array{frame[0], frame[1], caseless(frame, flags...)}));
  return {set, state};
}

template <class... Flags>
Text regexp_replace(CallFrame& frame, Citext, Citext, Text, Flags... flags) {
  return call(frame, "regexp_replace", {frame[0], frame[1], frame[2], caseless(frame, flags...)}).bytes();
}

Text replace(CallFrame& frame, Citext text, Citext from, Citext to) {
  return regexp_replace(frame, text, from, to.view(), std::string_view("gq"));
}

DatumOf<oid::text> split_part(CallFrame& frame, Citext text, Citext delimiter, std::int32_t number) {
  const auto parts = search<"regexp_split_to_array", oid::text_array>(frame, text, delimiter, std::string_view("q"));
  return {array_element(Array(parts.datum), {&number, 1})};
}

std::int32_t strpos(Arena& arena, Citext text, Citext needle) {
  const std::string_view folded = fold(arena, text);
  const std::size_t found = find_bytes(folded, fold(arena, needle));
  return found == std::string_view::npos ? 0 : utf8::length(folded.substr(0, found)) + 1;
}

Text translate(CallFrame& frame, Citext text, Citext from, Text to) {
  Datum result = text.to_datum();
  for (const LetterCase target : {LetterCase::lower, LetterCase::upper}) {
    result = call(frame, "translate", {result, Datum::of_bytes(fold(frame.arena(), from, target)), to.to_datum()});
  }
  return result.bytes();
}

template <class Pattern>
constexpr std::array<Builtin, 8> match_operators() {
  return {function<is_like<Pattern, true>>("textlike").as_operator("~~"),
          function<is_like<Pattern, true>>("texticlike").as_operator("~~*"),
          function<is_like<Pattern, false>>("textnlike").as_operator("!~~").negated_by("~~"),
          function<is_like<Pattern, false>>("texticnlike").as_operator("!~~*").negated_by("~~*"),
          function<matches<Pattern, true>>("textregexeq").as_operator("~"),
          function<matches<Pattern, true>>("texticregexeq").as_operator("~*"),
          function<matches<Pattern, false>>("textregexne").as_operator("!~").negated_by("~"),
          function<matches<Pattern, false>>("texticregexne").as_operator("!~*").negated_by("~*")};
}

template <class... Flags>
constexpr std::array<Builtin, 5> regexp_functions(Versions versions, bool has_names) {
  std::array all{function<search<"regexp_match", oid::text_array, Flags...>>("regexp_match"),
                 function<search<"regexp_split_to_array", oid::text_array, Flags...>>("regexp_split_to_array"),
                 set_function<search_rows<"regexp_matches", oid::text_array, Flags...>>("regexp_matches"),
                 set_function<search_rows<"regexp_split_to_table", oid::text, Flags...>>("regexp_split_to_table"),
                 function<regexp_replace<Flags...>>("regexp_replace")};
  for (Builtin& one : all) {
    one.versions = versions;
    if (has_names)
      one.parameter_names = &one == &all.back() ? "string,pattern,replacement,flags" : "string,pattern,flags";
  }
  return all;
}

constexpr auto functions = builtins(
    comparisons<"citext_", citext_oid, citext_oid, compare_citext>(),
    order_function<citext_oid, citext_oid, compare_citext>("citext_cmp"),
    extremes<"citext_", citext_oid, compare_citext>(), match_operators<Citext>(), match_operators<Text>(),
    regexp_functions<>(until(17), false), regexp_functions<>(since(18), true), regexp_functions<Text>(until(17), false),
    regexp_functions<Text>(since(18), true), function<replace>("replace"), function<split_part>("split_part"),
    function<strpos>("strpos"), function<translate>("translate"),
    other_comparison<citext_oid, compare_for_patterns, Comparison::less>("citext_pattern_lt", "~<~").negated_by("~>=~"),
    other_comparison<citext_oid, compare_for_patterns, Comparison::less_equal>("citext_pattern_le", "~<=~")
        .negated_by("~>~"),
    other_comparison<citext_oid, compare_for_patterns, Comparison::greater>("citext_pattern_gt", "~>~"),
    other_comparison<citext_oid, compare_for_patterns, Comparison::greater_equal>("citext_pattern_ge", "~>=~"),
    order_function<citext_oid, citext_oid, compare_for_patterns>("citext_pattern_cmp"),
    function<unseeded_hash>("citext_hash"), function<seeded_hash>("citext_hash_extended"),
    function<from_network>("citext").as_cast(CastContext::assignment),
    function<from_padded>("citext").as_cast(CastContext::assignment),
    function<from_boolean>("citext").as_cast(CastContext::assignment),
    function<to_padded>("bpchar").as_cast(CastContext::assignment));

constexpr std::array relabel_casts{
    RelabelCast{citext_oid, oid::text, CastContext::implicit},
    RelabelCast{citext_oid, oid::varchar, CastContext::implicit},
    RelabelCast{oid::text, citext_oid, CastContext::assignment},
    RelabelCast{oid::varchar, citext_oid, CastContext::assignment},
};

constexpr BuiltinClass classes[] = {
    {oid::none, oid::btree_method, "citext_ops", citext_oid, oid::none},
    {oid::none, oid::btree_method, "citext_pattern_ops", citext_oid, oid::none, "", false,
     KeyComparison::characters_bytewise},
    {oid::none, oid::hash_method, "citext_ops", citext_oid, oid::none},
};

constexpr Module members{types, functions, relabel_casts, classes};
constexpr const Module* modules[] = {&members};
constexpr std::string_view versions[] = {"1.4", "1.5", "1.6"};
constexpr LaterVersion later_versions[] = {{"1.7", since(18)}, {"1.8", since(18)}};

}  // namespace

extern constinit const ExtensionDescriptor citext_extension{
    .name = "citext",
    .comment = "data type for case-insensitive character strings",
    .versions = versions,
    .modules = modules,
    .later_versions = later_versions};

}  // namespace pgwisp
