#pragma once

#include "sql/statements/compiled_statement.h"
#include "sql/statements/completion.h"
#include "sql/statements/result_rows.h"
#include "sql/syntax/utility/utility.h"

namespace pgwisp {

class PreparedStatement;

/// A statement with its parameters, ready to run or partly run: what Bind and DECLARE make. It does not
/// depend on the prepared statement that it came from. One object serves statement after statement.
class Portal {
 public:
  struct CursorOptions {
    bool is_binary = false;
    bool scrolls = false;
    bool holds = false;
  };

  explicit Portal(RunContext& session);
  ~Portal() { close(); }

  /// Takes a statement that has been made runnable. Fill in the parameters that it returns, with values that
  /// lie in `arena`, and then call `start`.
  std::span<Datum> open(const PreparedStatement& statement);
  std::span<Datum> open(std::shared_ptr<const CompiledStatement> statement, std::string_view text);
  /// A SELECT takes its snapshot now, and any other statement when it runs.
  void start();
  void start_cursor(CursorOptions options, bool keeps_rows);
  void close() noexcept;

  /// Sends up to `limit` rows, or all if that is 0. Returns nothing if the limit was reached.
  std::optional<Completion> run(RowSink& sink, std::uint64_t limit);
  /// FETCH or MOVE; returns the number of rows.
  std::uint64_t fetch(const syntax::Fetch& motion, RowSink& sink);
  /// Makes a cursor independent of its transaction.
  void detach();
  /// The same at once, whether the transaction commits or not.
  void hold();

  /// Appends RowDescription or NoData.
  void describe();
  /// A sink that sends this portal's rows to the client, valid until the next statement or message.
  RowSink& client_sink();

  Arena& arena() { return arena_; }
  std::string_view text() const { return text_; }
  const CompiledStatement& statement() const { return *statement_; }
  /// The statement's own, without its lifted literals.
  std::span<const Datum> parameters() const { return parameters_.first(statement_->parameter_types.size()); }
  bool has_begun() const { return has_begun_; }
  bool returns_rows() const { return returns_rows_; }
  std::span<const ResultColumn> columns() const { return statement_->is_query ? statement_->columns : own_columns_; }
  const CursorOptions& cursor_options() const { return options_; }
  std::int64_t creation_time() const { return creation_time_; }
  bool reads(Oid relation) const;
  /// The ctid and, as its second word, the tableoid of the table's part of the current row; the cursor may read it
  /// through an ancestor. Raises 24000 if there is no such thing.
  Datum current_position(Oid table) const;

  std::string name;
  /// As in Bind; they lie in `arena`.
  std::span<const std::int16_t> formats;

 private:
  friend class Portals;

  enum class State : std::uint8_t { closed, ready, running, done, failed };

  void enter();
  /// Runs what cannot be suspended, and returns whether its rows went straight to the sink.
  bool begin_run(RowSink& sink, bool takes_all);
  void require_described_columns() const;
  std::uint64_t move(const syntax::Fetch& motion, RowSink& sink);
  std::uint64_t move_by(std::int64_t count, RowSink& sink);
  std::uint64_t step_to(std::int64_t distance, RowSink& sink);

  RunContext& session_;
  State state_ = State::closed;
  std::shared_ptr<const CompiledStatement> statement_;
  Arena arena_;
  std::string_view text_;
  std::span<Datum> parameters_;
  bool returns_rows_ = false;
  std::vector<ResultColumn> own_columns_;
  ResultRows rows_;
  /// The current row's, for `CompiledStatement::positioned_tables`.
  std::vector<Datum> positions_;
  bool has_begun_ = false;
  Completion completion_;
  CursorOptions options_;
  std::int64_t creation_time_ = 0;

  /// Orders it among savepoints.
  std::uint64_t serial_ = 0;
  /// It has outlived the transaction that made it.
  bool is_held_ = false;
  /// It was dropped while it ran, and goes when it returns.
  bool is_doomed_ = false;
};

}  // namespace pgwisp
