#include "tests/fuzz/sandbox.h"

#include <poll.h>
#include <sys/socket.h>

#include <array>
#include <cstdio>
#include <future>

#include "base/memory_budget.h"
#include "protocol/message.h"
#include "server/connection/connection.h"
#include "server/options.h"
#include "server/process/worker_pool.h"
#include "sql/session/session_state.h"
#include "tests/unit/sql/test_instance.h"

namespace pgwisp::fuzz {
namespace {

using namespace std::literals;

constexpr auto patience = 1s;
constexpr std::size_t memory_limit = 256 << 20;
constexpr std::size_t most_reply_bytes = 16 << 20;
/// Inputs can change roles and databases, so a server does not last.
constexpr int inputs_per_server = 200;

constexpr std::string_view fixture = R"(
  CREATE EXTENSION hstore;
  CREATE EXTENSION intarray;
  CREATE EXTENSION ltree;
  CREATE EXTENSION cube;
  CREATE TYPE mood AS ENUM ('sad', 'fine');
  CREATE EXTENSION isn;
  CREATE EXTENSION pgcrypto;
  CREATE EXTENSION vector;
  CREATE TYPE pair AS (a int, b text[]);
  CREATE TYPE floats AS RANGE (subtype = float8);
  CREATE DOMAIN positive AS numeric(6, 2) CHECK (VALUE > 0);
  CREATE TABLE t (id int PRIMARY KEY, word text, padded char(4), amount positive, at timestamptz, doc jsonb, p pair);
  INSERT INTO t VALUES (1, 'one', 'a', 1.5, '2024-01-01', '{"a": [1]}', (1, '{x}')), (2, NULL, NULL, NULL, NULL, NULL, NULL))";

std::string startup_packet(std::string_view database) {
  const std::string body = "\0\3\0\0user\0postgres\0database\0"s.append(database).append(2, '\0');
  return message('\0', body).substr(1);
}

/// Returns the replies that came before the server closed or time ran out.
std::string exchange(int socket, std::string_view bytes, Deadline deadline) {
  std::string replies;
  std::array<char, 1 << 14> chunk;
  while (std::chrono::steady_clock::now() < deadline && replies.size() < most_reply_bytes) {
    pollfd watched{socket, static_cast<short>(bytes.empty() ? POLLIN : POLLIN | POLLOUT)};
    poll(&watched, 1, 10);
    if ((watched.revents & POLLOUT) != 0) {
      const ssize_t sent = send(socket, bytes.data(), bytes.size(), MSG_NOSIGNAL);
      bytes.remove_prefix(sent >= 0 ? static_cast<std::size_t>(sent) : bytes.size());
    }
    const ssize_t size = recv(socket, chunk.data(), chunk.size(), 0);
    if (size == 0 || (size < 0 && errno != EAGAIN && errno != EINTR)) break;
    if (size > 0) replies.append(chunk.data(), size);
  }
  return replies;
}

/// Returns the messages' types.
std::string check_framing(std::string_view replies) {
  std::string types;
  while (replies.size() >= protocol::header_size) {
    const std::size_t size = 1 + load_big_endian<std::uint32_t>(replies.data() + 1);
    require("123ACDEGHIKNRSTVZcdnstv"sv.find(replies[0]) != std::string_view::npos && size >= protocol::header_size,
            "a reply is badly framed");
    types += replies[0];
    replies.remove_prefix(std::min(size, replies.size()));
  }
  return types;
}

class Server {
 public:
  Server() {
    require(administer({"CREATE DATABASE fixture"}) && administer({fixture}, "fixture"), "the fixture failed");
  }
  ~Server() { require(workers_.stop(Deadline::max()), "the server did not stop"); }

  bool renew_database() {
    return administer({"DROP DATABASE IF EXISTS work", "CREATE DATABASE work TEMPLATE fixture"});
  }

  std::string talk(std::string_view bytes, Deadline deadline) {
    int ends[2];
    require(socketpair(AF_UNIX, SOCK_STREAM | SOCK_NONBLOCK, 0, ends) == 0, "no socket pair");
    const auto served = std::make_shared<std::promise<void>>();
    workers_.spawn([this, served, socket = ends[1]](Fiber& fiber) {
      server::serve_connection({options_, instance_}, fiber, FileDescriptor(socket));
      served->set_value();
    });
    std::string replies;
    {
      const FileDescriptor client(ends[0]);
      replies = exchange(client.get(), std::string(bytes) + message('X', ""), deadline);
    }
    served->get_future().wait();
    return replies;
  }

 private:
  bool administer(std::initializer_list<std::string_view> statements, std::string_view database = "postgres") {
    std::string bytes = startup_packet(database);
    for (const std::string_view statement : statements) bytes += query(statement);
    const std::string types = check_framing(talk(bytes, Deadline::max()));
    return types.ends_with("CZ") && types.find('E') == std::string::npos;
  }

  server::Options options_;
  Instance instance_{new_cluster(), {.settings = {{"statement_timeout", "300"}}}};
  server::WorkerPool workers_{1};
};

struct LocalSession {
  LocalSession() {
    Session(instance, channel, {.user = "postgres", .database = "postgres"}).simple_query(fixture);
    session.emplace(instance, channel, SessionOptions{.user = "postgres", .database = "postgres"});
    session->control().start_statement();
  }

  Instance instance{new_cluster(), {}};
  UnreadChannel channel;
  std::optional<SessionState> session;
};

}  // namespace

void require(bool condition, std::string_view message) {
  if (condition) return;
  fmt::print(stderr, "fuzz: {}\n", message);
  std::abort();
}

std::string message(char type, std::string_view body) {
  Buffer out;
  protocol::write_message(out, type, body);
  return std::string(out.view());
}

std::string query(std::string_view text) { return message('Q', std::string(text) + '\0'); }

std::string startup_packet() { return startup_packet("work"); }

void converse(std::string_view bytes) {
  static auto* const server = new std::optional<Server>();
  static int inputs = 0;
  set_memory_limit(memory_limit);
  if (inputs++ % inputs_per_server == 0 || !(*server)->renew_database())
    require(server->emplace().renew_database(), "the fixture could not be copied");
  const std::string replies = (*server)->talk(bytes, std::chrono::steady_clock::now() + patience);
  // A request for encryption is answered by one bare byte.
  if (bytes.starts_with(startup_packet())) check_framing(replies);
}

SessionState& local_session() {
  static auto* const local = new LocalSession();
  local->channel.output().clear();
  return *local->session;
}

}  // namespace pgwisp::fuzz
