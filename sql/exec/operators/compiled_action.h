#pragma once

#include "sql/exec/operators/modify.h"
#include "sql/exec/write/relation_writer.h"

/// What the operators that write to a table and to a view share.
namespace pgwisp::exec {

struct CompiledAction {
  CompiledAction(const Modification::Action& source, Scratch scratch, Compiler& compiler);

  /// Evaluates the assignments into a row that has all the relation's columns.
  void assign(Run& run, std::span<Datum> row) const {
    const Datum* value = &run.evaluate(values);
    for (const int column : columns) row[column - 1] = *value++;
  }

  bound::Command command;
  bool matched;
  Program condition;
  std::vector<int> columns;
  Program values;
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
