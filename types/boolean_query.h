#pragma once

#include <functional>
#include <optional>

#include "base/sql_state.h"
#include "types/index_support.h"

namespace pgwisp {

class TextCursor;

/// A view of operands joined by `!`, `&` and `|`, as ltxtquery and query_int are. An operand is any bytes. The parts
/// are held in postfix order, so nothing but reading and writing the text recurses.
class BooleanQuery {
 public:
  struct Syntax {
    /// Takes an operand from the text and appends its bytes, or raises an error.
    std::function<void(TextCursor& text, Buffer& operand)> read_operand;
    /// Whether any white space may come before an operand, rather than only blanks.
    bool skips_white_space;
    /// How many operators may wait for one operand within a pair of parentheses, and the error past that.
    std::size_t most_waiting;
    SqlState too_many_waiting;
  };

  /// Raises 42601 for a malformed text.
  static Datum parse(Arena& arena, std::string_view text, const Syntax& syntax);

  explicit BooleanQuery(Datum value) : bytes_(value.bytes()) {}

  void write(Buffer& out, void (*write_operand)(Buffer& out, std::string_view operand)) const;
  bool holds(const std::function<bool(std::string_view operand)>& test) const;
  /// What every value that satisfies it has. `token_of` gives what one that satisfies the operand has, if anything.
  TokenQuery required_tokens(std::optional<IndexToken> (*token_of)(std::string_view operand)) const;

 private:
  std::string_view bytes_;
};

}  // namespace pgwisp
