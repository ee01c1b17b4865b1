#pragma once

#include "sql/exec/vocabulary.h"

namespace pgwisp::exec {

/// How much of a partition must have been read before a row's calls can be computed.
struct Lookahead {
  static constexpr std::int64_t whole_partition = std::int64_t{1} << 60;

  /// Widens it to what a call needs. `ops` is null for an aggregate.
  void include(const bound::Window& window, const GroupCall& call, const WindowOps* ops);

  /// The rows after the current one.
  std::int64_t rows = 0;
  /// And all its peers.
  bool peers = false;
};

}  // namespace pgwisp::exec
