#include "types/text/regex/program.h"

#include <unordered_map>

#include "base/sql_error.h"
#include "runtime/interrupts.h"

namespace pgwisp::regex {
namespace {

/// Of nodes, with counted repetitions and back references written out.
constexpr std::size_t max_program_size = 1'000'000;

/// Works from the last instruction to the first: each function takes what follows it, and returns its entry.
class Compiler {
 public:
  Compiler(Program& program, Direction direction) : program_(program), direction_(direction) {}

  std::uint32_t compile(const Node& node, std::uint32_t next) {
    check_stack_depth();
    check_interrupts();
    if (++size_ > max_program_size) throw too_complex();
    switch (node.kind) {
      case Node::character: return add({.kind = Instruction::character, .next = next, .node = &node});
      case Node::constraint:
      case Node::lookahead:
      case Node::lookbehind: return back_references_ > 0 ? next : condition(node, next);
      case Node::back_reference: return back_reference(node, next);
      case Node::alternatives: return alternatives(node, next);
      case Node::repetition: return repetition(*node.children.front(), node.count, next);
      default: return sequence(node.children, next);
    }
  }

 private:
  std::uint32_t add(Instruction instruction) {
    program_.instructions.push_back(instruction);
    return program_.instructions.size() - 1;
  }

  std::uint32_t fork(std::uint32_t one, std::uint32_t other) { return add({Instruction::fork, one, other}); }

  std::uint32_t condition(const Node& node, std::uint32_t next) {
    if (node.kind == Node::constraint) {
      program_.has_constraints = true;
      return add({.kind = Instruction::constraint, .next = next, .node = &node});
    }
    const auto [numbered, is_new] = lookaround_numbers_.try_emplace(&node, program_.lookarounds.size());
    if (is_new) program_.lookarounds.push_back(&node);
    return add({Instruction::lookaround, next, numbered->second});
  }

  /// The group's conditions are about its own place, so its copy has none.
  std::uint32_t back_reference(const Node& node, std::uint32_t next) {
    ++back_references_;
    const std::uint32_t entry = compile(*node.referenced, next);
    --back_references_;
    return entry;
  }

  std::uint32_t alternatives(const Node& node, std::uint32_t next) {
    std::uint32_t entry = compile(*node.children.front(), next);
    for (std::size_t index = 1; index < node.children.size(); ++index) {
      entry = fork(entry, compile(*node.children[index], next));
    }
    return entry;
  }

  std::uint32_t sequence(const std::vector<const Node*>& parts, std::uint32_t next) {
    for (std::size_t index = 0; index < parts.size(); ++index) {
      next = compile(*parts[direction_ == Direction::forward ? parts.size() - 1 - index : index], next);
    }
    return next;
  }

  std::uint32_t repetition(const Node& atom, Span count, std::uint32_t next) {
    std::uint32_t entry = next;
    if (count.max == unbounded) {
      const std::uint32_t loop = fork(next, next);
      const std::uint32_t body = compile(atom, loop);
      program_.instructions[loop].other = body;
      if (count.min == 0) return loop;
      entry = body;
      --count.min;
    } else {
      for (std::uint32_t copy = count.min; copy < count.max; ++copy) entry = fork(next, compile(atom, entry));
    }
    for (std::uint32_t copy = 0; copy < count.min; ++copy) entry = compile(atom, entry);
    return entry;
  }

  Program& program_;
  Direction direction_;
  std::size_t size_ = 0;
  int back_references_ = 0;
  std::unordered_map<const Node*, std::uint32_t> lookaround_numbers_;
};

}  // namespace

Program::Program(const Node& node, Direction direction) : instructions{{Instruction::accept}} {
  entry = Compiler(*this, direction).compile(node, 0);
}

}  // namespace pgwisp::regex
