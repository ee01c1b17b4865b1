#pragma once

#include "catalog/class_functions.h"

namespace pgwisp {
class StatementContext;
}

namespace pgwisp::eval {

/// One session's.
class ClassCalls final : public catalog::ClassFunctions {
 public:
  explicit ClassCalls(StatementContext& context) : context_(context) {}

  Datum call(Oid function, Oid type, Oid collation, std::span<const Datum> arguments) override;

 private:
  StatementContext& context_;
};

}  // namespace pgwisp::eval
