#pragma once

#include "sql/exec/compiler.h"

namespace pgwisp::exec {

/// What row security asks of the rows of one write.
class PolicyChecks {
 public:
  void compile(const Modification& modification, Scratch scratch, Compiler& compiler);
  bool empty() const { return checks_.empty(); }

  /// These raise 42501, for the row in `Modification::target` and for that in `Modification::written`.
  void require_of_old_row(Run& run, bound::Command command) const {
    if (!empty()) require(run, command, true);
  }
  void require_of_new_row(Run& run, bound::Command command) const { require(run, command, false); }

 private:
  void require(Run& run, bound::Command command, bool of_old_row) const;

  const Modification* modification_ = nullptr;
  /// One for each of the modification's.
  std::vector<Program> checks_;
};

}  // namespace pgwisp::exec
