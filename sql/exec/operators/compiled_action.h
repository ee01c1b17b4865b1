#pragma once

#include "sql/exec/operators/modify.h"
#include "sql/exec/scans/row_loader.h"
#include "sql/exec/write/relation_writer.h"

/// What the operators that write to a table and to a view share.
namespace pgwisp::exec {

/// The sides that a row of a write's input has.
enum class Match : std::uint8_t { source_only, both, target_only };

struct CompiledAction {
  CompiledAction(const Modification::Action& source, Scratch scratch, Compiler& compiler);

  /// Evaluates the assignments into a row that has all the relation's columns.
  void assign(Run& run, std::span<Datum> row) const {
    const Datum* value = &run.evaluate(values);
    for (const int column : columns) row[column - 1] = *value++;
  }

  bound::Command command;
  Match match;
  Program condition;
  std::vector<int> columns;
  Program values;
};

/// The first action that applies, unless that is to do nothing.
inline const CompiledAction* choose_action(std::span<const CompiledAction> actions, Match match, Run& run) {
  for (const CompiledAction& action : actions) {
    if (action.match == match && run.execute(action.condition))
      return action.command != bound::Command::select ? &action : nullptr;
  }
  return nullptr;
}

/// Fills the registers of a `Modification::Change`.
class ChangeLoader {
 public:
  /// Make it once every reader of the registers has been compiled.
  ChangeLoader(const Modification::Change& change, Compiler& compiler);

  /// `old_row` is not read for an insert.
  void load(Run& run, bound::Command command, const storage::Row& old_row) const;

 private:
  const Modification::Change& change_;
  RowLoader old_row_;
};

/// WITH CHECK OPTION, on the row in `Modification::written`.
class ViewChecks {
 public:
  void compile(const Modification& modification, Scratch scratch, Compiler& compiler);
  void require(Run& run, std::span<const Datum> row) const {
    for (const auto& [view, condition] : checks_) {
      if (!run.execute(condition)) fail(view, row, run);
    }
  }

 private:
  [[noreturn]] void fail(std::string_view view, std::span<const Datum> row, Run& run) const;

  const catalog::Relation* target_ = nullptr;
  std::vector<std::pair<std::string, Program>> checks_;
};

std::shared_ptr<const RelationWritePlan> plan_writes_of(const Modification& modification, StatementContext& context);

}  // namespace pgwisp::exec
