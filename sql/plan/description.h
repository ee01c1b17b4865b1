#pragma once

#include "sql/plan/nodes/node.h"

namespace pgwisp::plan {

/// What a line of EXPLAIN says of a node.
struct Description {
  std::string name;
  std::string relation;
  std::string index;
};

Description describe(const Node& node, StatementContext& context);

}  // namespace pgwisp::plan
