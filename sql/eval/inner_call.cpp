#include "sql/eval/inner_call.h"

#include "sql/context/statement_context.h"

namespace pgwisp::eval {

InnerCall::InnerCall(Oid function, std::span<const Oid> arguments, Oid result, Oid collation, StatementContext& context,
                     Arena& results) {
  for (const Oid type : arguments) types_.push_back(&context.base_type(type));
  site_.function = function;
  site_.argument_types = types_;
  site_.result_type = &context.base_type(result);
  site_.input_collation = collation;
  site_.collation = collation != oid::none ? context.collation(collation) : nullptr;
  frame_ = &CallFrame::make(site_, context, lasting_, results);
}

}  // namespace pgwisp::eval
