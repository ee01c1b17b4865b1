#include "runtime/interrupts.h"
#include "types/containers/array.h"
#include "types/define.h"
#include "types/json/jsonb.h"

namespace pgwisp {
namespace {

bool has_element_containing(Jsonb array, Jsonb part);

bool contains_nested(Jsonb whole, Jsonb part) {
  check_stack_depth();
  check_interrupts();
  if (whole.kind() != part.kind()) return false;
  if (part.is_scalar()) return compare_jsonb(whole, part) == 0;
  for (std::size_t index = 0; index < part.size(); ++index) {
    if (part.kind() == JsonKind::array) {
      if (!has_element_containing(whole, part[index])) return false;
    } else if (const std::optional<Jsonb> member = whole.field(part.key(index));
               !member || !contains_nested(*member, part[index])) {
      return false;
    }
  }
  return true;
}

bool has_element_containing(Jsonb array, Jsonb part) {
  for (std::size_t index = 0; index < array.size(); ++index) {
    if (contains_nested(array[index], part)) return true;
  }
  return false;
}

bool contains(Jsonb whole, Jsonb part) {
  return whole.kind() == JsonKind::array && part.is_scalar() ? has_element_containing(whole, part)
                                                             : contains_nested(whole, part);
}

bool contained(Jsonb part, Jsonb whole) { return contains(whole, part); }

bool exists(Jsonb document, Text key) {
  const auto is_key = [&](Jsonb value) { return value.kind() == JsonKind::string && value.string() == key; };
  if (document.kind() != JsonKind::array) return is_key(document) || document.field(key).has_value();
  for (std::size_t index = 0; index < document.size(); ++index) {
    if (is_key(document[index])) return true;
  }
  return false;
}

template <bool All>
bool exist(Jsonb document, TextArray keys) {
  for (const Datum key : keys) {
    check_interrupts();
    if (!key.is_null() && exists(document, key.bytes()) != All) return !All;
  }
  return All;
}

constexpr auto functions = builtins(
    function<contains>("jsonb_contains").as_operator("@>"), function<contained>("jsonb_contained").as_operator("<@"),
    function<exists>("jsonb_exists").as_operator("?"), function<exist<false>>("jsonb_exists_any").as_operator("?|"),
    function<exist<true>>("jsonb_exists_all").as_operator("?&"));

}  // namespace

extern constinit const Module json_containment_module{.functions = functions};

}  // namespace pgwisp
