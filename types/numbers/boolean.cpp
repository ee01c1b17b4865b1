#include "base/ascii.h"
#include "types/numbers/integers/integer.h"
#include "types/numbers/scalar_ops.h"

namespace pgwisp {

std::optional<bool> parse_boolean(std::string_view word) {
  const auto abbreviates = [word](std::string_view full, std::size_t shortest = 1) {
    return word.size() >= shortest && ascii::equal_ignoring_case(word, full.substr(0, word.size()));
  };
  if (abbreviates("true") || abbreviates("yes") || abbreviates("on", 2) || word == "1") return true;
  if (abbreviates("false") || abbreviates("no") || abbreviates("off", 2) || word == "0") return false;
  return std::nullopt;
}

namespace {

Datum input(std::string_view text, const Io&) {
  if (const std::optional<bool> value = parse_boolean(ascii::trim(text))) return Datum::of_bool(*value);
  raise_invalid_text("boolean", text);
}

constexpr TypeOps ops = ordered_as_integer({
    .representation = oid::boolean,
    .wire_form = WireForm::boolean,
    .input = input,
    .output = [](Buffer& out, Datum value, const Io&) { out.append(value.is_true() ? 't' : 'f'); },
    .receive = [](ByteReader& in, const Io&) { return Datum::of_bool(in.read<std::uint8_t>() != 0); },
    .send = send_integer<std::uint8_t>,
});

constexpr Type types[] = {{.oid = oid::boolean,
                           .name = "bool",
                           .sql_name = "boolean",
                           .category = TypeCategory::boolean,
                           .preferred = true,
                           .length = 1,
                           .array = oid::boolean_array,
                           .ops = &ops}};

template <Oid String>
BytesOf<String> to_word(bool value) {
  return std::string_view(value ? "true" : "false");
}
std::int32_t to_integer(bool value) { return value ? 1 : 0; }
bool from_integer(std::int32_t value) { return value != 0; }
bool both(bool left, bool right) { return left && right; }
bool either(bool left, bool right) { return left || right; }

template <auto Combine>
struct Fold {
  std::optional<bool> so_far;

  void add(bool value) { so_far = Combine(so_far.value_or(value), value); }
  std::optional<bool> result() const { return so_far; }
};

constexpr auto functions = builtins(comparisons<"bool", oid::boolean, oid::boolean, compare_integers>(),
                                    function<scalar_detail::order<oid::boolean, compare_integers>>("btboolcmp"),
                                    function<to_word<oid::text>>("text").as_cast(CastContext::assignment),
                                    function<to_word<oid::varchar>>("varchar").as_cast(CastContext::assignment),
                                    function<to_word<oid::bpchar>>("bpchar").as_cast(CastContext::assignment),
                                    function<to_integer>("int4").as_cast(CastContext::explicit_only),
                                    function<from_integer>("bool").as_cast(CastContext::explicit_only),
                                    function<both>("booland_statefunc"), function<either>("boolor_statefunc"),
                                    aggregate<Fold<both>>("bool_and").known_as(Intrinsic::minimum).combining(),
                                    aggregate<Fold<both>>("every").known_as(Intrinsic::minimum).combining(),
                                    aggregate<Fold<either>>("bool_or").known_as(Intrinsic::maximum).combining());

constexpr BuiltinClass classes[] = {
    {10003, oid::btree_method, "bool_ops", oid::boolean, 424},
    {10048, oid::hash_method, "bool_ops", oid::boolean, 2222},
};

}  // namespace

extern constinit const Module boolean_module{.types = types, .functions = functions, .classes = classes};

}  // namespace pgwisp
