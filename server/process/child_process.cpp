#include "server/process/child_process.h"

#include <fmt/core.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cerrno>
#include <csignal>
#include <cstring>

namespace pgwisp::server {
namespace {

std::vector<char*> to_pointers(std::vector<std::string>& strings) {
  std::vector<char*> pointers(strings.size() + 1);
  for (std::size_t index = 0; index < strings.size(); ++index) pointers[index] = strings[index].data();
  return pointers;
}

std::vector<std::string> changed_environment(const std::map<std::string, std::optional<std::string>>& variables) {
  std::vector<std::string> environment;
  for (char** entry = environ; *entry != nullptr; ++entry) {
    if (!variables.contains({*entry, std::strcspn(*entry, "=")})) environment.emplace_back(*entry);
  }
  for (const auto& [name, value] : variables) {
    if (value) environment.push_back(fmt::format("{}={}", name, *value));
  }
  return environment;
}

}  // namespace

ChildProcess::ChildProcess(std::vector<std::string> command,
                           const std::map<std::string, std::optional<std::string>>& variables) {
  sigset_t none;
  sigemptyset(&none);
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setsigmask(&attributes, &none);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGMASK);
  std::vector<std::string> environment = changed_environment(variables);
  const int error = posix_spawnp(&id_, command.front().c_str(), nullptr, &attributes, to_pointers(command).data(),
                                 to_pointers(environment).data());
  posix_spawnattr_destroy(&attributes);
  if (error == 0) return;
  fmt::print(stderr, "pgwisp: could not run {}: {}\n", command.front(), std::strerror(error));
  status_ = error == ENOENT ? 127 : 126;
}

void ChildProcess::send_signal(int signal) const {
  if (!status_) kill(id_, signal);
}

std::optional<int> ChildProcess::poll() {
  int status = 0;
  if (!status_ && waitpid(id_, &status, WNOHANG) == id_) {
    status_ = WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
  }
  return status_;
}

}  // namespace pgwisp::server
