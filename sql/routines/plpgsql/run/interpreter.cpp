// Walks the statements, and runs blocks, assignments, conditionals and jumps.
#include "sql/routines/plpgsql/run/interpreter.h"

#include "runtime/interrupts.h"
#include "sql/routines/plpgsql/changes.h"
#include "types/containers/array.h"

namespace pgwisp::plpgsql {

Interpreter::Interpreter(Program& program, Frame& frame, Atomicity atomicity, RoutineContext& session)
    : program_(program),
      body_(program.body()),
      frame_(frame),
      session_(session),
      routines_(session.routines()),
      caller_(std::exchange(routines_.innermost, this)),
      atomicity_(atomicity) {}

void Interpreter::run_body() {
  set_found(false);
  run(body_.block);
  statement_ = nullptr;
}

Interpreter::Flow Interpreter::run(const Statements& statements) {
  check_stack_depth();
  check_interrupts();
  const Statement* const outer = statement_;
  Flow flow = Flow::next;
  for (auto next = statements.begin(); next != statements.end() && flow == Flow::next; ++next) flow = run(*next);
  statement_ = outer;
  return flow;
}

Interpreter::Flow Interpreter::run(const Statement& statement) {
  statement_ = &statement;
  frame_.scratch.reset();
  if (const auto* assign = std::get_if<Assign>(&statement.action)) return run(*assign);
  if (const auto* choice = std::get_if<Choice>(&statement.action)) return run(*choice);
  return std::visit([&](const auto& action) { return run(action); }, statement.action);
}

void Interpreter::initialise(int variable) {
  const Variable& declared = body_.variables[variable];
  phase_line_ = declared.line;
  frame_.clear(variable);
  if (declared.cursor && !changes::unnamed_cursor_variables.apply()) {
    frame_.cell(variable).borrow(Datum::of_bytes(declared.name));
  } else if (declared.initial_value != nullptr) {
    frame_.assign(variable, evaluate(*declared.initial_value));
  } else if (declared.is_domain) {
    session_.check_domain(session_.type(declared.type.oid), Datum::null());
  }
}

Interpreter::Flow Interpreter::run(const Block& block) {
  phase_ = "during statement block local variable initialization";
  for (const int variable : block.variables) initialise(variable);
  phase_ = {};
  const Flow flow = block.handlers.empty() ? run(block.body) : run_guarded(block);
  return flow == Flow::exits && jump_label_ == block.label ? Flow::next : flow;
}

void Interpreter::edit_array(const Assign& assign, PreparedSql& prepared) {
  const std::span<const Datum> operands = outputs_of(prepared);
  const Datum element = operands[0].copy(frame_.scratch);
  Cell& array = frame_.cell(assign.target.variable);
  std::array<std::int32_t, max_array_dimensions> numbers{1};
  const std::span<std::int32_t> subscripts(numbers.data(), std::max<std::size_t>(1, operands.size() - 1));
  if (prepared.array_edit == PreparedSql::ArrayEdit::replace) {
    std::ranges::transform(operands.subspan(1), subscripts.begin(), [](Datum subscript) {
      if (subscript.is_null())
        throw SqlError(SqlState::null_value_not_allowed, "array subscript in assignment must not be null");
      return static_cast<std::int32_t>(subscript.integer());
    });
    if (array.replace_element(subscripts, element)) return;
  } else if (array.append_element(element)) {
    return;
  } else if (const int rank = array.get().is_null() ? 0 : Array(array.get()).rank(); rank > 1) {
    throw SqlError(SqlState::data_exception, "argument must be empty or one-dimensional array");
  } else if (rank == 1 && __builtin_add_overflow(Array(array.get()).dimension(0).upper(), 1, numbers.data())) {
    throw SqlError(SqlState::numeric_value_out_of_range, "integer out of range");
  }
  const ElementType type = ElementType::inside(session_, session_.type(prepared.type.oid));
  array.set(pgwisp::assign_element(frame_.scratch, type, array.get(), subscripts, element));
}

Interpreter::Flow Interpreter::run(const Assign& assign) {
  const Target& target = assign.target;
  const Variable& variable = body_.variables[target.variable];
  PreparedSql& prepared = prepare(*assign.value, &target);
  if (prepared.array_edit != PreparedSql::ArrayEdit::none) {
    edit_array(assign, prepared);
  } else if (!prepared.evaluator) {
    frame_.assign(target, evaluate_query(*assign.value, &target));
  } else if (variable.is_row || variable.not_null) {
    frame_.assign(target, {outputs_of(prepared)[0], prepared.type});
  } else {
    // The expression ends with the conversion to the variable's type.
    frame_.cell(target.variable).set(outputs_of(prepared)[0]);
  }
  return Flow::next;
}

Interpreter::Flow Interpreter::run(const Choice& choice) {
  if (choice.subject != nullptr) {
    const TypedValue subject = evaluate(*choice.subject);
    PreparedSql& prepared = *choice.subject->prepared;
    if (prepared.shape == nullptr || prepared.shape->fields[0].type != subject.type)
      prepared.shape = std::make_shared<RowShape>(std::vector<ResultColumn>{{"value", subject.type}}, session_);
    const Datum value = subject.value.copy(frame_.scratch);
    frame_.borrow_row(choice.subject_variable, prepared.shape, std::span(&value, 1));
  }
  for (const Choice::Branch& branch : choice.branches) {
    if (holds(*branch.condition)) return run(branch.body);
  }
  if (!choice.otherwise)
    throw SqlError(SqlState::case_not_found, "case not found").hint("The CASE statement has no ELSE.");
  return choice.otherwise->empty() ? Flow::next : run(*choice.otherwise);
}

Interpreter::Flow Interpreter::run(const Jump& jump) {
  if (jump.condition != nullptr && !holds(*jump.condition)) return Flow::next;
  jump_label_ = jump.label;
  return jump.exits ? Flow::exits : Flow::continues;
}

}  // namespace pgwisp::plpgsql
