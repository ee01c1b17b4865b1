#pragma once

#include <chrono>
#include <optional>
#include <string>
#include <utility>
#include <variant>
#include <vector>

namespace pgwisp::server {

enum class AuthMethod { trust, scram, md5, cleartext };

/// The command line, checked and with its defaults filled in.
struct Options {
  /// Names or addresses, with commas between them; `*` is every interface, and none turns TCP off.
  std::string hosts = "127.0.0.1";
  int port = 5432;
  std::string socket_directory;

  std::string user = "postgres";
  std::string database = "postgres";
  std::string locale = "C.UTF-8";

  std::string password;
  AuthMethod auth = AuthMethod::trust;
  AuthMethod socket_auth = AuthMethod::trust;
  AuthMethod loopback_auth = AuthMethod::trust;
  /// Whether there is a password, or trust was asked for by name.
  bool may_listen_beyond_loopback = false;
  std::string tls_certificate;
  std::string tls_key;

  int max_connections = 1000;
  /// 0 is one for each core.
  int threads = 0;
  /// In bytes; 0 is none. Unless given, it follows the machine.
  std::optional<std::size_t> max_memory;
  std::chrono::milliseconds startup_timeout{60'000};
  std::chrono::milliseconds fork_ttl{60'000};
  std::string log_level = "info";
  std::vector<std::pair<std::string, std::string>> settings;
  /// Those of `-c config_file`, which the command line overrides.
  std::vector<std::pair<std::string, std::string>> file_settings;

  std::vector<std::string> init_paths;
  /// `pgwisp check`: run them, report what fails, and let nobody in.
  bool only_checks = false;
  std::string init_program;
  std::string extension_directory;
  std::string load_path;
  std::string save_path;
  std::string failure_save_path;
  /// Whether those flags were given, which matters to `--load`.
  bool names_user = false;
  bool names_database = false;
  bool names_locale = false;
  /// What `pgwisp run` runs; empty for a server that lasts until it is signalled.
  std::vector<std::string> command;
};

/// The options, or the status to exit with once help, the version or a complaint has been printed.
/// Throws a message for a configuration file that is at fault.
std::variant<Options, int> parse_command_line(int count, const char* const* arguments);

}  // namespace pgwisp::server
