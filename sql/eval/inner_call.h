#pragma once

#include <vector>

#include "sql/eval/function_info.h"

namespace pgwisp::eval {

/// A call that the executor makes on another function's behalf, with a frame of its own.
class InnerCall {
 public:
  /// Results go to `results`. No argument's type is polymorphic.
  InnerCall(Oid function, std::span<const Oid> arguments, Oid result, Oid collation, StatementContext& context,
            Arena& results);
  InnerCall(const InnerCall&) = delete;
  InnerCall& operator=(const InnerCall&) = delete;

  PlannedCallSite& site() { return site_; }
  CallFrame& frame() { return *frame_; }

 private:
  Arena lasting_;
  std::vector<const Type*> types_;
  PlannedCallSite site_;
  CallFrame* frame_;
};

}  // namespace pgwisp::eval
