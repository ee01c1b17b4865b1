#include "types/search/values/query_parser.h"

#include <unicode/uchar.h>

#include <array>
#include <optional>

#include "base/ascii.h"
#include "conversion/utf8.h"
#include "runtime/interrupts.h"
#include "types/call_context.h"
#include "types/search/values/lexeme_syntax.h"

namespace pgwisp::text_search {
namespace {

constexpr std::string_view operator_characters = "!&|()<";
constexpr std::size_t max_waiting_operators = 32;

/// A piece of a query from which stop words have been taken out. It remembers the room that they took at each end, for
/// the phrase that it becomes part of. With no node, both are the room that all of it took.
struct Piece {
  const QueryNode* node = nullptr;
  std::int64_t room_before = 0;
  std::int64_t room_after = 0;
};

Piece negated(Arena& arena, Piece piece) {
  if (piece.node != nullptr)
    piece.node = arena.make<QueryNode>(QueryNode{.item = {.term = Term::negation}, .right = piece.node});
  return piece;
}

Piece joined(Arena& arena, QueryItem item, const Piece& left, const Piece& right) {
  check_interrupts();
  const bool is_phrase = item.term == Term::phrase;
  const std::int64_t between = left.room_after + item.distance + right.room_before;
  if (left.node == nullptr && right.node == nullptr) {
    const std::int64_t room = is_phrase ? between : std::max(left.room_before, right.room_before);
    return {nullptr, room, room};
  }
  if (left.node == nullptr) return is_phrase ? Piece{right.node, between, right.room_after} : right;
  if (right.node == nullptr) return is_phrase ? Piece{left.node, left.room_before, between} : left;
  if (is_phrase) item.distance = static_cast<std::int16_t>(between);
  const QueryNode* node = arena.make<QueryNode>(QueryNode{.item = item, .left = left.node, .right = right.node});
  return is_phrase ? Piece{node, left.room_before, right.room_after} : Piece{node};
}

class QueryParser final : LexemeSink {
 public:
  QueryParser(std::string_view text, QuerySyntax syntax, Normalizer* normalizer, CallContext& context)
      : scanner_(text, "tsquery", context), syntax_(syntax), normalizer_(normalizer) {}

  const QueryNode* parse() {
    if (syntax_ == QuerySyntax::all_words || syntax_ == QuerySyntax::phrase)
      return scanner_.at_end() ? nullptr : operand(scanner_.text(), {}).node;
    scanner_.skip_spaces();
    if (scanner_.at_end()) return nullptr;
    const Piece whole = expression();
    if (!scanner_.at_end()) throw scanner_.syntax_error();
    return whole.node;
  }

  bool has_seen_operand() const { return has_seen_operand_; }

 private:
  /// An operator whose right operand has not ended.
  struct Waiting {
    QueryItem item;
    Piece left;
  };

  static bool is_operator(char character) { return operator_characters.find(character) != std::string_view::npos; }
  static int tightness(Term term) { return term == Term::disjunction ? 1 : term == Term::conjunction ? 2 : 3; }
  bool is_web() const { return syntax_ == QuerySyntax::web_search; }

  /// Up to the end, or to a closing parenthesis.
  Piece expression() {
    check_stack_depth();
    std::array<Waiting, 3> waiting;
    for (std::size_t count = 0;;) {
      Piece piece = factor(max_waiting_operators - count);
      const std::optional<QueryItem> next = is_web() ? web_operator() : written_operator();
      for (; count > 0 && (!next || tightness(next->term) <= tightness(waiting[count - 1].item.term)); --count)
        piece = joined(nodes_, waiting[count - 1].item, waiting[count - 1].left, piece);
      if (!next) return piece;
      waiting[count++] = {*next, piece};
    }
  }

  Piece factor(std::size_t max_negations) {
    std::size_t negations = 0;
    for (skip_ignored(); scanner_.take(is_web() ? '-' : '!'); skip_ignored()) {
      if (++negations > max_negations) throw SqlError(SqlState::internal_error, "tsquery stack too small");
    }
    Piece piece = is_web() ? web_operand() : written_operand();
    while (negations-- > 0) piece = negated(nodes_, piece);
    return piece;
  }

  void skip_ignored() {
    for (scanner_.skip_spaces(); is_web() && is_operator(scanner_.peek()); scanner_.skip_spaces()) {
      check_interrupts();
      scanner_.skip();
    }
  }

  Piece written_operand() {
    if (scanner_.take('(')) {
      const Piece inner = expression();
      if (!scanner_.take(')')) throw scanner_.syntax_error();
      return inner;
    }
    if (scanner_.at_end()) throw SqlError(SqlState::syntax_error, "no operand in tsquery: \"{}\"", scanner_.text());
    if (scanner_.peek() == ':' || is_operator(scanner_.peek())) throw scanner_.syntax_error();
    const std::string_view text = scanner_.read_lexeme(":!&|()<");
    QueryItem item;
    for (const bool has_marks = scanner_.take(':'); has_marks; scanner_.skip()) {
      check_interrupts();
      if (const int weight = weight_named(scanner_.peek()); weight >= 0) {
        item.weights |= 1 << weight;
      } else if (scanner_.peek() == '*') {
        item.is_prefix = true;
      } else {
        break;
      }
    }
    return operand(text, item);
  }

