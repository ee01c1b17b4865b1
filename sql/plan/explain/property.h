#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace pgwisp::plan {

/// A named part of EXPLAIN's result, in no format yet.
struct Property {
  /// A literal is a number or a boolean. The parts of a list have the names of XML's elements for them.
  enum class Kind : std::uint8_t { text, literal, list, object };

  static Property text(std::string name, std::string value) { return {std::move(name), Kind::text, std::move(value)}; }
  static Property flag(std::string name, bool value) {
    return {std::move(name), Kind::literal, value ? "true" : "false"};
  }
  static Property number(std::string name, double value, int decimals = 0);
  static Property texts(std::string name, std::vector<std::string> values);

  std::string name;
  Kind kind = Kind::text;
  std::string value;
  std::vector<Property> parts;
};

/// These write the whole document from a list of statements.
std::string as_json(const Property& statements);
std::string as_yaml(const Property& statements);
std::string as_xml(const Property& statements);

}  // namespace pgwisp::plan
