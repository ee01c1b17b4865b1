#include "types/search/documents.h"

#include "base/ascii.h"
#include "runtime/interrupts.h"

namespace pgwisp::text_search {
namespace {

void add_part(JsonParts& parts, Jsonb word) {
  constexpr std::string_view hint = R"(The flags are "string", "numeric", "boolean", "key" and "all".)";
  if (word.kind() != JsonKind::string)
    throw SqlError(SqlState::invalid_parameter_value, "flag array element is not a string").hint("{}", hint);
  const std::string name = ascii::to_lower(word.string());
  if (name == "all") {
    parts = {true, true, true, true};
  } else if (name == "string") {
    parts.strings = true;
  } else if (name == "numeric") {
    parts.numbers = true;
  } else if (name == "boolean") {
    parts.booleans = true;
  } else if (name == "key") {
    parts.keys = true;
  } else {
    throw SqlError(SqlState::invalid_parameter_value, "wrong flag in flag array: \"{}\"", word.string())
        .hint("{}", hint);
  }
}

template <class Document>
void add_value(Analyzer& analyzer, Document value, JsonParts parts, Arena& arena) {
  check_stack_depth();
  check_interrupts();
  const JsonKind kind = value.kind();
  if (kind == JsonKind::string && parts.strings) analyzer.add_to_vector(value.string(arena), true);
  if ((kind == JsonKind::number && parts.numbers) || (kind == JsonKind::boolean && parts.booleans))
    analyzer.add_to_vector(value.text(arena), true);
  if (value.is_scalar()) return;
  for (const JsonChild<Document>& child : value.children(arena)) {
    if (kind == JsonKind::object && parts.keys) analyzer.add_to_vector(child.key, true);
    add_value(analyzer, child.value, parts, arena);
  }
}

void write_headlines(Buffer& out, Json value, Headliner& headliner, Arena& arena) {
  check_stack_depth();
  check_interrupts();
  if (value.kind() == JsonKind::string) return write_json_string(out, headliner.headline(value.string(arena)));
  if (value.is_scalar()) return out.append(value.text(arena));
  const bool is_object = value.kind() == JsonKind::object;
  out.append(is_object ? '{' : '[');
  const std::span<JsonChild<Json>> children = value.children(arena);
  for (const JsonChild<Json>& child : children) {
    if (&child != children.data()) out.append(',');
    if (is_object) {
      write_json_string(out, child.key);
      out.append(':');
    }
    write_headlines(out, child.value, headliner, arena);
  }
  out.append(is_object ? '}' : ']');
}

void add_headlines(JsonbBuilder& builder, Jsonb value, Headliner& headliner) {
  check_stack_depth();
  check_interrupts();
  if (value.kind() == JsonKind::string) return builder.add_string(headliner.headline(value.string()));
  if (value.is_scalar()) return builder.add(value);
  builder.open(value.kind());
  for (std::size_t index = 0; index < value.size(); ++index) {
    if (value.kind() == JsonKind::object) builder.add_key(value.key(index));
    add_headlines(builder, value[index], headliner);
  }
  builder.close();
}

}  // namespace

JsonParts JsonParts::listed_in(Jsonb filter) {
  if (filter.kind() == JsonKind::object)
    throw SqlError(SqlState::invalid_parameter_value, "wrong flag type, only arrays and scalars are allowed");
  JsonParts parts;
  if (filter.is_scalar()) add_part(parts, filter);
  for (std::size_t index = 0; !filter.is_scalar() && index < filter.size(); ++index) add_part(parts, filter[index]);
  return parts;
}

void add_document(Analyzer& analyzer, Json document, JsonParts parts, Arena& arena) {
  add_value(analyzer, document, parts, arena);
}

void add_document(Analyzer& analyzer, Jsonb document, JsonParts parts, Arena& arena) {
  add_value(analyzer, document, parts, arena);
}

Json with_headlines(Json document, Headliner& headliner, Arena& arena) {
  Buffer text;
  write_headlines(text, document, headliner, arena);
  return Json(arena.copy(text.view()));
}

Jsonb with_headlines(Jsonb document, Headliner& headliner, Arena& arena) {
  JsonbBuilder builder;
  add_headlines(builder, document, headliner);
  return builder.finish(arena);
}

}  // namespace pgwisp::text_search