  std::optional<QueryItem> written_operator() {
    scanner_.skip_spaces();
    if (scanner_.at_end() || scanner_.peek() == ')') return std::nullopt;
    if (scanner_.take('&')) return QueryItem{.term = Term::conjunction};
    if (scanner_.take('|')) return QueryItem{.term = Term::disjunction};
    if (!scanner_.take('<') || (scanner_.peek() != '-' && !ascii::is_digit(scanner_.peek())))
      throw scanner_.syntax_error();
    const std::int16_t distance = checked_distance(scanner_.take('-') ? 1 : scanner_.read_number());
    if (!scanner_.take('>') || scanner_.at_end()) throw scanner_.syntax_error();
    return QueryItem{.term = Term::phrase, .distance = distance};
  }

  Piece web_operand() {
    const bool is_quoted = scanner_.take('"');
    const std::string_view rest = scanner_.rest();
    if (is_quoted) {
      const std::string_view text = rest.substr(0, rest.find('"'));
      scanner_.skip(text.size());
      scanner_.take('"');
      return operand(text, {});
    }
    const auto ends_word = [](char next) { return next == ':' || next == '"' || is_operator(next); };
    scanner_.take(':');
    for (; !scanner_.at_end() && scanner_.space_size() == 0 && !ends_word(scanner_.peek()); scanner_.skip())
      check_interrupts();
    return operand(rest.substr(0, rest.size() - scanner_.rest().size()), {});
  }

  std::optional<QueryItem> web_operator() {
    skip_ignored();
    if (scanner_.at_end()) return std::nullopt;
    return QueryItem{.term = take_or() ? Term::disjunction : Term::conjunction};
  }

  /// "or" is an operator if it is a word of its own, and more follows than the one character that ends it.
  bool take_or() {
    constexpr std::string_view word = "or";
    const std::string_view rest = scanner_.rest();
    if (rest.size() == word.size() || !ascii::equal_ignoring_case(rest.substr(0, word.size()), word)) return false;
    const char* cursor = rest.data() + word.size();
    const auto next = static_cast<UChar32>(utf8::next(cursor));
    if (next == '-' || next == '_' || u_isUAlphabetic(next) || u_isdigit(next)) return false;
    if (!scanner_.has_only_spaces_after(cursor - rest.data())) scanner_.skip(word.size());
    return scanner_.rest().size() < rest.size();
  }

  Piece operand(std::string_view text, QueryItem marks) {
    has_seen_operand_ = true;
    marks_ = marks;
    earlier_ = latest_ = {};
    earlier_place_ = latest_place_ = 0;
    if (normalizer_ == nullptr) return leaf(text);
    normalizer_->normalize(text, *this);
    end_place();
    return earlier_;
  }

  Piece leaf(std::string_view lexeme) {
    const auto excess = [&](std::string_view what) {
      return SqlError(SqlState::program_limit_exceeded, "{} in tsquery: \"{}\"", what, scanner_.text());
    };
    if (lexeme.size() > max_lexeme_size) throw excess("word is too long");
    if (text_size_ >= max_value_size) throw excess("value is too big");
    text_size_ += lexeme.size() + 1;
    return {nodes_.make<QueryNode>(QueryNode{.item = marks_, .text = nodes_.copy(lexeme)})};
  }

  void add(std::string_view lexeme, int place) override {
    if (place != latest_place_) end_place();
    latest_ = joined(nodes_, {.term = Term::conjunction}, latest_, leaf(lexeme));
    latest_place_ = place;
  }

  /// Joins the lexemes of the latest place to those before them.
  void end_place() {
    const auto distance = static_cast<std::int16_t>(latest_place_ - earlier_place_);
    const QueryItem link = syntax_ == QuerySyntax::all_words || earlier_.node == nullptr
                               ? QueryItem{.term = Term::conjunction}
                               : QueryItem{.term = Term::phrase, .distance = distance};
    earlier_ = joined(nodes_, link, earlier_, std::exchange(latest_, {}));
    earlier_place_ = latest_place_;
  }

  LexemeScanner scanner_;
  QuerySyntax syntax_;
  Normalizer* normalizer_;
  Arena nodes_;
  std::size_t text_size_ = 0;
  bool has_seen_operand_ = false;

  // The operand that is being normalized.
  QueryItem marks_;
  Piece earlier_;
  Piece latest_;
  int earlier_place_ = 0;
  int latest_place_ = 0;
};

}  // namespace

TsQuery parse_query(std::string_view text, QuerySyntax syntax, Normalizer* normalizer, CallContext& context,
                    Arena& arena) {
  QueryParser parser(text, syntax, normalizer, context);
  const QueryNode* root = parser.parse();
  if (root == nullptr) {
    context.notice({.severity = Severity::notice,
                    .state = SqlState::successful_completion,
                    .message = parser.has_seen_operand()
                                   ? "text-search query contains only stop words or doesn't contain lexemes, ignored"
                                   : fmt::format("text-search query doesn't contain lexemes: \"{}\"", text)});
  }
  return pack(arena, root);
}

std::int16_t checked_distance(std::int64_t distance) {
  if (distance >= 0 && distance <= max_distance) return static_cast<std::int16_t>(distance);
  throw SqlError(SqlState::invalid_parameter_value,
                 "distance in phrase operator must be an integer value between zero and {} inclusive", max_distance);
}

}  // namespace pgwisp::text_search
