#pragma once

#include <string>
#include <vector>

#include "base/sql_error.h"
#include "runtime/latch.h"

namespace pgwisp {

/// The errors of state 0A000 that a server has raised, which applications often swallow. Any thread may use it.
class Refusals {
 public:
  /// Passes over an error of any other state.
  void note(const Diagnostic& error);
  /// Lines for a person to read, each with its end; empty if there were none.
  std::string summary() const;

 private:
  struct Kind {
    std::string message;
    std::uint64_t count = 0;
  };

  mutable Latch<LatchRank::leaf> latch_;
  /// In the order in which they were first raised.
  std::vector<Kind> kinds_ PGWISP_GUARDED_BY(latch_);
  std::uint64_t unlisted_ PGWISP_GUARDED_BY(latch_) = 0;
};

}  // namespace pgwisp
