#pragma once

#include "sql/statements/run_context.h"

namespace pgwisp {

/// Keeps DDL off the tables of a query while it runs.
class NestedQuery {
 public:
  NestedQuery(const CompiledStatement& query, RunContext& session) : running_(session.portals().nested_queries) {
    running_.push_back(&query);
  }
  NestedQuery(const NestedQuery&) = delete;
  NestedQuery& operator=(const NestedQuery&) = delete;
  ~NestedQuery() { running_.pop_back(); }

 private:
  std::vector<const CompiledStatement*>& running_;
};

}  // namespace pgwisp
