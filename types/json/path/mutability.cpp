#include "runtime/interrupts.h"
#include "types/json/path/datetime.h"
#include "types/json/path/json_path.h"

namespace pgwisp::json_path {
namespace {

/// What is known of the items of an expression.
enum class Moments : std::uint8_t { none, zoned, local, either };

/// Looks for conversions of dates and times, and for comparisons that may need a zone.
struct ZoneFinder {
  Moments survey(const Node& node, Moments current) {
    check_stack_depth();
    check_interrupts();
    if (node.kind == Kind::current) return current;
    if (node.kind == Kind::variable) return of_type(type_of(node.name));
    if (node.operands.empty()) return Moments::none;
    const Moments first = survey(*node.operands[0], current);
    Moments last = Moments::none;
    for (const Node* operand : std::span(node.operands).subspan(1))
      last = survey(*operand, node.kind == Kind::filter ? first : current);
    switch (node.kind) {
      case Kind::comparison:
        if (first != Moments::none && last != Moments::none && (first != last || first == Moments::either))
          needs_zone = true;
        return Moments::none;
      case Kind::method: return of_method(node);
      case Kind::filter: return first;
      case Kind::elements:
      case Kind::any_element: return is_lax ? first : Moments::none;
      case Kind::descendants: return node.first_level == 0 ? first : Moments::none;
      default: return Moments::none;
    }
  }

  static Moments of_type(Oid type) {
    if (type == oid::timetz || type == oid::timestamptz) return Moments::zoned;
    return type == oid::date || type == oid::time || type == oid::timestamp ? Moments::local : Moments::none;
  }

  Moments of_method(const Node& method) {
    if (method.name == "datetime") {
      if (method.operands.size() == 1) return Moments::either;
      return has_zone(method.operands[1]->value.string()) ? Moments::zoned : Moments::local;
    }
    const Moments made = of_type(datetime_type_of_method(method.name));
    if (made != Moments::none) needs_zone = true;
    return made;
  }

  const std::function<Oid(std::string_view)>& type_of;
  bool is_lax;
  bool needs_zone = false;
};

}  // namespace

bool is_immutable(const Path& path, const std::function<Oid(std::string_view)>& type_of) {
  ZoneFinder finder{type_of, !path.is_strict};
  finder.survey(*path.root, Moments::none);
  return !finder.needs_zone;
}

}  // namespace pgwisp::json_path
