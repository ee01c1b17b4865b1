#pragma once

#include <functional>
#include <memory>
#include <string>

#include "base/file_descriptor.h"
#include "runtime/task.h"

namespace pgwisp::server {

/// What the main thread waits for: new connections, signals and timers. Handlers run inside `run_until`.
/// Make it before any other thread, which then inherits that the signals are blocked.
class MainLoop {
 public:
  struct Handlers {
    std::function<void(FileDescriptor socket)> connection;
    /// One from the terminal has gone to the whole process group.
    std::function<void(int signal, bool from_terminal)> signal;
  };

  explicit MainLoop(Handlers handlers);
  ~MainLoop();

  /// Takes the port on each of the hosts, as in `--host`, without letting clients in. Returns the port.
  int bind_tcp(const std::string& hosts, int port, bool may_leave_loopback);
  /// An address at which a client on this machine reaches the server; empty if TCP is off.
  std::string local_address() const;
  void listen_tcp();
  /// Makes the socket file, which lasts until `stop_listening`, and lets clients in.
  void listen_unix(const std::string& path, unsigned permissions);
  void stop_listening();

  /// Calls `action` now, and again at each time that it returns.
  void repeat(std::function<Deadline()> action);
  /// Handles events until `is_done`, which it asks after each one.
  void run_until(const std::function<bool()>& is_done);
  /// Makes `run_until` ask again. Any thread may call it.
  void wake();

 private:
  class Implementation;
  std::unique_ptr<Implementation> self_;
};

}  // namespace pgwisp::server
