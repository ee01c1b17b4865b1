#pragma once

#include <algorithm>
#include <cstring>
#include <initializer_list>
#include <optional>
#include <type_traits>

#include "base/arena.h"
#include "base/sql_error.h"
#include "runtime/interrupts.h"
#include "sql/syntax/library/node.h"
#include "sql/syntax/parser.h"
#include "sql/syntax/syntax_expression.h"
#include "sql/syntax/versions.h"

namespace pgwisp::syntax {

struct SetVariable;

template <class Result, class Fields, class... Rest>
Fields first_parameter(Result (*)(Fields&, Rest...));
template <class Result, class Lambda, class Fields>
Fields first_parameter(Result (Lambda::*)(Fields&) const);
template <class Lambda>
decltype(first_parameter(&Lambda::operator())) first_parameter(Lambda);

/// The kind of node that a function or a lambda reads.
template <class Read>
using FieldsOf = decltype(first_parameter(std::declval<Read>()));

/// The 0A000 error for a node of a kind that nothing reads.
SqlError unsupported_node(Node node);

/// Turns the nodes of one parsed text into syntax. All that it returns is in the arena, and an absent
/// node gives null or an empty value.
///
/// Nothing that was written can be dropped in silence. `read` hands out a copy of a node, whose fields its reader must
/// `take` or `ignore`; any that is still set afterwards makes `finish` raise 0A000.
class Reader {
 public:
  Reader(std::string_view source, int version, Arena& arena) : source_(source), version_(version), arena_(arena) {}

  Arena& arena() { return arena_; }
  /// The whole text, which locations count from.
  std::string_view source() const { return source_; }

  /// The result of `read_fields(pg::Kind&)` or `read_fields(pg::Kind&, Reader&)`. The location need not be taken.
  template <class Read>
  auto read(Node node, Read read_fields) {
    using Fields = FieldsOf<Read>;
    const auto call = [&](Fields& fields) {
      if constexpr (std::is_invocable_v<Read, Fields&>) {
        return read_fields(fields);
      } else {
        return read_fields(fields, *this);
      }
    };
    if (!node) return std::invoke_result_t<decltype(call), Fields&>();
    if (!node.is<Fields>()) throw unsupported_node(node);
    Opened<Fields> opened(*node.peek<Fields>(), *this);
    return call(opened.fields);
  }

  /// The results for each element of `read_item(Node)`, or of what `read` takes.
  template <class Read>
  auto list(Node nodes, Read read_item) {
    const auto call = [&](Node node) {
      if constexpr (std::is_invocable_v<Read, Node>) {
        return read_item(node);
      } else {
        return read(node, read_item);
      }
    };
    using Item = std::invoke_result_t<decltype(call), Node>;
    const std::span<Item> items = arena_.make_array<Item>(nodes.size());
    Item* item = items.data();
    for (const Node node : nodes) {
      check_interrupts();
      *item++ = call(node);
    }
    return List<Item>(items);
  }

  /// Calls `read` for each element.
  template <class Read>
  void each(Node nodes, Read read_fields) {
    for (const Node node : nodes) {
      check_interrupts();
      read(node, read_fields);
    }
  }

  /// Raises 0A000 if a field was left unread. It comes last, so that a syntax error anywhere goes first.
  void finish() const;

  bool has(Addition addition) const { return syntax::has(version_, addition); }
  /// Raises 42601 unless the version has what the tree shows, in the statement at or after the location.
  void require(Addition addition, int from = -1) const;
  /// Raises 42601 if the statement has words, at or after the location, that the version would stop at.
  void check_words(Addition addition, int from = -1) const;
  /// Raises 42601 for a parameter where only a constant can stand, which libpg_query takes and PostgreSQL does not.
  void refuse_parameter(Node node) const;

