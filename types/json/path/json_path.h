#pragma once

#include <functional>
#include <string>

#include "base/arena.h"
#include "types/json/jsonb.h"

/// The SQL/JSON path language. A jsonpath value is the path's text in its standard spelling.
namespace pgwisp::json_path {

enum class Kind : std::uint8_t {
  // What a chain of accessors can start from.
  literal,
  root,
  current,
  variable,
  last,
  // Accessors: `operands[0]` gives the items that they apply to.
  member,
  any_member,
  any_element,
  /// The other operands are `range`s.
  elements,
  descendants,
  /// `operands[1]` is the predicate.
  filter,
  /// The other operands are its arguments, which are literals.
  method,
  /// One subscript, or the two of `a to b`.
  range,
  // Arithmetic and predicates, with their symbol in `name`.
  sign,
  arithmetic,
  comparison,
  starts_with,
  like_regex,
  exists,
  is_unknown,
  negation,
  conjunction,
  disjunction,
};

struct Node {
  static constexpr std::uint32_t deepest = 0xffffffff;

  Kind kind = Kind::root;
  std::vector<const Node*> operands;
  /// A key, variable, method, symbol or pattern.
  std::string name;
  /// Of `like_regex`.
  std::string flags;
  Jsonb value;
  /// The levels of `.**`, where `deepest` stands for `last`.
  std::uint32_t first_level = 0;
  std::uint32_t last_level = deepest;

  /// Of `like_regex`: the pattern, with the flags as its embedded options.
  std::string regular_expression() const;
  bool is_predicate() const { return kind >= Kind::comparison; }
};

struct Path {
  bool is_strict = false;
  const Node* root = nullptr;
};

/// The nodes live in the arena. Raises 42601 for bad syntax.
Path parse(Arena& arena, std::string_view text);
void write(Buffer& out, const Path& path);

/// Whether the path gives the same in every time zone. `type_of` gives the SQL type of a variable, or none.
bool is_immutable(const Path& path, const std::function<Oid(std::string_view name)>& type_of);

}  // namespace pgwisp::json_path
