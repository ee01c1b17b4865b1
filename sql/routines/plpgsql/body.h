#pragma once

#include <deque>
#include <optional>

#include "base/sql_error.h"
#include "catalog/bound/expression.h"
#include "sql/syntax/utility/utility.h"

namespace pgwisp {
struct ParsedText;
}

/// The body of a PL/pgSQL routine, parsed, with its variables numbered and typed. The SQL inside is still text.
namespace pgwisp::plpgsql {

struct PreparedSql;

/// A variable's name or a block's label. Each points to the one declared before, which makes it a scope.
struct Name {
  std::string text;
  /// -1 where a block or a loop begins; the text is then its label, or empty.
  int variable = -1;
  const Name* previous = nullptr;
};

/// A variable, or a field of a row variable.
struct Target {
  int variable = -1;
  std::string field;
};

/// A piece of SQL, which is parsed and planned when it first runs.
struct Sql {
  enum Kind : std::uint8_t {
    statement,
    cursor_query,
    expression,
    assignment,
    /// Its source has two columns: the element or field that is assigned, and the value.
    partial_assignment,
  };

  Kind kind = statement;
  /// As messages show it, and the whole statement that it stands for. The two end alike.
  std::string text;
  std::string source;
  const Name* scope = nullptr;
  /// Where the text begins in the body.
  int offset = 0;

  mutable std::shared_ptr<const ParsedText> parsed;
  mutable std::shared_ptr<PreparedSql> prepared;
};

struct Variable {
  /// What a cursor is declared with.
  struct Cursor {
    const Sql* query = nullptr;
    std::vector<int> parameters;
    std::optional<bool> scroll;
  };

