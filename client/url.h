#pragma once

#include <map>
#include <string>
#include <string_view>

namespace pgwisp::client {

/// Where to connect, and as whom.
struct Url {
  /// Reads `postgresql://user:password@host:port/database?name=value`, in which every part is optional.
  /// Its errors never quote the text, which may hold a password.
  static Url parse(std::string_view text);

  /// A name, an address, or the folder of a Unix socket.
  std::string host = "localhost";
  int port = 5432;
  std::string password;
  /// What goes in the start-up packet: the user, the database and settings.
  std::map<std::string, std::string> parameters{{"user", "postgres"}, {"client_encoding", "UTF8"}};
};

}  // namespace pgwisp::client
