#pragma once

#include "types/json/jsonb.h"

namespace pgwisp {

/// A view of a json value, which is valid JSON text kept as it was written. It reads as `Jsonb` does, so that
/// one template serves both, but parses again for each question.
class Json {
 public:
  static constexpr Oid type_oid = oid::json;
  static Json from(Datum value) { return Json(value.bytes()); }
  /// Raises 22P02 unless the text is valid.
  static Json parse(Arena& arena, std::string_view text);

  Json() : text_("null") {}
  explicit Json(std::string_view valid_text) : text_(valid_text) {}
  Datum to_datum() const { return Datum::of_bytes(text_); }

  JsonKind kind() const;
  bool is_scalar() const { return kind() < JsonKind::array; }
  std::string_view string(Arena& arena) const;
  /// In the order in which they were written, repeated keys included.
  std::span<JsonChild<Json>> children(Arena& arena) const;
  std::optional<Json> field(Arena& arena, std::string_view name) const;
  std::optional<Json> element(Arena& arena, std::int64_t index) const;
  /// Whether no object in it has a key twice. It raises the errors of escapes that jsonb would.
  bool has_unique_keys(Arena& arena) const;
  /// Without the blanks around it.
  std::string_view text(Arena& arena) const;

 private:
  std::string_view text_;
};

/// The value as `->>` gives it: a string without its quotes, and nothing for null.
template <class Document>
std::optional<std::string_view> json_as_text(Arena& arena, const Document& value) {
  if (value.kind() == JsonKind::null) return std::nullopt;
  return value.kind() == JsonKind::string ? value.string(arena) : value.text(arena);
}

/// The size of the JSON number that the text starts with, or 0.
std::size_t json_number_size(std::string_view text);

}  // namespace pgwisp
