#pragma once

#include "sql/exec/row_sink.h"
#include "sql/statements/compiled_statement.h"
#include "sql/statements/completion.h"
#include "sql/statements/utility_runner.h"
#include "sql/syntax/utility/utility.h"

/// Runs the statements that act on the session. Each has an overload of `run`, and those that can return rows
/// have one of `columns_of`.
namespace pgwisp {

class RoutineContext;

struct UtilityCall {
  RoutineContext& session;
  const CompiledStatement& statement;
  std::string_view text;
  std::span<const Datum> parameters;
  RowSink& sink;
};

namespace commands {

Completion run(const syntax::TransactionCommand& command, const UtilityCall& call);
Completion run(const syntax::SetTransaction& set, const UtilityCall& call);
Completion run(const syntax::SetSnapshot& set, const UtilityCall& call);
Completion run(const syntax::SetConstraints& set, const UtilityCall& call);
Completion run(const syntax::LockTables& lock, const UtilityCall& call);

Completion run(const syntax::SetVariable& set, const UtilityCall& call);
Completion run(const syntax::AlterSystem& alter, const UtilityCall& call);
Completion run(const syntax::Show& show, const UtilityCall& call);
UtilityColumns columns_of(const syntax::Show& show, RoutineContext& session);

Completion run(const syntax::Prepare& prepare, const UtilityCall& call);
Completion run(const syntax::ExecutePrepared& execute, const UtilityCall& call);
UtilityColumns columns_of(const syntax::ExecutePrepared& execute, RoutineContext& session);
Completion run(const syntax::Deallocate& deallocate, const UtilityCall& call);
/// Converts the arguments to the types of the statement's parameters, and puts their values in `arena`.
void evaluate_arguments(const syntax::ExecutePrepared& execute, const CompiledStatement& statement,
                        const UtilityCall& call, std::span<Datum> values, Arena& arena);

Completion run(const syntax::DeclareCursor& declare, const UtilityCall& call);
Completion run(const syntax::Fetch& fetch, const UtilityCall& call);
UtilityColumns columns_of(const syntax::Fetch& fetch, RoutineContext& session);
Completion run(const syntax::CloseCursor& close, const UtilityCall& call);

Completion run(const syntax::Explain& explain, const UtilityCall& call);
UtilityColumns columns_of(const syntax::Explain& explain, RoutineContext& session);

Completion run(const syntax::Vacuum& vacuum, const UtilityCall& call);
Completion run(const syntax::Checkpoint& checkpoint, const UtilityCall& call);
Completion run(const syntax::Discard& discard, const UtilityCall& call);

Completion run(const syntax::Listen& listen, const UtilityCall& call);
Completion run(const syntax::Notify& notify, const UtilityCall& call);

Completion run(const syntax::DoBlock& block, const UtilityCall& call);
Completion run(const syntax::CallProcedure& procedure, const UtilityCall& call);

ResultColumn text_column(std::string_view name);
void send_row(RowSink& sink, std::initializer_list<Datum> values);

}  // namespace commands
}  // namespace pgwisp
