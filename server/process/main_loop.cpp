#include "server/process/main_loop.h"

#include <sys/stat.h>

#include <boost/asio/basic_socket_acceptor.hpp>
#include <boost/asio/generic/stream_protocol.hpp>
#include <boost/asio/io_context.hpp>
#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/ip/v6_only.hpp>
#include <boost/asio/local/stream_protocol.hpp>
#include <boost/asio/posix/stream_descriptor.hpp>
#include <boost/asio/post.hpp>
#include <boost/asio/steady_timer.hpp>
#include <csignal>
#include <list>
#include <ranges>
#include <set>

#include "base/ascii.h"
#include "runtime/signals.h"
#include "server/log.h"

namespace pgwisp::server {
namespace {

namespace asio = boost::asio;
using asio::ip::tcp;
using boost::system::error_code;
using Acceptor = asio::basic_socket_acceptor<asio::generic::stream_protocol>;

/// How long to stay away from a listening socket when descriptors have run out.
constexpr std::chrono::milliseconds accept_pause{100};

struct Listener {
  Listener(asio::io_context& io, std::string place) : acceptor(io), pause(io), name(std::move(place)) {}

  /// Throws a message for the user.
  void require(const error_code& error) const {
    if (!error) return;
    const char* advice =
        error == asio::error::address_in_use ? "; stop the other server, or choose another --port" : "";
    throw std::runtime_error(fmt::format("could not listen on {}: {}{}", name, error.message(), advice));
  }

  error_code open(const Acceptor::endpoint_type& endpoint) {
    error_code error;
    if (acceptor.open(endpoint.protocol(), error)) return error;
    fcntl(acceptor.native_handle(), F_SETFD, FD_CLOEXEC);
    acceptor.non_blocking(true);
    acceptor.set_option(Acceptor::enable_connection_aborted(true));  // or else `accept` would wait for the next
    acceptor.set_option(Acceptor::reuse_address(true));
    if (endpoint.protocol().family() == AF_INET6) acceptor.set_option(asio::ip::v6_only(true));
    return acceptor.bind(endpoint, error);
  }

  Acceptor acceptor;
  asio::steady_timer pause;
  std::string name;
};

std::set<asio::ip::address> resolve(asio::io_context& io, const std::string& hosts) {
  std::set<asio::ip::address> addresses;
  for (const auto part : std::views::split(hosts, ',')) {
    const std::string host(ascii::trim({part.begin(), part.end()}));
    error_code error;
    if (host == "*") {
      addresses.insert({asio::ip::address_v4::any(), asio::ip::address_v6::any()});
    } else if (const auto address = asio::ip::make_address(host, error); !error) {
      addresses.insert(address);
    } else {
      for (const auto& entry : tcp::resolver(io).resolve(host, "0", error))
        addresses.insert(entry.endpoint().address());
      if (error) throw std::runtime_error(fmt::format("could not resolve --host {}: {}", host, error.message()));
    }
  }
  return addresses;
}

/// Whether the path is a socket that nobody listens on, such as a killed server leaves.
bool is_stale_socket(asio::io_context& io, const std::string& path) {
  struct stat status{};
  if (lstat(path.c_str(), &status) != 0 || !S_ISSOCK(status.st_mode)) return false;
  error_code error;
  return asio::local::stream_protocol::socket(io).connect(path, error) == asio::error::connection_refused;
}

bool is_shortage(const error_code& error) {
  namespace errc = boost::system::errc;
  return error == errc::too_many_files_open || error == errc::too_many_files_open_in_system ||
         error == errc::not_enough_memory || error == errc::no_buffer_space;
}

int open_handled_signals() {
  std::signal(SIGCHLD, SIG_DFL);
  return open_signals({SIGINT, SIGTERM, SIGQUIT, SIGHUP, SIGUSR1, SIGUSR2, SIGCHLD, SIGPIPE});
}

}  // namespace

class MainLoop::Implementation {
 public:
  explicit Implementation(Handlers callbacks) : handlers(std::move(callbacks)) { await_signal(); }

  void await_signal() {
    signals.async_wait(asio::posix::stream_descriptor::wait_read, [this](const error_code& error) {
      if (error) return;
      if (const auto signal = take_signal(signals.native_handle()))
        handlers.signal(signal->number, signal->is_from_terminal);
      await_signal();
    });
  }

  void listen(Listener& listener) {
    error_code error;
    listener.require(listener.acceptor.listen(Acceptor::max_listen_connections, error));
    write_log(Severity::log, "listening on " + listener.name);
    await_connections(listener);
  }

