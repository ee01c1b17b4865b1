#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace pgwisp {
class Instance;
}

namespace pgwisp::saved {

/// The bytes of a saved state, which must outlive it. Each step throws the cause if they cannot be loaded.
class State {
 public:
  /// Reads only the header, the vocabulary and the summary.
  explicit State(std::string_view bytes);
  ~State();

  /// The superuser, and the database that `--database` named.
  const std::string& user() const;
  const std::string& database() const;

  /// Replaces all the databases and roles of an instance that has had no session. Call it once; after an error, the
  /// instance is of no use. Returns a warning for each index that could not be built, and is now invalid.
  std::vector<std::string> load_into(Instance& instance);

 private:
  class Loading;
  std::unique_ptr<Loading> loading_;
};

}  // namespace pgwisp::saved
