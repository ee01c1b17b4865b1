#pragma once

#include "sql/context/routine_calls.h"
#include "sql/context/statement_context.h"

namespace pgwisp {

struct TableChanges;
class TriggerState;

/// Calls one trigger's function, in whatever language, for the events of one statement.
class TriggerCaller {
 public:
  using Values = std::optional<std::span<const Datum>>;

  /// The function lives in `arena`. `updated_columns` are those that the statement assigns.
  TriggerCaller(const catalog::Relation& relation, const catalog::Trigger& trigger, StatementContext& context,
                Arena& arena, std::span<const int> updated_columns = {});

  /// As `TriggerFunction::call`. `transition` has the rows of the trigger's transition tables, if it names any.
  Values call(catalog::TriggerEvent operation, Values old_row, Values new_row,
              std::shared_ptr<const TableChanges> transition = nullptr);

 private:
  const catalog::Relation& relation_;
  const catalog::Trigger& trigger_;
  TriggerState& state_;
  TriggerFunction& function_;
};

}  // namespace pgwisp
