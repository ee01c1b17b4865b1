#pragma once

#include <string>

namespace pgwisp::catalog {
class Cluster;
}

namespace pgwisp::saved {

struct SaveOptions {
  /// The database that a server which loads it names to its clients.
  std::string database;
  bool with_forks = false;
};

/// Writes all that is committed in a cluster which nobody is using. If it throws, the path is as it was.
void save(catalog::Cluster& cluster, const std::string& path, const SaveOptions& options);

}  // namespace pgwisp::saved
