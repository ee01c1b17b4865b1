#include <algorithm>

#include "extensions/hstore/pairs.h"
#include "types/containers/array.h"
#include "types/define.h"

// Looking into an hstore, and making one of another.
namespace pgwisp::hstore {
namespace {

DatumOf<oid::text> fetch_value(Pairs pairs, Text key) { return {pairs.find(key).value_or(Datum::null())}; }

TextArray fetch_values(Arena& arena, Pairs pairs, TextArray keys) {
  return map_array(arena, keys, ElementType::builtin(oid::text),
                   [&](Datum key) { return key.is_null() ? key : fetch_value(pairs, key.bytes()).datum; });
}

bool has_key(Pairs pairs, Text key) { return pairs.find(key).has_value(); }
bool has_value(Pairs pairs, Text key) { return !fetch_value(pairs, key).datum.is_null(); }

/// Whether any key that is not NULL is present, or whether any is absent.
bool finds_key(Pairs pairs, const Array& keys, bool is_present) {
  for (const Datum key : keys) {
    if (!key.is_null() && has_key(pairs, key.bytes()) == is_present) return true;
  }
  return false;
}

bool has_any_key(Pairs pairs, TextArray keys) { return finds_key(pairs, keys, true); }
bool has_all_keys(Pairs pairs, TextArray keys) { return !finds_key(pairs, keys, false); }

bool contains(Pairs whole, Pairs part) {
  for (std::size_t index = 0; index < part.size(); ++index) {
    if (!whole.contains(part[index])) return false;
  }
  return true;
}

bool is_contained(Pairs part, Pairs whole) { return contains(whole, part); }

Pairs slice(Arena& arena, Pairs pairs, TextArray keys) {
  std::vector<Pair> kept;
  for (const Datum key : keys) {
    if (const std::optional<Datum> value = key.is_null() ? std::nullopt : pairs.find(key.bytes()))
      kept.push_back({key.bytes(), *value});
  }
  return Pairs::make(arena, std::move(kept));
}

Pairs without_pairs(Arena& arena, Pairs pairs, Pairs unwanted) {
  std::vector<Pair> kept = pairs.list();
  std::erase_if(kept, [&](const Pair& pair) { return unwanted.contains(pair); });
  return Pairs::of_ordered(arena, kept);
}

Pairs without_keys(Arena& arena, Pairs pairs, TextArray keys) {
  return without_pairs(arena, pairs, slice(arena, pairs, keys));
}

Pairs without_key(Arena& arena, Pairs pairs, Text key) {
  std::vector<Pair> kept = pairs.list();
  return std::erase_if(kept, [&](const Pair& pair) { return pair.key == key; }) == 0 ? pairs
                                                                                     : Pairs::of_ordered(arena, kept);
}

Pairs concatenation(Arena& arena, Pairs older, Pairs newer) { return older.merged(arena, newer); }

constexpr auto functions = builtins(
    function<fetch_value>("fetchval").as_operator("->"), function<fetch_values>("slice_array").as_operator("->"),
    function<slice>("slice"), function<has_key>("exist").as_operator("?"), function<has_key>("isexists"),
    function<has_any_key>("exists_any").as_operator("?|"), function<has_all_keys>("exists_all").as_operator("?&"),
    function<has_value>("defined"), function<has_value>("isdefined"), function<without_key>("delete").as_operator("-"),
    function<without_keys>("delete").as_operator("-"), function<without_pairs>("delete").as_operator("-"),
    function<concatenation>("hs_concat").as_operator("||"),
    function<contains>("hs_contains").as_operator("@>").commuted_by("<@"),
    function<is_contained>("hs_contained").as_operator("<@").commuted_by("@>"));

}  // namespace

constinit const Module operator_module{.functions = functions};

}  // namespace pgwisp::hstore
