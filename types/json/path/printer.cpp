#include "runtime/interrupts.h"
#include "types/json/path/json_path.h"

namespace pgwisp::json_path {
namespace {

constexpr int tightest = 6;

int precedence(const Node& node) {
  switch (node.kind) {
    case Kind::disjunction: return 0;
    case Kind::conjunction: return 1;
    case Kind::comparison:
    case Kind::starts_with: return 2;
    case Kind::arithmetic: return node.name == "+" || node.name == "-" ? 3 : 4;
    case Kind::sign: return 5;
    default: return tightest;
  }
}

class Printer {
 public:
  explicit Printer(Buffer& out) : out_(out) {}

  /// `encloses` puts an operator in parentheses.
  void print(const Node& node, bool encloses = false) {
    check_stack_depth();
    const bool is_enclosed = encloses && (precedence(node) < tightest || node.kind == Kind::like_regex);
    if (is_enclosed) out_.append('(');
    if (node.kind >= Kind::member && node.kind <= Kind::method) {
      print_base(*node.operands[0]);
      print_accessor(node);
    } else {
      print_plain(node);
    }
    if (is_enclosed) out_.append(')');
  }

 private:
  void print_between(std::string_view before, const Node& node, std::string_view after) {
    out_.append(before);
    print(node);
    out_.append(after);
  }

  void print_base(const Node& base) {
    const bool is_number = base.kind == Kind::literal && base.value.kind() == JsonKind::number;
    is_number || base.kind >= Kind::sign ? print_between("(", base, ")") : print(base);
  }

  void print_operand(const Node& parent, std::size_t index) {
    print(*parent.operands[index], precedence(*parent.operands[index]) <= precedence(parent));
  }

  void print_plain(const Node& node) {
    switch (node.kind) {
      case Kind::literal: return node.value.write(out_);
      case Kind::root: return out_.append('$');
      case Kind::current: return out_.append('@');
      case Kind::last: return out_.append("last");
      case Kind::variable: out_.append('$'); return write_json_string(out_, node.name);
      case Kind::exists: return print_between("exists (", *node.operands[0], ")");
      case Kind::is_unknown: return print_between("(", *node.operands[0], ") is unknown");
      case Kind::negation: return print_between("!(", *node.operands[0], ")");
      case Kind::sign: out_.append(node.name); return print_operand(node, 0);
      case Kind::like_regex:
        print_operand(node, 0);
        out_.append(" like_regex ");
        write_json_string(out_, node.name);
        return out_.append(node.flags.empty() ? "" : " flag \"" + node.flags + '"');
      case Kind::range:
        print(*node.operands[0]);
        if (node.operands.size() > 1) print_between(" to ", *node.operands[1], "");
        return;
      default:
        print_operand(node, 0);
        out_.append(' ' + node.name + ' ');
        print_operand(node, 1);
    }
  }

  void print_accessor(const Node& node) {
    switch (node.kind) {
      case Kind::member: out_.append('.'); return write_json_string(out_, node.name);
      case Kind::any_member: return out_.append(".*");
      case Kind::any_element: return out_.append("[*]");
      case Kind::filter: return print_between("?(", *node.operands[1], ")");
      case Kind::descendants: return print_levels(node);
      case Kind::elements:
        for (std::size_t index = 1; index < node.operands.size(); ++index)
          print_between(index == 1 ? "[" : ",", *node.operands[index], "");
        return out_.append(']');
      default:
        out_.append('.' + node.name + '(');
        for (std::size_t index = 1; index < node.operands.size(); ++index)
          print_between(index == 1 ? "" : ",", *node.operands[index], "");
        out_.append(')');
    }
  }

  void print_levels(const Node& node) {
    const auto text_of = [](std::uint32_t level) { return level == Node::deepest ? "last" : std::to_string(level); };
    out_.append(".**");
    if (node.first_level == 0 && node.last_level == Node::deepest) return;
    out_.append('{' + text_of(node.first_level) +
                (node.first_level == node.last_level ? "" : " to " + text_of(node.last_level)) + '}');
  }

  Buffer& out_;
};

}  // namespace

void write(Buffer& out, const Path& path) {
  if (path.is_strict) out.append("strict ");
  Printer(out).print(*path.root, true);
}

}  // namespace pgwisp::json_path