  void await_connections(Listener& listener) {
    listener.acceptor.async_wait(Acceptor::wait_read, [this, &listener](const error_code& error) {
      if (!error && listener.acceptor.is_open()) accept(listener);
    });
  }

  void accept(Listener& listener) {
    error_code error;
    if (auto accepted = listener.acceptor.accept(error); !error) {
      // It leaves this thread's `io_context` for a worker's. Only this thread starts children, so none inherits it.
      FileDescriptor socket(accepted.release());
      fcntl(socket.get(), F_SETFD, FD_CLOEXEC);
      handlers.connection(std::move(socket));
    } else if (is_shortage(error)) {
      write_log(Severity::warning, fmt::format("could not accept a connection: {}", error.message()));
      listener.pause.expires_after(accept_pause);
      return listener.pause.async_wait([this, &listener](const error_code&) { await_connections(listener); });
    }
    await_connections(listener);
  }

  void repeat(std::function<Deadline()> action) {
    timer.expires_at(action());
    timer.async_wait([this, action = std::move(action)](const error_code& error) {
      if (!error) repeat(action);
    });
  }

  Handlers handlers;
  asio::io_context io{1};
  asio::posix::stream_descriptor signals{io, open_handled_signals()};
  asio::steady_timer timer{io};
  std::list<Listener> tcp_listeners;
  std::optional<Listener> unix_listener;
  std::string socket_path;
  std::string local_address;
};

MainLoop::MainLoop(Handlers handlers) : self_(std::make_unique<Implementation>(std::move(handlers))) {}

MainLoop::~MainLoop() {
  if (!self_->socket_path.empty()) unlink(self_->socket_path.c_str());
}

int MainLoop::bind_tcp(const std::string& hosts, int port, bool may_leave_loopback) {
  for (const asio::ip::address& address : resolve(self_->io, hosts)) {
    if (!address.is_loopback() && !may_leave_loopback) {
      throw std::runtime_error(
          fmt::format("refusing to listen on {} without a password: give --password, or --auth trust to let anyone in",
                      address.to_string()));
    }
    tcp::endpoint endpoint(address, static_cast<asio::ip::port_type>(port));
    Listener& listener =
        self_->tcp_listeners.emplace_back(self_->io, fmt::format("{} port {}", address.to_string(), port));
    const error_code error = listener.open(endpoint);
    if (error && error != asio::error::address_in_use && address.is_v6() && self_->tcp_listeners.size() > 1) {
      self_->tcp_listeners.pop_back();  // many containers have no IPv6
      continue;
    }
    listener.require(error);
    const Acceptor::endpoint_type bound = listener.acceptor.local_endpoint();
    std::memcpy(endpoint.data(), bound.data(), bound.size());
    port = endpoint.port();
    listener.name = fmt::format("{} port {}", address.to_string(), port);
    if (!self_->local_address.empty()) continue;
    const char* loopback = address.is_v6() ? "::1" : "127.0.0.1";
    self_->local_address = address.is_unspecified() ? loopback : address.to_string();
  }
  return port;
}

std::string MainLoop::local_address() const { return self_->local_address; }

void MainLoop::listen_tcp() {
  for (Listener& listener : self_->tcp_listeners) self_->listen(listener);
}

void MainLoop::listen_unix(const std::string& path, unsigned permissions) {
  Listener& listener = self_->unix_listener.emplace(self_->io, path);
  if (path.size() >= sizeof(sockaddr_un::sun_path)) listener.require(asio::error::name_too_long);
  if (is_stale_socket(self_->io, path)) unlink(path.c_str());
  listener.require(listener.open(asio::local::stream_protocol::endpoint(path)));
  self_->socket_path = path;
  chmod(path.c_str(), permissions);
  self_->listen(listener);
}

void MainLoop::stop_listening() {
  for (Listener& listener : self_->tcp_listeners) listener.acceptor.close();
  if (self_->socket_path.empty()) return;
  self_->unix_listener->acceptor.close();
  unlink(std::exchange(self_->socket_path, "").c_str());
}

void MainLoop::repeat(std::function<Deadline()> action) { self_->repeat(std::move(action)); }

void MainLoop::run_until(const std::function<bool()>& is_done) {
  while (!is_done()) self_->io.run_one();
}

void MainLoop::wake() {
  asio::post(self_->io, [] {});
}

}  // namespace pgwisp::server
