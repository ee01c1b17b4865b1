#pragma once

#include <map>
#include <optional>
#include <string>

namespace pgwisp::server {

/// How a client on this machine reaches the server, in the forms that tools take.
struct ConnectionDetails {
  /// An address, or the folder of the Unix socket.
  std::string host;
  int port = 0;
  std::string user;
  std::string database;
  std::string password;

  std::string url() const;
  /// Quoted for a shell, and without the password.
  std::string psql_command() const;
  /// libpq's variables and DATABASE_URL. Those that would lead to another server have no value.
  std::map<std::string, std::optional<std::string>> environment() const;
};

}  // namespace pgwisp::server