  /// A statement of any family, such as the one inside EXPLAIN or CREATE SCHEMA.
  Statement statement(Node node);
  /// The next whole statement, with its place in the text.
  Statement raw_statement(pg::RawStmt& raw);
  /// A SelectStmt, InsertStmt, UpdateStmt, DeleteStmt or MergeStmt.
  const Query* query(Node node);
  /// The query of a SELECT INTO; `into_clause` has the rest.
  const Query* query_without_into(pg::SelectStmt& select);

  const Expr* expression(Node node);
  ExprList expressions(Node nodes);
  const TypeName* type_name(Node node);
  /// A RangeVar with no alias.
  RelationName relation_name(Node node);
  /// A list of one to three Strings.
  QualifiedName qualified_name(Node parts, int location = -1);
  /// A CollateClause with no operand.
  QualifiedName collation(Node clause);
  Names names(Node strings);
  /// A list of DefElem whose values are scalars, type names or lists of names.
  List<Option> options(Node nodes);
  std::string_view text(const char* characters) { return characters != nullptr ? arena_.copy(characters) : ""; }
  /// A String.
  std::string_view text(Node string);

  template <class T>
  T* make(int location = -1) {
    T* made = arena_.make<T>();
    if constexpr (requires { made->location; }) made->location = location;
    return made;
  }

 private:
  /// The grammar makes each node from zeros, so all that it has set shows in the bytes.
  template <class Fields>
  struct Opened {
    Opened(const Fields& node, Reader& owner) : reader(owner) { std::memcpy(&fields, &node, sizeof fields); }
    Opened(const Opened&) = delete;
    Opened& operator=(const Opened&) = delete;
    ~Opened() {
      if constexpr (requires { fields.location; }) ignore(fields.location);
      reader.note_unread(NodeKind<Fields>::tag, NodeKind<Fields>::name, std::as_bytes(std::span(&fields, 1)));
    }

    Fields fields;
    Reader& reader;
  };

  struct Unread {
    std::string_view kind;
    std::size_t offset;
  };

  void note_unread(pg::NodeTag tag, std::string_view kind, std::span<const std::byte> node) noexcept;

  std::string_view source_;
  int version_;
  Arena& arena_;
  std::size_t statement_start_ = 0;
  std::size_t statement_end_ = 0;
  std::optional<Unread> unread_;
};

/// A row of a table that says which function reads which kind of node.
template <class Result>
struct KindReader {
  pg::NodeTag tag;
  Result (*read)(Node node, Reader& reader);
};

template <auto Read>
constexpr auto reads() {
  using Fields = FieldsOf<decltype(Read)>;
  return KindReader<std::invoke_result_t<decltype(Read), Fields&, Reader&>>{
      NodeKind<Fields>::tag, [](Node node, Reader& reader) { return reader.read(node, Read); }};
}

/// The enumerator whose number is the place of the value among the grammar's, if it is there.
template <class Enum, class Value>
std::optional<Enum> find_enumerator(Value value, std::initializer_list<Value> values) {
  const Value* found = std::ranges::find(values, value);
  return found != values.end() ? std::optional(static_cast<Enum>(found - values.begin())) : std::nullopt;
}

template <class Enum, class Value>
Enum enumerator(Value value, std::initializer_list<Value> values) {
  if (const std::optional<Enum> found = find_enumerator<Enum>(value, values)) return *found;
  throw not_supported("this form of the statement");
}

/// It leaves the alias to the caller.
RelationName read_relation_name(pg::RangeVar& node, Reader& reader);
Option read_option(pg::DefElem& node, Reader& reader);
/// ALTER ROLE, ALTER DATABASE and CREATE FUNCTION have one too.
SetVariable read_set_variable(pg::VariableSetStmt& node, Reader& reader);

/// The IntoClause of a SelectStmt, if it is one and has one.
Node into_clause(Node select);

/// Each family reads its own statements, in the folder of its name, and gives null for any other node.
/// A SelectStmt with an `into_clause` is DDL.
const DdlStatement* read_ddl(Node node, Reader& reader);
const UtilityStatement* read_utility(Node node, Reader& reader);
const CopyStatement* read_copy(Node node, Reader& reader);

}  // namespace pgwisp::syntax
