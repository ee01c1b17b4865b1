// Reads what all statement families share: names, type names and options.
#include "sql/syntax/reader.h"

#include <algorithm>
#include <charconv>
#include <string>

#include "base/ascii.h"

namespace pgwisp::syntax {
namespace {

QualifiedName qualify(Names parts, int location) {
  if (parts.size() > 3) {
    std::string dotted;
    for (const std::string_view part : parts) dotted.append(dotted.empty() ? "" : ".").append(part);
    throw SqlError(SqlState::syntax_error, "improper qualified name (too many dotted names): {}", dotted).at(location);
  }
  const auto from_end = [&](std::size_t back) { return back < parts.size() ? parts[parts.size() - 1 - back] : ""; };
  return {.database = from_end(2), .schema = from_end(1), .name = from_end(0), .location = location};
}

const TypeName* read_type_name(pg::TypeName& node, Reader& reader) {
  auto* type = reader.make<TypeName>();
  Names parts = reader.names(take(node.names));
  if (take(node.pct_type)) {
    type->column = parts.back();
    parts = parts.first(parts.size() - 1);
  }
  static_cast<QualifiedName&>(*type) = qualify(parts, node.location);
  type->modifiers = reader.expressions(take(node.typmods));
  type->array_dimensions = static_cast<int>(take(node.arrayBounds).size());
  type->is_set = take(node.setof);
  ignore(node.typemod);
  return type;
}

void read_option_value(Node value, Option& option, Reader& reader) {
  reader.refuse_parameter(value);
  if (const auto* constant = value.peek<pg::A_Const>()) value = Node(&constant->val);
  if (const auto* integer = value.peek<pg::Integer>()) {
    option.kind = Option::integer;
    option.value = integer->ival;
    option.text = reader.arena().copy(std::to_string(option.value));
  } else if (const auto* boolean = value.peek<pg::Boolean>()) {
    option.kind = Option::boolean;
    option.value = boolean->boolval ? 1 : 0;
    option.text = boolean->boolval ? "true" : "false";
  } else if (const auto* number = value.peek<pg::Float>()) {
    option.kind = Option::number;
    option.text = reader.text(number->fval);
  } else if (value.is<pg::TypeName>()) {
    option.kind = Option::type;
    option.type_name = reader.type_name(value);
    option.text = option.type_name->name;
  } else if (value.is<pg::List>()) {
    option.kind = Option::list;
    option.names = reader.names(value);
    if (option.names.size() == 1) option.text = option.names[0];
  } else if (value.is<pg::A_Star>()) {
    option.kind = Option::star;
    option.text = "*";
  } else {
    option.kind = Option::string;
    option.text = reader.text(value);
  }
}

}  // namespace

void Reader::require(Addition addition, int from) const {
  if (has(addition)) return;
  check_words(addition, from);
  throw SqlError(SqlState::syntax_error, "syntax error").at(from);
}

void Reader::check_words(Addition addition, int from) const {
  const std::size_t start = from >= 0 ? from : statement_start_;
  if (auto error = find_addition(version_, addition, source_, start, statement_end_)) throw SqlError(*error);
}

void Reader::refuse_parameter(Node node) const {
  if (const auto* parameter = node.peek<pg::ParamRef>()) throw syntax_error_at(source_, parameter->location);
}

std::string_view Reader::text(Node string) {
  return read(string, [&](pg::String& node) { return text(take(node.sval)); });
}

Names Reader::names(Node strings) {
  return list(strings, [&](Node string) { return text(string); });
}

QualifiedName Reader::qualified_name(Node parts, int location) { return qualify(names(parts), location); }

QualifiedName Reader::collation(Node clause) {
  return read(clause, [&](pg::CollateClause& node) { return qualified_name(take(node.collname), node.location); });
}

RelationName read_relation_name(pg::RangeVar& node, Reader& reader) {
  RelationName name{{reader.text(take(node.catalogname)), reader.text(take(node.schemaname)),
                     reader.text(take(node.relname)), node.location}};
  if (node.relpersistence != 0) name.persistence = static_cast<RelationName::Persistence>(take(node.relpersistence));
  name.only = !take(node.inh);
  return name;
}

RelationName Reader::relation_name(Node node) { return read(node, read_relation_name); }

const TypeName* Reader::type_name(Node node) { return read(node, read_type_name); }

Option read_option(pg::DefElem& node, Reader& reader) {
  Option option{.prefix = reader.text(take(node.defnamespace)),
                .name = reader.text(take(node.defname)),
                .location = node.location};
  if (const Node value = take(node.arg)) read_option_value(value, option, reader);
  return option;
}

List<Option> Reader::options(Node nodes) { return list(nodes, read_option); }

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
  // The grammar has checked the underscores, and any prefix such as "0x".
  std::string digits(text);
  std::erase(digits, '_');
  const std::size_t letter = digits.find_first_of("xXoObB");
  const char prefix = letter == std::string::npos ? '\0' : ascii::to_lower(digits[letter]);
  if (prefix != '\0') digits.erase(letter, 1);
  const int radix = prefix == 'x' ? 16 : prefix == 'o' ? 8 : prefix == 'b' ? 2 : 10;
  std::int64_t wide = 0;
  const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), wide, radix);
  if (error == std::errc::result_out_of_range) {
    throw SqlError(SqlState::numeric_value_out_of_range, "value \"{}\" is out of range for type bigint", text);
  }
  if (error != std::errc() || end != digits.data() + digits.size()) {
    throw SqlError(SqlState::invalid_text_representation, "invalid input syntax for type bigint: \"{}\"", text);
  }
  return wide;
}

std::string_view Option::as_text() const {
  if (kind == none) throw SqlError(SqlState::syntax_error, "{} requires a parameter", name);
  return text;
}

}  // namespace pgwisp::syntax
