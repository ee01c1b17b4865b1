#pragma once

#include <map>

#include "catalog/bound/query.h"

namespace pgwisp {
class StatementContext;
}

namespace pgwisp::plan {

/// What the planner keeps of the SQL functions whose bodies it puts in place of their calls.
struct InlinedCalls {
  /// How many more it may inline, which bounds the growth of a statement.
  int allowance = 0;
  /// The functions whose bodies are being lowered.
  std::vector<Oid> open;
  /// By call, since an index's expression is lowered again and again; null for one that stays a call.
  std::map<bound::ExprPtr, bound::ExprPtr> bodies;
};

/// How often a body reads an input.
int count_reads(const bound::Expr& body, int input);
/// Whether the arguments may take the places of the inputs. One that is dear or volatile must not be computed twice.
bool may_substitute(const bound::ExprList& arguments, const bound::Expr& body, StatementContext& context);

}  // namespace pgwisp::plan
