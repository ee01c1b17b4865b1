#pragma once

#include <type_traits>

#include "base/arena.h"
#include "base/sql_error.h"
#include "runtime/interrupts.h"
#include "sql/syntax/node.h"
#include "sql/syntax/parser.h"
#include "sql/syntax/syntax_expression.h"

namespace pgwisp::syntax {

/// Turns the nodes of one parsed text into syntax. All that it returns is in the arena, and an absent
/// node gives null or an empty value. What pgwisp does not know raises 0A000.
class Reader {
 public:
  Reader(std::string_view source, Arena& arena) : source_(source), arena_(arena) {}

  Arena& arena() { return arena_; }
  /// The whole text, which locations count from.
  std::string_view source() const { return source_; }

  /// A statement of any family, such as the one inside EXPLAIN or CREATE SCHEMA.
  Statement statement(Node node);
  /// A whole statement, with its place in the text.
  Statement raw_statement(Node raw);
  /// A SelectStmt, InsertStmt, UpdateStmt, DeleteStmt or MergeStmt.
  const Query* query(Node node);
  /// The query of a SELECT INTO; `into_clause` has the rest.
  const Query* query_without_into(Node select);

  const Expr* expression(Node node);
  ExprList expressions(Node nodes);
  const TypeName* type_name(Node node);
  /// A RangeVar.
  RelationName relation_name(Node node);
  /// A list of one to three Strings.
  QualifiedName qualified_name(Node parts, int location = -1);
  Names names(Node strings);
  /// A DefElem whose value is a scalar, a type name or a list of names.
  Option option(Node node);
  List<Option> options(Node nodes);
  std::string_view text(Node node) { return arena_.copy(node.text()); }
  /// An Integer node that may be negative, which is the first number in the text from the offset `after`.
  std::int32_t integer(Node node, int after) const;

  template <class T>
  T* make(int location = -1) {
    T* made = arena_.make<T>();
    if constexpr (requires { made->location; }) made->location = location;
    return made;
  }

  /// The results of `read(Node)` for each element.
  template <class Read, class T = std::invoke_result_t<Read, Node>>
  List<T> list(Node nodes, Read read) {
    const std::span<T> items = arena_.make_array<T>(nodes.size());
    T* item = items.data();
    for (const Node node : nodes) {
      check_interrupts();
      *item++ = read(node);
    }
    return items;
  }

 private:
  std::string_view source_;
  Arena& arena_;
  std::string_view statement_text_;
  int statement_location_ = 0;
};

/// The IntoClause of a SelectStmt, if it has one.
Node into_clause(Node select);

/// The 0A000 error for a node of a kind that nothing reads.
SqlError unsupported_node(Node node);

/// Each family reads its own statements, in the folder of its name, and gives null for any other node.
/// A SelectStmt with an `into_clause` is DDL.
const DdlStatement* read_ddl(Node node, Reader& reader);
const UtilityStatement* read_utility(Node node, Reader& reader);
const CopyStatement* read_copy(Node node, Reader& reader);

}  // namespace pgwisp::syntax
