#pragma once

#include <functional>

#include "sql/routines/plpgsql/prepared_sql.h"
#include "sql/routines/plpgsql/run/statement_run.h"

namespace pgwisp::plpgsql {

/// Gives a variable another value for as long as it lives.
template <class T>
class Restored {
 public:
  Restored(T& variable, T value) : variable_(variable), saved_(std::exchange(variable, value)) {}
  Restored(const Restored&) = delete;
  Restored& operator=(const Restored&) = delete;
  ~Restored() { variable_ = saved_; }

 private:
  T& variable_;
  T saved_;
};

/// Runs one call of a program, by walking its statements.
class Interpreter {
 public:
  Interpreter(Program& program, Frame& frame, Atomicity atomicity, RoutineContext& session);
  Interpreter(const Interpreter&) = delete;
  Interpreter& operator=(const Interpreter&) = delete;
  ~Interpreter() { routines_.innermost = caller_; }

  void call(std::span<const Datum> arguments, RoutineResults& results);
  /// The frame has the trigger's variables. Returns a row of the shape, in the frame, unless either is null.
  std::optional<std::span<const Datum>> call_trigger(const RowShape* shape);

  bool is_volatile() const { return program_.routine().volatility == Volatility::is_volatile; }

 private:
  /// How a statement ends. EXIT and CONTINUE leave their label in `jump_label_`.
  enum class Flow : std::uint8_t { next, exits, continues, returns };
  using UseStatement = std::function<void(Runnable)>;

  /// The SQL that is being prepared or run, for an error to name.
  struct Activity {
    static Activity of(const Sql& sql) {
      return {sql.text, sql.kind, static_cast<int>(sql.source.size()) - static_cast<int>(sql.text.size())};
    }

    std::string_view text;
    Sql::Kind kind = Sql::statement;
    /// How much longer the text is that was parsed.
    int added = 0;
  };

  /// A loop that a COMMIT inside it must not cut short.
  struct OpenLoop {
    StatementRun* query = nullptr;
    /// The cursor's name, if there is no query.
    std::string_view cursor;
    const OpenLoop* outer = nullptr;
  };

  // interpreter.cpp
  void run_body();
  Flow run(const Statements& statements);
  Flow run(const Statement& statement);
  Flow run(const Block& block);
  void initialise(int variable);
  Flow run(const Assign& assign);
  void edit_array(const Assign& assign, PreparedSql& prepared);
  Flow run(const Choice& choice);
  Flow run(const Jump& jump);
  void set_found(bool found) { frame_.cell(body_.found).borrow(Datum::of_bool(found)); }

  // expressions.cpp
  PreparedSql& prepare(const Sql& sql, const Target* target = nullptr) {
    if (sql.prepared != nullptr && sql.prepared->is_current(session_)) [[likely]]
      return *sql.prepared;
    return prepare_again(sql, target);
  }
  PreparedSql& prepare_again(const Sql& sql, const Target* target);
  std::span<const Datum> outputs_of(PreparedSql& prepared) {
    return prepared.evaluator->evaluate(prepared.inputs.peek(frame_, session_), frame_.scratch, session_);
  }
  /// The value lasts until the next statement, or until the same SQL runs again.
  TypedValue evaluate(const Sql& sql) {
    PreparedSql& prepared = prepare(sql);
    return prepared.evaluator ? TypedValue{outputs_of(prepared)[0], prepared.type} : evaluate_query(sql, nullptr);
  }
  TypedValue evaluate_query(const Sql& sql, const Target* target);
  Datum evaluate_as(const Sql& sql, Oid type);
  bool holds(const Sql& condition) {
    PreparedSql& prepared = prepare(condition);
    if (prepared.evaluator && prepared.type.oid == oid::boolean) return outputs_of(prepared)[0].is_true();
    return evaluate_as(condition, oid::boolean).is_true();
  }
  std::optional<std::string> evaluate_text(const Sql& sql);
  std::string_view text_of(const TypedValue& value);

  // loops.cpp
  /// Runs a loop's body once, and returns whether to go on; if not, `flow` is how the loop ends.
  bool run_turn(const Labelled& loop, Flow& flow);
  Flow run(const Loop& loop);
  Flow run(const ForRange& loop);
  Flow run(const ForQuery& loop);
  Flow run(const ForCursor& loop);
  Flow run(const ForEach& loop);
  void assign_element(const Targets& targets, const TypedValue& element);

  // returns.cpp
  Flow run(const Return& statement);
  Flow run(const ReturnNext& statement);
  Flow run(const ReturnQuery& statement);
  RowView returned_row(const Returned& returned, const TypedValue& value);
  /// Null unless the routine returns rows whose fields are known.
  ShapePtr result_shape();
  Datum result_of_outputs();
  Datum result_of(const Returned& returned, const TypedValue& value, bool is_next);

  // commands.cpp
  Runnable runnable(const Sql& sql, const Target* target = nullptr);
  /// Calls `use` with each statement of the command. With `is_one_query`, there must be just one.
  void for_each_statement(const Command& command, bool is_one_query, const UseStatement& use);
  void run_dynamic(const Command& command, bool is_one_query, const UseStatement& use);

  // statements.cpp
  Flow run(const RunSql& statement);
  void run_into(const RunSql& statement, const Runnable& runnable);
  SqlError with_parameters(SqlError error, const RunSql& statement, const Runnable& runnable);
  Flow run(const CallRoutine& statement);
  Flow run(const EndTransaction& statement);

  // cursors.cpp
  Flow run(const OpenCursor& open);
  Flow run(const FetchCursor& fetch);
  Flow run(const CloseCursor& close);
  Portal& cursor_of(int variable);
  Portal& cursor_named(std::string_view name);
  /// Assigns the row, and returns whether there was one. With none, the targets become NULL if `clears` is set.
  bool fetch_into(Portal& cursor, const syntax::Fetch& motion, const Targets& targets, bool clears);

  // errors.cpp
  Flow run_guarded(const Block& block);
  Flow run(const Raise& raise);
  std::string format_message(const Raise& raise);
  Flow run(const Assert& statement);
  Flow run(const GetDiagnostics& statement);
  /// Adds this call's part to the context of an error that it meets.
  void add_context(SqlError& error);
  std::string own_context() const;
  /// The context lines of the calls that led to this one.
  std::string callers_context() const;

  Program& program_;
  const Body& body_;
  Frame& frame_;
  RoutineContext& session_;
  SessionRoutines& routines_;
  Interpreter* const caller_;
  const Atomicity atomicity_;
  RoutineResults* results_ = nullptr;

  /// Where it is: the statement, and what it is doing there or outside any.
  const Statement* statement_ = nullptr;
  std::string_view phase_;
  int phase_line_ = 0;
  Activity activity_;

  const Name* jump_label_ = nullptr;
  const Return* return_ = nullptr;
  TypedValue return_value_{Datum::null(), {}};
  std::uint64_t row_count_ = 0;
  const OpenLoop* open_loop_ = nullptr;
  /// Of the cursor that was fetched from last.
  ShapePtr fetched_shape_;
  int subtransactions_ = 0;
  const SqlError* handled_error_ = nullptr;
  /// The error in flight already has this call's context line.
  bool is_repeating_error_ = false;
};

/// Keeps a copy of the first row that it is given.
class FirstRow final : public RowSink {
 public:
  FirstRow(std::size_t width, Arena& arena) : width_(width), arena_(arena) {}
  void accept(std::span<const Datum* const> rows) override;

  /// Null if there was none.
  const Datum* row = nullptr;

 private:
  std::size_t width_;
  Arena& arena_;
};

}  // namespace pgwisp::plpgsql
