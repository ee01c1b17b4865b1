#pragma once

#include "catalog/cluster/cluster.h"
#include "sql/context/client_channel.h"
#include "sql/context/instance.h"
#include "sql/system/system_relations.h"
#include "tests/modules.h"

/// What a session needs when there is no server.
namespace pgwisp {

/// A client that discards what is flushed, and sends `copy_data` once.
struct UnreadChannel final : ClientChannel {
  void flush(std::string_view) override { output().clear(); }
  std::optional<std::string_view> read_copy_data() override { return std::exchange(copy_data, std::nullopt); }

  std::optional<std::string_view> copy_data;
};

inline std::unique_ptr<catalog::Cluster> new_cluster() {
  return std::make_unique<catalog::Cluster>(system_relations(), catalog::ClusterOptions{});
}

}  // namespace pgwisp
