#include "sql/plan/explain/property.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/buffer.h"
#include "runtime/interrupts.h"
#include "types/json/jsonb.h"

namespace pgwisp::plan {
namespace {

bool has_parts(const Property& property) { return property.kind >= Property::Kind::list; }

void start_line(Buffer& out, std::size_t depth) {
  check_stack_depth();
  check_interrupts();
  out.append('\n');
  out.append(std::string(2 * depth, ' '));
}

void write_scalar(Buffer& out, const Property& property) {
  if (property.kind == Property::Kind::literal) return out.append(property.value);
  write_json_string(out, property.value);
}

void write_json(Buffer& out, const Property& property, std::size_t depth) {
  if (!has_parts(property)) return write_scalar(out, property);
  const bool is_object = property.kind == Property::Kind::object;
  const bool is_one_line = !is_object && depth > 0 && !property.parts.empty() && !has_parts(property.parts.front());
  out.append(is_object ? '{' : '[');
  for (const Property& part : property.parts) {
    if (&part != property.parts.data()) out.append(is_one_line ? ", " : ",");
    if (!is_one_line) start_line(out, depth + 1);
    if (is_object) {
      write_json_string(out, part.name);
      out.append(": ");
    }
    write_json(out, part, depth + 1);
  }
  if (!is_one_line) start_line(out, depth);
  out.append(is_object ? '}' : ']');
}

/// The first part of what is itself in a list follows the dash.
void write_yaml(Buffer& out, const Property& property, std::size_t depth, bool follows_dash) {
  if (!has_parts(property)) return write_scalar(out, property);
  const bool is_list = property.kind == Property::Kind::list;
  for (const Property& part : property.parts) {
    if (!follows_dash || &part != property.parts.data()) start_line(out, depth);
    out.append(is_list ? "- " : part.name + ": ");
    write_yaml(out, part, depth + 1, is_list);
  }
}

void write_xml_text(Buffer& out, std::string_view text) {
  for (const char letter : text) {
    switch (letter) {
      case '&': out.append("&amp;"); break;
      case '<': out.append("&lt;"); break;
      case '>': out.append("&gt;"); break;
      case '\r': out.append("&#x0d;"); break;
      default: out.append(letter);
    }
  }
}

void write_xml(Buffer& out, const Property& property, std::size_t depth) {
  std::string tag = property.name;
  std::ranges::replace(tag, ' ', '-');
  start_line(out, depth);
  out.append("<" + tag + ">");
  write_xml_text(out, property.value);
  for (const Property& part : property.parts) write_xml(out, part, depth + 1);
  if (has_parts(property)) start_line(out, depth);
  out.append("</" + tag + ">");
}

}  // namespace

Property Property::number(std::string name, double value, int decimals) {
  return {std::move(name), Kind::literal, fmt::format("{:.{}f}", value, decimals)};
}

Property Property::texts(std::string name, std::vector<std::string> values) {
  Property list{std::move(name), Kind::list};
  list.parts.reserve(values.size());
  for (std::string& value : values) list.parts.push_back(text("Item", std::move(value)));
  return list;
}

std::string as_json(const Property& statements) {
  Buffer out;
  write_json(out, statements, 0);
  return std::string(out.view());
}

std::string as_yaml(const Property& statements) {
  Buffer out;
  write_yaml(out, statements, 0, true);
  return std::string(out.view());
}

std::string as_xml(const Property& statements) {
  Buffer out;
  out.append(R"(<explain xmlns="http://www.postgresql.org/2009/explain">)");
  for (const Property& statement : statements.parts) write_xml(out, statement, 1);
  out.append("\n</explain>");
  return std::string(out.view());
}

}  // namespace pgwisp::plan
