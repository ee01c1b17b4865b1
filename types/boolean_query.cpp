#include "types/boolean_query.h"

#include <algorithm>

#include "base/arena.h"
#include "base/buffer.h"
#include "base/memory_budget.h"
#include "base/sql_error.h"
#include "base/text_cursor.h"
#include "runtime/interrupts.h"

namespace pgwisp {
namespace {

/// A part is the character of an operator, or this one, a size and an operand's bytes.
constexpr char operand_mark = '=';

struct Part {
  char symbol;
  std::string_view operand;
};

Part take_part(std::string_view& rest) {
  check_interrupts();
  Part part{rest.front(), {}};
  rest.remove_prefix(1);
  if (part.symbol != operand_mark) return part;
  part.operand = rest.substr(sizeof(std::uint32_t), load<std::uint32_t>(rest.data()));
  rest.remove_prefix(sizeof(std::uint32_t) + part.operand.size());
  return part;
}

class QueryParser {
 public:
  QueryParser(std::string_view text, const BooleanQuery::Syntax& syntax, Buffer& out)
      : text_(text), syntax_(syntax), out_(out) {}

  void parse() {
    parse_alternatives();
    if (!text_.at_end()) throw malformed();
  }

 private:
  static SqlError malformed() { return {SqlState::syntax_error, "syntax error"}; }

  bool take_operator(char symbol) {
    text_.take_while([](char c) { return c == ' '; });
    return text_.take(symbol);
  }

  void parse_alternatives() {
    check_stack_depth();
    for (parse_conjunction(0); take_operator('|'); out_.append('|')) parse_conjunction(1);
  }

  void parse_conjunction(std::size_t waiting) {
    for (parse_factor(waiting); take_operator('&'); out_.append('&')) parse_factor(waiting + 1);
  }

  void parse_factor(std::size_t waiting) {
    check_interrupts();
    if (waiting > syntax_.most_waiting) throw SqlError(syntax_.too_many_waiting, "statement too complex");
    if (syntax_.skips_white_space) text_.take_while(ascii::is_space);
    if (take_operator('!')) {
      parse_factor(waiting + 1);
      out_.append('!');
    } else if (text_.take('(')) {
      parse_alternatives();
      if (!take_operator(')')) throw malformed();
    } else {
      out_.append(operand_mark);
      out_.append(sizeof(std::uint32_t), 0);
      const std::size_t start = out_.size();
      syntax_.read_operand(text_, out_);
      check_value_size(out_.size());
      store(out_.data() + start - sizeof(std::uint32_t), static_cast<std::uint32_t>(out_.size() - start));
    }
  }

  TextCursor text_;
  const BooleanQuery::Syntax& syntax_;
  Buffer& out_;
};

/// A part's last operand ends just before it, and any other ends just before that one begins.
struct QueryPrinter {
  struct Node : Part {
    std::size_t first;
  };

  void print(std::size_t place, bool is_whole) const {
    check_stack_depth();
    check_interrupts();
    const Node& node = nodes[place];
    if (node.symbol == operand_mark) return write_operand(out, node.operand);
    if (node.symbol == '!') out.append('!');
    const bool is_enclosed =
        node.symbol == '!' ? nodes[place - 1].symbol != operand_mark : node.symbol == '|' && !is_whole;
    if (is_enclosed) out.append("( ");
    if (node.symbol != '!') {
      print(nodes[place - 1].first - 1, false);
      out.append(node.symbol == '&' ? " & " : " | ");
    }
    print(place - 1, node.symbol == '!');
    if (is_enclosed) out.append(" )");
  }

  Buffer& out;
  void (*write_operand)(Buffer& out, std::string_view operand);
  std::vector<Node> nodes;
};

using Clauses = std::vector<std::vector<IndexToken>>;

/// Moves the shorter list, so that a long chain of joins takes little more than linear time.
template <class T>
std::vector<T> joined(std::vector<T> one, std::vector<T> other) {
  if (one.size() < other.size()) one.swap(other);
  std::ranges::move(other, std::back_inserter(one));
  return one;
}

Clauses either(Clauses left, Clauses right) {
  Clauses common;
  if (left.empty() || right.empty()) return common;
  const auto shortest = [](Clauses& clauses) {
    return std::move(*std::ranges::min_element(clauses, {}, [](const auto& clause) { return clause.size(); }));
  };
  common.push_back(joined(shortest(left), shortest(right)));
  return common;
}

}  // namespace

Datum BooleanQuery::parse(Arena& arena, std::string_view text, const Syntax& syntax) {
  Buffer parts;
  QueryParser(text, syntax, parts).parse();
  return Datum::of_bytes(arena.copy(parts.view()));
}

void BooleanQuery::write(Buffer& out, void (*write_operand)(Buffer&, std::string_view)) const {
  QueryPrinter printer{out, write_operand, {}};
  std::vector<QueryPrinter::Node>& nodes = printer.nodes;
  for (std::string_view rest = bytes_; !rest.empty();) {
    const Part part = take_part(rest);
    std::size_t first = part.symbol == operand_mark ? nodes.size() : nodes.back().first;
    if (part.symbol == '&' || part.symbol == '|') first = nodes[first - 1].first;
    nodes.push_back({part, first});
  }
  printer.print(nodes.size() - 1, true);
}

bool BooleanQuery::holds(const std::function<bool(std::string_view)>& test) const {
  // A short string takes no memory from the heap.
  std::string results;
  for (std::string_view rest = bytes_; !rest.empty();) {
    const Part part = take_part(rest);
    if (part.symbol == operand_mark) {
      results.push_back(static_cast<char>(test(part.operand)));
    } else if (part.symbol == '!') {
      results.back() ^= 1;
    } else {
      const char right = results.back();
      results.pop_back();
      results.back() = static_cast<char>(part.symbol == '&' ? results.back() & right : results.back() | right);
    }
  }
  return results.back() != 0;
}

TokenQuery BooleanQuery::required_tokens(std::optional<IndexToken> (*token_of)(std::string_view)) const {
  std::vector<Clauses> results;
  for (std::string_view rest = bytes_; !rest.empty();) {
    const Part part = take_part(rest);
    if (part.symbol == operand_mark) {
      Clauses& clauses = results.emplace_back();
      if (const std::optional<IndexToken> token = token_of(part.operand)) clauses.push_back({*token});
    } else if (part.symbol == '!') {
      results.back().clear();
    } else {
      Clauses right = std::move(results.back());
      results.pop_back();
      Clauses& left = results.back();
      left = part.symbol == '&' ? joined(std::move(left), std::move(right)) : either(std::move(left), std::move(right));
    }
  }
  return {.clauses = std::move(results.back())};
}

}  // namespace pgwisp
