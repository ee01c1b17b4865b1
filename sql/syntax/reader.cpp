// Reads what all statement families share: names, type names, options and integers.
#include "sql/syntax/reader.h"

#include <algorithm>
#include <charconv>
#include <string>

#include "base/ascii.h"

namespace pgwisp::syntax {
namespace {

bool is_word_part(char c) { return ascii::is_letter(c) || ascii::is_digit(c) || c == '_' || c == '$' || c & 0x80; }

/// The length of the comment, quoted text, word or single character that starts the text.
std::size_t token_length(std::string_view text) {
  std::size_t length = 1;
  if (text.starts_with("--")) return std::min(text.find_first_of("\r\n"), text.size());
  if (text.starts_with("/*")) {
    length = 2;
    for (int depth = 1; depth > 0 && length < text.size();) {
      const std::string_view pair = text.substr(length, 2);
      const int change = static_cast<int>(pair == "/*") - static_cast<int>(pair == "*/");
      depth += change;
      length += change != 0 ? 2 : 1;
    }
  } else if (text[0] == '"' || text[0] == '\'') {
    length = std::min(text.find(text[0], 1), text.size() - 1) + 1;
  } else if (is_word_part(text[0])) {
    while (length < text.size() && is_word_part(text[length])) ++length;
  }
  return length;
}

QualifiedName qualify(Names parts, int location) {
  if (parts.size() > 3) {
    std::string dotted;
    for (const std::string_view part : parts) dotted.append(dotted.empty() ? "" : ".").append(part);
    throw SqlError(SqlState::syntax_error, "improper qualified name (too many dotted names): {}", dotted).at(location);
  }
  const auto from_end = [&](std::size_t back) { return back < parts.size() ? parts[parts.size() - 1 - back] : ""; };
  return {.database = from_end(2), .schema = from_end(1), .name = from_end(0), .location = location};
}

}  // namespace

SqlError unsupported_node(Node node) {
  static constexpr std::pair<std::string_view, std::string_view> features[] = {
      {"AlterExtensionContentsStmt", "changing an extension's members"},
      {"AlterExtensionStmt", "ALTER EXTENSION UPDATE"},
      {"AlterSystemStmt", "ALTER SYSTEM"},
      {"AlterTableMoveAllStmt", "tablespaces"},
      {"CreateCastStmt", "user-defined casts"},
      {"CreateEventTrigStmt", "event triggers"},
      {"CreateFdwStmt", "foreign data wrappers"},
      {"CreateForeignServerStmt", "foreign servers"},
      {"CreateForeignTableStmt", "foreign tables"},
      {"CreateOpClassStmt", "user-defined operator classes"},
      {"CreatePolicyStmt", "row security"},
      {"CreatePublicationStmt", "publications"},
      {"CreateStatsStmt", "extended statistics"},
      {"CreateSubscriptionStmt", "subscriptions"},
      {"CreateTableSpaceStmt", "tablespaces"},
      {"RangeTableFunc", "XMLTABLE"},
      {"RuleStmt", "rules"},
      {"XmlExpr", "XML"},
      {"XmlSerialize", "XML"}};
  const auto* known = std::ranges::find(features, node.kind(), [](const auto& feature) { return feature.first; });
  return not_supported(known != std::end(features) ? known->second : node.kind()).at(node.location());
}

std::int32_t Reader::integer(Node node, int after) const {
  if (const std::int64_t value = node.integer(); value != 0 || after < 0) return static_cast<std::int32_t>(value);
  // The JSON says only that it is not positive. Without a minus sign, the number found is 0 or another's.
  bool is_negated = false;
  std::string_view rest = source_.substr(after);
  for (; !rest.empty() && rest[0] != ',' && rest[0] != ';' && rest[0] != ')'; rest.remove_prefix(token_length(rest))) {
    if (rest[0] == '-' && !rest.starts_with("--")) is_negated = true;
    if (!ascii::is_digit(rest[0])) continue;
    std::int32_t magnitude = 0;
    if (is_negated) std::from_chars(rest.data(), rest.data() + rest.size(), magnitude);
    return -magnitude;
  }
  return 0;
}

Names Reader::names(Node strings) {
  return list(strings, [&](Node string) { return text(string); });
}

QualifiedName Reader::qualified_name(Node parts, int location) { return qualify(names(parts), location); }

RelationName Reader::relation_name(Node node) {
  RelationName name{{text(node["catalogname"]), text(node["schemaname"]), text(node["relname"]), node.location()}};
  const std::string_view persistence = node["relpersistence"].text();
  if (!persistence.empty()) name.persistence = static_cast<RelationName::Persistence>(persistence[0]);
  return name;
}

const TypeName* Reader::type_name(Node node) {
  if (!node) return nullptr;
  auto* type = make<TypeName>();
  Names parts = names(node["names"]);
  if (node["pct_type"].flag()) {
    type->column = parts.back();
    parts = parts.first(parts.size() - 1);
  }
  static_cast<QualifiedName&>(*type) = qualify(parts, node.location());
  type->modifiers = expressions(node["typmods"]);
  type->array_dimensions = static_cast<int>(node["arrayBounds"].size());
  type->is_set = node["setof"].flag();
  return type;
}

Option Reader::option(Node node) {
  Option option{.prefix = text(node["defnamespace"]), .name = text(node["defname"]), .location = node.location()};
  Node value = node["arg"];
  if (!value) return option;
  std::string_view kind = value.kind();
  int number_location = option.location;
  if (value.is("A_Const")) {
    number_location = value.location();
    using Field = std::pair<std::string_view, std::string_view>;
    for (const auto& [field, field_kind] :
         {Field{"ival", "Integer"}, Field{"fval", "Float"}, Field{"boolval", "Boolean"}, Field{"sval", "String"}}) {
      if (!value[field]) continue;
      kind = field_kind;
      value = value[field];
      break;
    }
  }
  if (kind == "Integer") {
    option.kind = Option::integer;
    option.value = integer(value, number_location);
    option.text = arena_.copy(std::to_string(option.value));
  } else if (kind == "Boolean") {
    option.kind = Option::boolean;
    option.value = value.flag() ? 1 : 0;
    option.text = value.flag() ? "true" : "false";
  } else if (kind == "Float" || kind == "String") {
    option.kind = kind == "Float" ? Option::number : Option::string;
    option.text = text(value);
  } else if (kind == "TypeName") {
    option.kind = Option::type;
    option.type_name = type_name(value);
    option.text = option.type_name->name;
  } else if (kind == "List") {
    option.kind = Option::list;
    option.names = names(value);
    if (option.names.size() == 1) option.text = option.names[0];
  } else if (kind == "A_Star") {
    option.kind = Option::star;
    option.text = "*";
  } else {
    throw unsupported_node(value);
  }
  return option;
}

List<Option> Reader::options(Node nodes) {
  return list(nodes, [&](Node node) { return option(node); });
}

bool Option::as_boolean() const {
  if (kind == none) return true;
  if ((kind == integer || kind == boolean) && (value == 0 || value == 1)) return value == 1;
  if (ascii::equal_ignoring_case(text, "true") || ascii::equal_ignoring_case(text, "on")) return true;
  if (ascii::equal_ignoring_case(text, "false") || ascii::equal_ignoring_case(text, "off")) return false;
  throw SqlError(SqlState::syntax_error, "{} requires a Boolean value", name);
}

std::int64_t Option::as_integer() const {
  if (kind == integer) return value;
  if (kind != number) throw SqlError(SqlState::syntax_error, "{} requires a numeric value", name);
  std::int64_t wide = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), wide);
  if (error == std::errc::result_out_of_range) {
    throw SqlError(SqlState::numeric_value_out_of_range, "value \"{}\" is out of range for type bigint", text);
  }
  if (error != std::errc() || end != text.data() + text.size()) {
    throw SqlError(SqlState::invalid_text_representation, "invalid input syntax for type bigint: \"{}\"", text);
  }
  return wide;
}

std::string_view Option::as_text() const {
  if (kind == none) throw SqlError(SqlState::syntax_error, "{} requires a parameter", name);
  return text;
}

}  // namespace pgwisp::syntax
