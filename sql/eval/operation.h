#pragma once

#include "sql/eval/compiler.h"
#include "sql/eval/run.h"

namespace pgwisp::eval {

/// An `Operation` from a lambda that takes the `Run`. It lives as long as the compiler's code.
template <class Function>
const Operation& make_operation(ExpressionCompiler& compiler, Function function) {
  class Closure final : public Operation {
   public:
    explicit Closure(Function&& body) : body_(std::move(body)) {}
    Datum evaluate(Run& run) const override { return body_(run); }

   private:
    Function body_;
  };
  return *compiler.arena().make<Closure>(std::move(function));
}

}  // namespace pgwisp::eval