  std::string name;
  bound::ValueType type;
  /// Its type is `record`, a composite type or a domain over one.
  bool is_row = false;
  bool is_domain = false;
  bool is_constant = false;
  bool not_null = false;
  const Sql* initial_value = nullptr;
  int line = 0;
  std::optional<Cursor> cursor;
};

/// What takes a row: one row variable, or a target for each column.
struct Targets {
  std::vector<Target> list;
  bool is_row = false;
};

/// A statement as it is written, or the expression for its text and the values after USING.
struct Command {
  const Sql* sql = nullptr;
  bool is_dynamic = false;
  std::vector<const Sql*> arguments;
};

/// An expression, which is known to be a lone variable if `variable` is not -1.
struct Returned {
  const Sql* value = nullptr;
  int variable = -1;
};

struct Statement;
using Statements = std::vector<Statement>;

/// What EXIT and CONTINUE name.
struct Labelled {
  const Name* label = nullptr;
  Statements body;
};

struct Block : Labelled {
  struct Handler {
    /// A class of errors is its first code; OTHERS is `successful_completion`.
    std::vector<SqlState> conditions;
    Statements body;
  };
  std::vector<int> variables;
  std::vector<Handler> handlers;
  /// SQLSTATE, which SQLERRM follows.
  int state_variable = -1;
};

struct Assign {
  Target target;
  const Sql* value = nullptr;
};

/// IF and CASE.
struct Choice {
  struct Branch {
    const Sql* condition = nullptr;
    Statements body;
  };
  /// The conditions read the subject as the one field of this row variable.
  const Sql* subject = nullptr;
  int subject_variable = -1;
  std::vector<Branch> branches;
  /// Absent for a CASE with no ELSE.
  std::optional<Statements> otherwise;
};

/// LOOP and WHILE.
struct Loop : Labelled {
  const Sql* condition = nullptr;
};

struct ForRange : Labelled {
  int variable = -1;
  bool is_reversed = false;
  const Sql* first = nullptr;
  const Sql* last = nullptr;
  const Sql* step = nullptr;
};

struct ForQuery : Labelled {
  Targets targets;
  Command query;
};

struct OpenCursor {
  int variable = -1;
  Command query;
  std::optional<bool> scroll;
  /// For the parameters of a declared cursor, in their order.
  std::vector<const Sql*> arguments;
};

struct ForCursor : Labelled {
  Targets targets;
  OpenCursor open;
};

struct ForEach : Labelled {
  Targets targets;
  int slice = 0;
  const Sql* array = nullptr;
};

/// EXIT and CONTINUE.
struct Jump {
  const Name* label = nullptr;
  bool exits = true;
  const Sql* condition = nullptr;
};

struct Return : Returned {};
struct ReturnNext : Returned {};

struct ReturnQuery {
  Command query;
};

struct Raise {
  struct Option {
    std::string name;
    /// Null for ERRCODE.
    std::string Diagnostic::* field = nullptr;
    const Sql* value = nullptr;
  };
  /// RAISE alone, which raises again the error that is being handled.
  bool repeats = false;
  Severity severity = Severity::error;
  /// A condition's name or code, or empty.
  std::string condition;
  std::optional<std::string> format;
  std::vector<const Sql*> arguments;
  std::vector<Option> options;
};

struct Assert {
  const Sql* condition = nullptr;
  const Sql* message = nullptr;
};

/// An SQL statement, PERFORM or EXECUTE.
struct RunSql {
  Command command;
  std::optional<Targets> into;
  bool is_strict = false;
  bool discards_rows = false;
};

/// CALL and DO, inside which transactions may end.
struct CallRoutine {
  const Sql* sql = nullptr;
};

struct GetDiagnostics {
  struct Item {
    enum Kind : std::uint8_t { row_count, routine_oid, call_stack, error_state, error_field };
    Target target;
    Kind kind = row_count;
    std::string Diagnostic::* field = nullptr;
  };
  bool is_stacked = false;
  std::vector<Item> items;
};

/// FETCH and MOVE.
struct FetchCursor {
  int variable = -1;
  syntax::Fetch motion;
  /// In place of the motion's own.
  const Sql* count = nullptr;
  Targets targets;
};

struct CloseCursor {
  int variable = -1;
};

struct EndTransaction {
  bool commits = true;
  bool chains = false;
};

struct Statement {
  using Action = std::variant<Block, Assign, Choice, Loop, ForRange, ForQuery, ForCursor, ForEach, Jump, Return,
                              ReturnNext, ReturnQuery, Raise, Assert, RunSql, CallRoutine, GetDiagnostics, OpenCursor,
                              FetchCursor, CloseCursor, EndTransaction>;
  Action action;
  /// As a context line calls it.
  std::string_view description;
  int line = 0;
};

/// What a name means that is both a variable's and a column's.
enum class Conflict : std::uint8_t { error, use_variable, use_column };

/// The variables of a trigger's function come first, in this order.
namespace trigger_variable {
enum : std::uint8_t {
  new_row,
  old_row,
  name,
  when,
  level,
  operation,
  relation,
  relation_name,
  table_name,
  table_schema,
  argument_count,
  arguments,
  count
};
}

struct Body {
  /// One for each parameter comes first, OUT ones too.
  std::vector<Variable> variables;
  std::vector<int> inputs;
  std::vector<int> outputs;
  int found = -1;
  /// Those before this one are declared by no block.
  int first_local = 0;
  Statement block;
  Conflict conflict = Conflict::error;
  bool prints_strict_parameters = false;

  /// The copy that it was read from, if any: see `with_standard_strings`.
  std::shared_ptr<const void> changed_routine;
  std::deque<Name> names;
  std::deque<Sql> sql;
};

/// A variable that the first of some dotted names lead to, and how many of them it took.
struct NameMatch {
  int variable = -1;
  std::size_t length = 0;
};
/// A name that another follows matches only a row variable.
NameMatch find_variable(const Body& body, const Name* scope, std::span<const std::string_view> names);

/// Parses the SQL unless it has been.
const syntax::Statement& syntax_of(const Sql& sql);

}  // namespace pgwisp::plpgsql
