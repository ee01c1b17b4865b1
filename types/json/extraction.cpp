#include "types/json/extraction.h"

#include <charconv>

#include "base/ascii.h"
#include "base/sql_error.h"
#include "types/containers/array.h"
#include "types/define_comparisons.h"
#include "types/json/json_text.h"

namespace pgwisp {
namespace {

template <class Document>
std::optional<Document> field(Arena& arena, Document document, Text name) {
  return document.field(arena, name);
}

template <class Document>
std::optional<Document> element(Arena& arena, Document document, std::int32_t index) {
  // jsonb keeps a lone scalar as if it were an array of one.
  if (std::is_same_v<Document, Jsonb> && document.is_scalar() && (index == 0 || index == -1)) return document;
  return document.element(arena, index);
}

template <class Document>
std::optional<Document> follow(Arena& arena, Document document, std::span<const Datum> path) {
  std::optional<Document> current = document;
  for (const Datum step : path) {
    if (!current || step.is_null()) return std::nullopt;
    const std::optional<std::int32_t> index =
        current->kind() == JsonKind::array ? json_path_index(step.bytes()) : std::nullopt;
    current = index ? current->element(arena, *index) : current->field(arena, step.bytes());
  }
  return current;
}

template <class Document>
std::optional<Document> at_path(Arena& arena, Document document, TextArray path) {
  return follow(arena, document, path.unpack(arena));
}

template <auto Extract, class Document, class Selector>
std::optional<Text> as_text(Arena& arena, Document document, Selector selector) {
  const std::optional<Document> found = Extract(arena, document, selector);
  return found ? json_as_text(arena, *found) : std::nullopt;
}

template <class Document>
Text type_of(Document document) {
  return json_kind_name(document.kind());
}

template <class Document>
std::int32_t array_length(Arena& arena, Document document) {
  if (document.kind() != JsonKind::array) {
    throw SqlError(SqlState::invalid_parameter_value, "cannot get array length of a {}",
                   document.is_scalar() ? "scalar" : "non-array");
  }
  if constexpr (std::is_same_v<Document, Jsonb>) {
    return static_cast<std::int32_t>(document.size());
  } else {
    return static_cast<std::int32_t>(document.children(arena).size());
  }
}

/// The children of a value, as the rows that `Show` makes of them.
template <class Document, auto Show>
struct Children {
  std::span<JsonChild<Document>> rest;

  auto next(Arena& arena) {
    std::optional<decltype(Show(arena, rest[0]))> row;
    if (rest.empty()) return row;
    row.emplace(Show(arena, rest[0]));
    rest = rest.subspan(1);
    return row;
  }
};

template <class Document, JsonKind Kind, auto Show>
Children<Document, Show> children(Arena& arena, Document document) {
  if (document.kind() != Kind) {
    const std::string_view found = document.is_scalar()      ? "a scalar"
                                   : Kind == JsonKind::array ? "an object"
                                                             : "an array";
    throw SqlError(SqlState::invalid_parameter_value, "cannot extract {} from {}",
                   Kind == JsonKind::array ? "elements" : "keys", found);
  }
  return {document.children(arena)};
}

template <class Document>
struct Show {
  using Child = const JsonChild<Document>&;
  static Text key(Arena&, Child child) { return child.key; }
  static Document value(Arena&, Child child) { return child.value; }
  static std::optional<Text> text(Arena& arena, Child child) { return json_as_text(arena, child.value); }
  static std::tuple<Text, Document> member(Arena&, Child child) { return {child.key, child.value}; }
  static std::tuple<Text, std::optional<Text>> member_text(Arena& arena, Child child) {
    return {child.key, text(arena, child)};
  }
};

template <class Document, FixedName Prefix>
constexpr auto extractors() {
  using Row = Show<Document>;
  constexpr JsonKind array = JsonKind::array;
  constexpr JsonKind object = JsonKind::object;
  return builtins(
      function<field<Document>>(joined_name<Prefix, "_object_field">).as_operator("->"),
      function<as_text<field<Document>, Document, Text>>(joined_name<Prefix, "_object_field_text">).as_operator("->>"),
      function<element<Document>>(joined_name<Prefix, "_array_element">).as_operator("->"),
      function<as_text<element<Document>, Document, std::int32_t>>(joined_name<Prefix, "_array_element_text">)
          .as_operator("->>"),
      function<at_path<Document>>(joined_name<Prefix, "_extract_path">).variadic().as_operator("#>"),
      function<as_text<at_path<Document>, Document, TextArray>>(joined_name<Prefix, "_extract_path_text">)
          .variadic()
          .as_operator("#>>"),
      function<type_of<Document>>(joined_name<Prefix, "_typeof">),
      function<array_length<Document>>(joined_name<Prefix, "_array_length">),
      set_function<children<Document, object, Row::key>>(joined_name<Prefix, "_object_keys">),
      set_function<children<Document, object, Row::member>>(joined_name<Prefix, "_each">).outputs("key,value"),
      set_function<children<Document, object, Row::member_text>>(joined_name<Prefix, "_each_text">)
          .outputs("key,value"),
      set_function<children<Document, array, Row::value>>(joined_name<Prefix, "_array_elements">).outputs("value"),
      set_function<children<Document, array, Row::text>>(joined_name<Prefix, "_array_elements_text">).outputs("value"));
}

constexpr auto functions = builtins(extractors<Json, "json">(), extractors<Jsonb, "jsonb">());

}  // namespace

std::optional<std::int32_t> json_path_index(std::string_view step) {
  while (!step.empty() && ascii::is_space(step[0])) step.remove_prefix(1);
  if (step.starts_with('+') && !step.starts_with("+-")) step.remove_prefix(1);
  std::int32_t index = 0;
  const auto [end, error] = std::from_chars(step.begin(), step.end(), index);
  return error == std::errc() && end == step.end() ? std::optional(index) : std::nullopt;
}

Datum jsonb_at_path(Arena& arena, Jsonb document, std::span<const Datum> path) {
  return SqlValue<std::optional<Jsonb>>::to_datum(follow(arena, document, path));
}

extern constinit const Module json_extraction_module{.functions = functions};

}  // namespace pgwisp
