#include "sql/exec/operators/policy_checks.h"

#include "base/sql_error.h"

namespace pgwisp::exec {

void PolicyChecks::compile(const Modification& modification, Scratch scratch, Compiler& compiler) {
  modification_ = &modification;
  for (const bound::Modification::PolicyCheck& check : modification.policy_checks)
    checks_.push_back(compiler.compile_condition({&check.condition, 1}, scratch));
}

void PolicyChecks::require(Run& run, bound::Command command, bool of_old_row) const {
  for (std::size_t index = 0; index < checks_.size(); ++index) {
    const bound::Modification::PolicyCheck& check = modification_->policy_checks[index];
    if (check.command != command || check.is_of_old_row != of_old_row || run.execute(checks_[index])) continue;
    throw SqlError(SqlState::insufficient_privilege, R"({} row violates row-level security policy{}{} for table "{}")",
                   of_old_row && modification_->command == bound::Command::merge ? "target" : "new",
                   check.policy.empty() ? "" : fmt::format(R"( "{}")", check.policy),
                   of_old_row ? " (USING expression)" : "", modification_->target.relation->name);
  }
}

}  // namespace pgwisp::exec
