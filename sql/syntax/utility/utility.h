#pragma once

#include <optional>
#include <variant>

#include "sql/syntax/parser.h"
#include "sql/syntax/syntax_expression.h"

/// The syntax of the statements that act on a session rather than on data or definitions.
namespace pgwisp::syntax {

/// What BEGIN or SET TRANSACTION asks for, as a setting's name and value.
struct TransactionMode {
  std::string_view setting;
  std::string_view value;
};

struct TransactionCommand {
  enum Kind : std::uint8_t {
    begin,
    start,
    commit,
    rollback,
    savepoint,
    release,
    rollback_to,
    prepare,
    commit_prepared,
    rollback_prepared
  };
  Kind kind = begin;
  bool chain = false;
  std::string_view savepoint_name;
  List<TransactionMode> modes;
  /// Of a prepared transaction.
  std::string_view name;
};

/// SET and RESET. SET ROLE, SET TIME ZONE and the like are here under the names of their settings.
struct SetVariable {
  enum Kind : std::uint8_t { to_value, to_default, to_current, reset, reset_all };
  struct Value {
    std::string_view text;
    bool is_string = false;
  };
  Kind kind = to_value;
  bool is_local = false;
  std::string_view name;
  List<Value> values;
  /// The value of SET TIME ZONE INTERVAL, in place of `values`.
  const Expr* interval = nullptr;
};

struct SetTransaction {
  /// SET SESSION CHARACTERISTICS.
  bool sets_defaults = false;
  bool is_local = false;
  List<TransactionMode> modes;
};

struct SetSnapshot {
  std::string_view name;
};

struct AlterSystem {
  SetVariable set;
};

struct Show {
  /// Or "all".
  std::string_view name;
};

struct SetConstraints {
  /// Empty for ALL.
  List<QualifiedName> constraints;
  bool deferred = false;
};

struct Prepare {
  std::string_view name;
  List<const TypeName*> parameter_types;
  Statement statement;
};

struct ExecutePrepared {
  std::string_view name;
  ExprList arguments;
};

struct Deallocate {
  /// Empty for ALL.
  std::string_view name;
};

struct DeclareCursor {
  std::string_view name;
  bool binary = false;
  bool hold = false;
  bool insensitive = false;
  /// Absent if neither SCROLL nor NO SCROLL is written.
  std::optional<bool> scroll;
  Statement query;
};

/// FETCH and MOVE. ALL is the largest count.
struct Fetch {
  enum Direction : std::uint8_t { forward, backward, absolute, relative };
  std::string_view cursor;
  Direction direction = forward;
  std::int64_t count = 1;
  bool only_moves = false;
};

struct CloseCursor {
  /// Empty for ALL.
  std::string_view name;
};

struct Discard {
  enum Target : std::uint8_t { all, plans, sequences, temporary };
  Target target = all;
};

struct LockTables {
  List<RelationName> relations;
  /// From 1, ACCESS SHARE, to 8, ACCESS EXCLUSIVE.
  int mode = 8;
  bool no_wait = false;
};

/// VACUUM and ANALYZE.
struct Vacuum {
  struct Target {
    RelationName relation;
    Names columns;
  };
  bool only_analyzes = false;
  List<Option> options;
  List<Target> targets;
};

struct Checkpoint {};

struct Explain {
  List<Option> options;
  Statement statement;
};

/// LISTEN and UNLISTEN.
struct Listen {
  /// Empty for `UNLISTEN *`.
  std::string_view channel;
  bool stops = false;
};

struct Notify {
  std::string_view channel;
  std::string_view payload;
};

struct DoBlock {
  std::string_view language;
  std::string_view source;
};

struct CallProcedure {
  const Call* call = nullptr;
};

struct UtilityStatement {
  std::variant<TransactionCommand, SetVariable, SetTransaction, Show, SetConstraints, Prepare, ExecutePrepared,
               Deallocate, DeclareCursor, Fetch, CloseCursor, Discard, LockTables, Vacuum, Checkpoint, Explain, Listen,
               Notify, DoBlock, CallProcedure, SetSnapshot, AlterSystem>
      body;

  template <class T>
  const T* as() const {
    return std::get_if<T>(&body);
  }
};

}  // namespace pgwisp::syntax
