#pragma once

#include <memory>
#include <optional>
#include <string_view>

#include "base/memory_ledger.h"
#include "sql/syntax/library/node.h"
#include "sql/syntax/parser.h"

namespace pgwisp::syntax {

/// The nodes of one text. Their memory counts against the budget, and belongs to no thread.
class NodeTree {
 public:
  NodeTree() = default;
  NodeTree(const NodeTree&) = delete;
  NodeTree& operator=(const NodeTree&) = delete;
  ~NodeTree();

  /// A list of RawStmt.
  Node statements() const { return statements_; }

 private:
  friend class Parse;
  pg::MemoryContext memory_ = nullptr;
  Node statements_;
  std::optional<memory::Correction> counted_;
};

/// Runs libpg_query on a text that is followed by a NUL, with the keywords and the lexical rules of the version.
std::unique_ptr<NodeTree> run_grammar(std::string_view text, ParseOptions options);

}  // namespace pgwisp::syntax
