#pragma once

#include <sys/types.h>

#include <map>
#include <optional>
#include <string>
#include <vector>

namespace pgwisp::server {

/// A program that the server runs, with no shell in between.
class ChildProcess {
 public:
  /// Looks the program up in PATH. `variables` change the environment; one with no value is removed.
  /// If it cannot be started, this says so on standard error, and the status is a shell's 126 or 127.
  ChildProcess(std::vector<std::string> command, const std::map<std::string, std::optional<std::string>>& variables);

  void send_signal(int signal) const;
  /// The exit status once the program has ended, with 128 added to the number of a signal that ended it.
  std::optional<int> poll();

 private:
  pid_t id_ = 0;
  std::optional<int> status_;
};

}  // namespace pgwisp::server
