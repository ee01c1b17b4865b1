#include "sql/statements/portal.h"

#include <algorithm>

#include "catalog/objects/inheritance.h"
#include "protocol/backend.h"
#include "sql/output/row_writer.h"
#include "sql/statements/run_context.h"
#include "sql/statements/statement_observer.h"
#include "sql/statements/utility_runner.h"

namespace pgwisp {
namespace {

constexpr std::string_view query_tags[] = {"SELECT", "INSERT 0", "UPDATE", "DELETE", "MERGE"};

/// Passes a cursor's rows on, and keeps the ctids and tableoids that follow the columns of the last one.
class PositionKeeper final : public RowSink {
 public:
  PositionKeeper(const CompiledStatement& statement, std::vector<Datum>& positions, RowSink& sink)
      : statement_(statement), positions_(positions), sink_(sink) {}

  void accept(std::span<const Datum* const> rows) override {
    if (rows.empty()) return;
    const Datum* first = rows.back() + statement_.columns.size();
    positions_.assign(first, first + 2 * statement_.positioned_tables.size());
    sink_.accept(rows);
  }

 private:
  const CompiledStatement& statement_;
  std::vector<Datum>& positions_;
  RowSink& sink_;
};

}  // namespace

Portal::Portal(RunContext& session) : session_(session), rows_(session) {}

std::span<Datum> Portal::open(std::shared_ptr<const CompiledStatement> statement, std::string_view text) {
  statement_ = std::move(statement);
  state_ = State::failed;  // until it starts
  text_ = arena_.copy(text);
  creation_time_ = session_.statement_start();
  return parameters_ = arena_.make_array<Datum>(statement_->parameter_types.size() + statement_->lifted_values.size());
}

std::span<Datum> Portal::open(const PreparedStatement& statement) {
  const std::size_t own_count = open(statement.compiled(), statement.text()).size() - statement.lifted_values().size();
  std::ranges::transform(statement.lifted_values(), parameters_.subspan(own_count).begin(),
                         [&](Datum value) { return value.copy(arena_); });
  return parameters_.first(own_count);
}

void Portal::start() {
  if (statement_->is_query) {
    const Plan& plan = *statement_->plan;
    returns_rows_ = statement_->returns_rows;
    completion_ = {query_tags[static_cast<int>(plan.command)], 0};
    if (!plan.writes) rows_.open(plan, parameters_);
  } else if (auto columns = session_.utilities().columns_of(*statement_)) {
    returns_rows_ = true;
    own_columns_ = std::move(*columns);
  }
  state_ = State::ready;
}

void Portal::start_cursor(CursorOptions options, bool keeps_rows) {
  options_ = options;
  start();
  if (keeps_rows) rows_.keep_rows();
  begin_run(discarding_sink(), false);
}

void Portal::close() noexcept {
  if (state_ == State::closed) return;
  rows_.close();
  arena_.reset();
  statement_.reset();
  own_columns_.clear();
  positions_.clear();
  formats = {};
  options_ = {};
  returns_rows_ = has_begun_ = is_held_ = is_doomed_ = false;
  state_ = State::closed;
}

void Portal::enter() {
  if (state_ != State::ready) {
    throw SqlError(SqlState::object_not_in_prerequisite_state, "portal \"{}\" cannot be run", name);
  }
  state_ = State::running;
}

bool Portal::begin_run(RowSink& sink, bool takes_all) {
  has_begun_ = true;
  if (statement_->is_query) {
    if (statement_->changes_lasting_rows) session_.require_writable(statement_->command);
    if (!rows_.is_reading()) rows_.open(*statement_->plan, parameters_);
    return false;
  }
  require_described_columns();
  const bool streams = takes_all || !returns_rows_;
  completion_ =
      session_.utilities().run(*statement_, text_, parameters_, streams ? sink : rows_.collect(own_columns_.size()));
  return streams;
}

/// The statement of an EXECUTE, or the cursor of a FETCH, can be replaced between Bind and Execute.
void Portal::require_described_columns() const {
  const UtilityColumns columns = returns_rows_ ? session_.utilities().columns_of(*statement_) : std::nullopt;
  if (columns && !std::ranges::equal(*columns, own_columns_, {}, &ResultColumn::type, &ResultColumn::type)) {
    throw SqlError(SqlState::feature_not_supported, "cached plan must not change result type");
  }
}

std::optional<Completion> Portal::run(RowSink& sink, std::uint64_t limit) {
  enter();
  const std::uint64_t count = limit == 0 || !returns_rows_ ? ResultRows::all : limit;
  const WorkTimer timer;
  const StatementWork::Stage stage = has_begun_ ? StatementWork::continuation : StatementWork::run;
  bool is_complete = true;
  if (has_begun_ || !begin_run(sink, count == ResultRows::all)) {
    const std::uint64_t sent = rows_.forward(sink, count);
    is_complete = sent < count;
    if (completion_.rows) completion_.rows = returns_rows_ ? sent : rows_.rows_written();
  }
  state_ = returns_rows_ ? State::ready : State::done;
  timer.report({*statement_, text_, stage, completion_.rows.value_or(0)}, session_);
  return is_complete ? std::optional(completion_) : std::nullopt;
}

std::uint64_t Portal::move_by(std::int64_t count, RowSink& sink) {
  if (count >= 0) return rows_.forward(sink, count);
  if (!options_.scrolls) {
    throw SqlError(SqlState::object_not_in_prerequisite_state, "cursor can only scan forward")
        .hint("Declare it with SCROLL option to enable backward scan.");
  }
  return rows_.backward(sink, -count);
}

/// Sends the one row at that distance from the current one.
std::uint64_t Portal::step_to(std::int64_t distance, RowSink& sink) {
  if (distance == 0) {
    if (!rows_.is_on_row()) return 0;
    move_by(-1, discarding_sink());
    return move_by(1, sink);
  }
  const std::int64_t step = distance > 0 ? 1 : -1;
  move_by(distance - step, discarding_sink());
  return move_by(step, sink);
}

std::uint64_t Portal::fetch(const syntax::Fetch& motion, RowSink& sink) {
  enter();
  try {
    if (!has_begun_) begin_run(discarding_sink(), false);
    PositionKeeper keeper(*statement_, positions_, sink);
    const std::uint64_t rows = move(motion, statement_->positioned_tables.empty() ? sink : keeper);
    state_ = returns_rows_ ? State::ready : State::done;
    return rows;
  } catch (...) {
    // A routine may catch the error, and the transaction go on.
    state_ = State::failed;
    rows_.close();
    throw;
  }
}

Datum Portal::current_position(Oid table) const {
  const auto refusal = [&](std::string_view why) {
    return SqlError(SqlState::invalid_cursor_state, "cursor \"{}\" {}", name, why);
  };
  if (is_held_) throw refusal("is held from a previous transaction");
  const std::vector<Oid>& tables = statement_->positioned_tables;
  const catalog::Transaction& catalog = session_.catalog();
  const auto covers = [&](Oid read) { return read == table || inherits_from(catalog, catalog.relation(table), read); };
  if (std::ranges::count_if(tables, covers) != 1)
    throw refusal(fmt::format("is not a simply updatable scan of table \"{}\"", catalog.relation(table).name));
  if (!rows_.is_on_row() || positions_.empty()) throw refusal("is not positioned on a row");
  const Datum* position = &positions_[2 * (std::ranges::find_if(tables, covers) - tables.begin())];
  if (position[0].is_null()) return Datum::null();
  return Datum::of_words(position[0].integer(), static_cast<Oid>(position[1].integer()));
}

void Portal::hold() {
  if (is_held_) return;
  detach();
  options_.holds = is_held_ = true;
}

std::uint64_t Portal::move(const syntax::Fetch& motion, RowSink& sink) {
  const std::int64_t count = motion.direction == syntax::Fetch::backward ? -motion.count : motion.count;
  const auto position = static_cast<std::int64_t>(rows_.position());
  std::uint64_t rows = 0;
  if (motion.direction == syntax::Fetch::absolute && count < 0) {
    rows_.forward(discarding_sink(), ResultRows::all);
    rows = step_to(count, sink);
  } else if (motion.direction == syntax::Fetch::absolute) {
    rows = step_to(count - position, sink);
  } else if (count == 0 && motion.only_moves) {
    rows = rows_.is_on_row() ? 1 : 0;
  } else {
    rows = count == 0 || motion.direction == syntax::Fetch::relative ? step_to(count, sink) : move_by(count, sink);
  }
  return rows;
}

void Portal::detach() {
  enter();
  rows_.detach(options_.scrolls);
  state_ = State::ready;
}

void Portal::describe() {
  if (!returns_rows_) {
    protocol::write_message(session_.client().output(), protocol::Backend::no_data);
  } else if (statement_->is_query) {
    statement_->describe(formats, session_);
  } else {
    write_row_description(own_columns_, formats, session_);
  }
}

RowSink& Portal::client_sink() {
  return returns_rows_ ? make_data_row_writer(columns(), formats, session_, session_.scratch()) : discarding_sink();
}

bool Portal::reads(Oid relation) const { return rows_.is_reading() && statement_->uses(relation); }

}  // namespace pgwisp
