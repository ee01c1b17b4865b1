// Tells statements apart, and reads those that steer: conditionals, loops, EXIT and RETURN.
#include <algorithm>

#include "runtime/interrupts.h"
#include "sql/routines/plpgsql/parse/parser.h"
#include "types/numbers/digit_forms.h"

namespace pgwisp::plpgsql {
namespace {

/// No name that a user writes has a control character without meaning to.
constexpr std::string_view subject_name = "\1subject";

}  // namespace

bool Parser::is_assignment() const {
  const Token& next = tokens_.peek(1);
  return tokens_.peek().is_name() && (next.is(":=") || next.is("=") || next.is("[") || next.is("."));
}

Statements Parser::read_statements() {
  check_stack_depth();
  const auto is_at_end = [&] {
    const Token& next = tokens_.peek();
    if (is_assignment()) return false;
    return next.is("end") || next.is("else") || next.is("elsif") || next.is("elseif") || next.is("when") ||
           next.is("exception");
  };
  Statements statements;
  while (!is_at_end()) {
    if (!tokens_.take_if("null")) statements.push_back(read_statement());
    tokens_.expect(";");
  }
  return statements;
}

Statement Parser::read_statement() {
  if (std::optional<Statement> labelled = read_labelled()) return std::move(*labelled);
  const int first_line = line();
  Statement statement = read_simple_statement();
  statement.line = first_line;
  return statement;
}

std::string Parser::read_label() {
  if (!tokens_.take_if("<<")) return {};
  std::string label = tokens_.take_name();
  tokens_.expect(">>");
  return label;
}

void Parser::read_end_label(const Name& label) {
  if (!tokens_.peek().is_name()) return;
  const Token& name = tokens_.take();
  if (name.text == label.text) return;
  throw(label.text.empty()
            ? SqlError(SqlState::syntax_error, "end label \"{}\" specified for unlabeled block", name.text)
            : SqlError(SqlState::syntax_error, "end label \"{}\" differs from block's label \"{}\"", name.text,
                       label.text))
      .at(name.start);
}

std::optional<Statement> Parser::read_labelled() {
  std::string label = read_label();
  const Token& first = tokens_.peek();
  if (first.is("declare") || first.is("begin"))
    return Statement{read_block(std::move(label)), "statement block", first.line};
  if (!first.is("loop") && !first.is("while") && !first.is("for") && !first.is("foreach")) {
    if (!label.empty()) throw tokens_.unexpected();
    return std::nullopt;
  }
  const Name* scope = open_scope(std::move(label));
  Statement statement;
  if (tokens_.take_if("for")) {
    statement = read_for(scope);
  } else if (tokens_.take_if("foreach")) {
    statement = {read_for_each(scope), "FOREACH over array"};
  } else {
    Loop loop;
    if (tokens_.take_if("while")) loop.condition = read_expression({"loop"});
    read_loop_body(loop, scope);
    statement = {std::move(loop), first.is("while") ? "WHILE" : "LOOP"};
  }
  statement.line = first.line;
  return statement;
}

Statement Parser::read_simple_statement() {
  const Token& first = tokens_.peek();
  if (is_assignment()) return {read_assignment(), "assignment"};
  if (tokens_.take_if("if")) return {read_if(), "IF"};
  if (tokens_.take_if("case")) return {read_case(), "CASE"};
  if (tokens_.take_if("exit")) return {read_jump(true), "EXIT"};
  if (tokens_.take_if("continue")) return {read_jump(false), "CONTINUE"};
  if (tokens_.take_if("return")) return read_return();
  if (tokens_.take_if("raise")) return {read_raise(), "RAISE"};
  if (tokens_.take_if("assert")) return {read_assert(), "ASSERT"};
  if (tokens_.take_if("perform")) return {read_perform(), "PERFORM"};
  if (tokens_.take_if("execute")) return {read_execute(), "EXECUTE"};
  if (tokens_.take_if("open")) return {read_open(), "OPEN"};
  if (tokens_.take_if("fetch")) return {read_fetch(false), "FETCH"};
  if (tokens_.take_if("move")) return {read_fetch(true), "MOVE"};
  if (tokens_.take_if("close")) return {CloseCursor{read_cursor_variable()}, "CLOSE"};
  if (tokens_.take_if("commit")) return {read_end_transaction(true), "COMMIT"};
  if (tokens_.take_if("rollback")) return {read_end_transaction(false), "ROLLBACK"};
  if (tokens_.take_if("get")) {
    const bool is_stacked = tokens_.peek().is("stacked");
    return {read_diagnostics(), is_stacked ? "GET STACKED DIAGNOSTICS" : "GET DIAGNOSTICS"};
  }
  if (first.is("call") || first.is("do")) return {CallRoutine{read_query({";"})}, first.is("do") ? "DO" : "CALL"};
  if (!first.is_name()) throw tokens_.unexpected();
  return {read_sql_statement(), "SQL statement"};
}

Choice Parser::read_if() {
  Choice choice;
  do {
    const Sql* condition = read_expression({"then"});
    tokens_.take();
    choice.branches.push_back({condition, read_statements()});
  } while (tokens_.take_if("elsif") || tokens_.take_if("elseif"));
  choice.otherwise = tokens_.take_if("else") ? read_statements() : Statements();
  tokens_.expect("end");
  tokens_.expect("if");
  return choice;
}

Choice Parser::read_case() {
  Choice choice;
  const Name* const outer = scope_;
  if (!tokens_.peek().is("when")) {
    choice.subject = read_expression({"when"});
    choice.subject_variable = declare(std::string(subject_name), {oid::record});
  }
  do {
    tokens_.expect("when");
    const int offset = tokens_.peek().start;
    const std::string_view text = read_until({"then"}, "expression");
    const Sql* condition = add_expression(text);
    if (choice.subject != nullptr) {
      condition = add_sql(Sql::expression, std::string(text),
                          fmt::format("SELECT \"{}\".value IN ({})", subject_name, text), offset);
    }
    tokens_.take();
    choice.branches.push_back({condition, read_statements()});
  } while (tokens_.peek().is("when"));
  if (tokens_.take_if("else")) choice.otherwise = read_statements();
  tokens_.expect("end");
  tokens_.expect("case");
  scope_ = outer;
  return choice;
}

void Parser::read_loop_body(Labelled& loop, const Name* label) {
  tokens_.expect("loop");
  loops_.push_back(loop.label = label);
  loop.body = read_statements();
  loops_.pop_back();
  tokens_.expect("end");
  tokens_.expect("loop");
  read_end_label(*label);
  close_scope(label);
}

Statement Parser::read_for(const Name* label) {
  // What follows IN decides whether the names before it are new or must exist.
  const std::size_t names = tokens_.position();
  const Token& first = tokens_.peek();
  read_until({"in"}, "loop variable");
  const bool has_one_name = tokens_.position() == names + 1 && first.is_name();
  tokens_.take();
  const std::size_t source = tokens_.position();
  const auto declare_counter = [&](Oid type) {
    if (has_one_name) return declare(first.text, {type});
    throw SqlError(SqlState::syntax_error, "this kind of FOR loop must have only one target variable").at(first.start);
  };

  if (const std::optional<Target> cursor = take_target();
      cursor && body_.variables[cursor->variable].type.oid == oid::refcursor) {
    if (!body_.variables[cursor->variable].cursor)
      throw SqlError(SqlState::syntax_error, "cursor FOR loop must use a bound cursor variable").at(first.start);
    ForCursor loop;
    loop.open = read_cursor_arguments(cursor->variable);
    loop.targets = {{{declare_counter(oid::record)}}, true};
    read_loop_body(loop, label);
    return {std::move(loop), "FOR over cursor"};
  }
  tokens_.go_back_to(source);
  const bool is_reversed = !tokens_.peek(1).is("(") && tokens_.take_if("reverse");
  if (const std::string_view text = read_until({"..", "loop"}, "SQL statement"); tokens_.take_if("..")) {
    ForRange loop;
    loop.is_reversed = is_reversed;
    loop.first = add_expression(text);
    loop.last = read_expression({"by", "loop"});
    if (tokens_.take_if("by")) loop.step = read_expression({"loop"});
    loop.variable = declare_counter(oid::int4);
    read_loop_body(loop, label);
    return {std::move(loop), "FOR with integer loop variable"};
  }
  if (is_reversed) throw SqlError(SqlState::syntax_error, "cannot specify REVERSE in query FOR loop").at(first.start);
  tokens_.go_back_to(names);
  if (!take_target()) {
    const bool is_dynamic = tokens_.peek(source - names).is("execute");
    throw SqlError(is_dynamic && has_one_name ? SqlState::datatype_mismatch : SqlState::syntax_error,
                   "loop variable of loop over rows must be a record variable or list of scalar variables")
        .at(first.start);
  }
  tokens_.go_back_to(names);
  ForQuery loop;
  loop.targets = read_targets();
  tokens_.expect("in");
  loop.query = read_command("loop");
  read_loop_body(loop, label);
  const std::string_view description = loop.query.is_dynamic ? "FOR over EXECUTE statement" : "FOR over SELECT rows";
  return {std::move(loop), description};
}

ForEach Parser::read_for_each(const Name* label) {
  ForEach loop;
  loop.targets = read_targets();
  if (tokens_.take_if("slice")) {
    const std::optional<std::int64_t> slice = integer_literal_value(tokens_.peek().text);
    if (tokens_.peek().kind != Token::number || !slice || *slice > INT32_MAX) throw tokens_.unexpected();
    loop.slice = static_cast<int>(*slice);
    tokens_.take();
  }
  tokens_.expect("in");
  tokens_.expect("array");
  loop.array = read_expression({"loop"});
  read_loop_body(loop, label);
  return loop;
}

Jump Parser::read_jump(bool exits) {
  const auto refusal = [location = tokens_.previous().start](const std::string& why) {
    return SqlError(SqlState::syntax_error, "{}", why).at(location);
  };
  Jump jump{.exits = exits};
  if (tokens_.peek().is_name()) {
    const std::string& name = tokens_.take_name();
    jump.label = scope_;
    while (jump.label != nullptr && (jump.label->variable >= 0 || jump.label->text != name))
      jump.label = jump.label->previous;
    if (jump.label == nullptr)
      throw refusal(
          fmt::format("there is no label \"{}\" attached to any block or loop enclosing this statement", name));
    if (!exits && std::ranges::count(loops_, jump.label) == 0)
      throw refusal(fmt::format("block label \"{}\" cannot be used in CONTINUE", name));
  } else if (loops_.empty()) {
    throw refusal(exits ? "EXIT cannot be used outside a loop, unless it has a label"
                        : "CONTINUE cannot be used outside a loop");
  } else {
    jump.label = loops_.back();
  }
  if (tokens_.take_if("when")) jump.condition = read_expression({";"});
  return jump;
}

Returned Parser::read_returned() {
  const std::size_t start = tokens_.position();
  if (const std::optional<Target> target = take_target(); target && target->field.empty() && tokens_.peek().is(";"))
    return {.variable = target->variable};
  tokens_.go_back_to(start);
  return {read_expression({";"})};
}

Statement Parser::read_return() {
  const auto refusal = [location = tokens_.peek().start](std::string_view why,
                                                         SqlState state = SqlState::datatype_mismatch) {
    return SqlError(state, "{}", why).at(location);
  };
  const std::string_view word = tokens_.peek().text;
  const bool is_variable = find_variable(body_, scope_, {&word, 1}).variable >= 0 && tokens_.peek(1).is(";");
  if (!is_variable && tokens_.take_if("query")) {
    if (!routine_.returns_set) throw refusal("cannot use RETURN QUERY in a non-SETOF function");
    return {ReturnQuery{read_command(";")}, "RETURN QUERY"};
  }
  if (!is_variable && tokens_.take_if("next")) {
    if (!routine_.returns_set) throw refusal("cannot use RETURN NEXT in a non-SETOF function");
    if (body_.outputs.empty()) return {ReturnNext{read_returned()}, "RETURN NEXT"};
    if (!tokens_.peek().is(";")) throw refusal("RETURN NEXT cannot have a parameter in function with OUT parameters");
    return {ReturnNext{}, "RETURN NEXT"};
  }
  const bool is_void = routine_.result == oid::void_type || routine_.result == oid::event_trigger;
  if (!routine_.returns_set && !is_void && body_.outputs.empty()) return {Return{read_returned()}, "RETURN"};
  if (tokens_.peek().is(";")) return {Return{}, "RETURN"};
  if (routine_.returns_set)
    throw refusal("RETURN cannot have a parameter in function returning set").hint("Use RETURN NEXT or RETURN QUERY.");
  if (!body_.outputs.empty()) throw refusal("RETURN cannot have a parameter in function with OUT parameters");
  if (routine_.kind == catalog::RoutineKind::procedure)
    throw refusal("RETURN cannot have a parameter in a procedure", SqlState::syntax_error);
  throw refusal("RETURN cannot have a parameter in function returning void");
}

}  // namespace pgwisp::plpgsql
