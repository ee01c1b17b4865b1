#pragma once

#include <initializer_list>

#include "sql/routines/plpgsql/parse/parse_body.h"
#include "sql/routines/plpgsql/parse/tokens.h"

namespace pgwisp::plpgsql {

/// Reads a body by recursive descent. Each `read_` method starts after the keyword that chose it, and a
/// statement's leaves its semicolon.
class Parser {
 public:
  Parser(const catalog::Routine& routine, const CallTypes& types, Checks checks, StatementContext& context, Body& body);

  void read_body();
  int line() const { return tokens_.peek().line; }

 private:
  using Endings = std::initializer_list<std::string_view>;

  // names.cpp
  void declare_parameters();
  void declare_trigger_variables();
  void declare_event_trigger_variables();
  int new_variable(std::string name, bound::ValueType type);
  void add_name(std::string text, int variable);
  int declare(std::string name, bound::ValueType type);
  const Name* open_scope(std::string label);
  void close_scope(const Name* label) { scope_ = label->previous; }
  void check_new_name(const Token& name);
  /// The dotted names that come next, which it does not take.
  std::vector<std::string_view> peek_names() const;
  /// Takes the next names if they are a variable or a field of one.
  std::optional<Target> take_target();
  Target read_target();
  void require_assignable(int variable, int location) const;
  Targets read_targets();
  int read_cursor_variable();

  // sql_text.cpp
  /// Takes tokens up to one of the endings outside brackets, and gives their text.
  std::string_view read_until(Endings endings, std::string_view what);
  const Sql* add_sql(Sql::Kind kind, std::string text, std::string source, int offset);
  const Sql* add_expression(std::string_view text);
  const Sql* read_expression(Endings endings);
  const Sql* read_query(Endings endings, Sql::Kind kind = Sql::statement);
  Command read_command(std::string_view ending, Sql::Kind kind = Sql::statement);
  std::vector<const Sql*> read_list(Endings endings);
  std::string read_string();
  RunSql read_sql_statement();
  RunSql read_perform();
  RunSql read_execute();
  void read_into(RunSql& statement);
  Assign read_assignment();

  // declarations.cpp
  void read_options();
  Block read_block(std::string label);
  void read_declaration(Block& block);
  void read_variable_options(int variable);
  void read_cursor_declaration(int variable);
  std::optional<bool> read_scroll();
  bound::ValueType read_type();
  std::optional<bound::ValueType> read_copied_type();
  void read_handlers(Block& block);
  std::vector<SqlState> read_condition();
  SqlState read_state_code();

  // statements.cpp
  Statements read_statements();
  Statement read_statement();
  std::optional<Statement> read_labelled();
  Statement read_simple_statement();
  std::string read_label();
  void read_end_label(const Name& label);
  bool is_assignment() const;
  Choice read_if();
  Choice read_case();
  void read_loop_body(Labelled& loop, const Name* label);
  Statement read_for(const Name* label);
  ForEach read_for_each(const Name* label);
  Jump read_jump(bool exits);
  Statement read_return();
  Returned read_returned();

  // commands.cpp
  Raise read_raise();
  void read_raise_options(Raise& raise);
  Assert read_assert();
  GetDiagnostics read_diagnostics();
  OpenCursor read_open();
  OpenCursor read_cursor_arguments(int variable);
  FetchCursor read_fetch(bool only_moves);
  bool read_direction(FetchCursor& fetch);
  EndTransaction read_end_transaction(bool commits);

  const catalog::Routine& routine_;
  const CallTypes& types_;
  const Checks checks_;
  StatementContext& context_;
  Body& body_;
  Tokens tokens_;
  const Name* scope_ = nullptr;
  /// The labels of the loops that are being read, outermost first.
  std::vector<const Name*> loops_;
};

}  // namespace pgwisp::plpgsql
