#include "server/options.h"

#include <CLI/CLI.hpp>
#include <filesystem>

#include "base/ascii.h"
#include "base/pg_version.h"
#include "server/config_file.h"
#include "sql/context/settings/settings.h"
#include "sql/context/settings/value.h"

namespace pgwisp::server {
namespace {

constexpr int usage_status = 2;

/// Builds the parser, and settles what depends on several flags.
class CommandLine {
 public:
  CommandLine() {
    app_.set_version_flag("--version", "pgwisp " PGWISP_VERSION);
    app_.option_defaults()->always_capture_default()->multi_option_policy(CLI::MultiOptionPolicy::TakeLast);
    app_.get_formatter()->column_width(32);
    add_listening();
    add_content();
    add_saving();
    add_access();
    add_limits();
    run_ = app_.add_subcommand("run", "Run a command against a private server: pgwisp run [OPTIONS] -- COMMAND...");
    run_->fallthrough()->set_help_flag();
    check_ = app_.add_subcommand("check", "List what a schema needs and pgwisp lacks: pgwisp check [OPTIONS] PATH...");
    check_->fallthrough()->set_help_flag();
    check_->add_option("PATH", checked_paths_)->multi_option_policy(CLI::MultiOptionPolicy::TakeAll);
  }

  std::variant<Options, int> parse(int count, const char* const* arguments) {
    const auto* end = arguments + count;
    const auto* separator = std::find(arguments, end, std::string_view("--"));
    if (separator != end) options_.command.assign(separator + 1, end);
    try {
      app_.parse(static_cast<int>(separator - arguments), arguments);
      for (const std::string& assignment : assignments_) apply_setting(assignment);
      if (!config_file_.empty()) apply_config_file();
      settle_run();
      settle_saving();
      settle_tls();
      settle_access();
      settle_check();
      if (options_.hosts.empty() && options_.port == 0) options_.port = Options().port;  // it only names the socket
    } catch (const CLI::ParseError& error) {
      return app_.exit(error) == 0 ? 0 : usage_status;
    }
    return std::move(options_);
  }

 private:
  CLI::Option* add_text(const char* flag, const char* placeholder, std::string& target, const char* help) {
    return app_.add_option(flag, target, help)->type_name(placeholder);
  }

  CLI::Option* add_list(const char* flag, const char* placeholder, std::vector<std::string>& target, const char* help) {
    CLI::Option* option = app_.add_option(flag, target, help)->type_name(placeholder)->default_str("");
    return option->allow_extra_args(false)->multi_option_policy(CLI::MultiOptionPolicy::TakeAll);
  }

  void add_number(const char* flag, int& target, int least, int most, const char* help) {
    app_.add_option(flag, target, help)->type_name("N")->check(CLI::Range(least, most).description(""));
  }

  void add_duration(const char* flag, std::chrono::milliseconds& target, const char* help) {
    const std::map<std::string, double> seconds_per_unit{{"ms", 0.001}, {"s", 1}, {"m", 60}, {"min", 60}, {"h", 3600}};
    const auto store = [&target](double seconds) { target = std::chrono::milliseconds(std::llround(seconds * 1000)); };
    app_.add_option_function<double>(flag, store, help)
        ->transform(CLI::AsNumberWithUnit(seconds_per_unit).description(""))
        ->check(CLI::Range(0.0, 1e9).description(""))
        ->type_name("SECONDS")
        ->default_str(std::to_string(target.count() / 1000));
  }

  void add_method(const char* flag, AuthMethod& target, const char* help) {
    static const std::map<std::string, AuthMethod> methods{
        {"trust", AuthMethod::trust}, {"scram-sha-256", AuthMethod::scram}, {"scram", AuthMethod::scram},
        {"md5", AuthMethod::md5},     {"password", AuthMethod::cleartext},  {"cleartext", AuthMethod::cleartext}};
    app_.add_option_function<std::string>(
            flag, [&target](const std::string& name) { target = methods.at(name); }, help)
        ->check(CLI::IsMember(methods).description(""))
        ->type_name("METHOD");
  }

  void add_listening() {
    app_.option_defaults()->group("Listening");
    add_text("--host", "ADDR", options_.hosts, "Addresses or names, separated by commas; '*' for all, '' for none");
    add_number("-p,--port", options_.port, 0, 65535, "TCP port; 0 picks a free one");
    add_text("--socket-dir", "DIR", options_.socket_directory, "Also listen on a Unix socket in this folder");
  }

  void add_content() {
    app_.option_defaults()->group("Content");
    app_.add_option_function<int>("--pg-version", choose_pg_version, "The PostgreSQL to answer as: 15, 16, 17 or 18")
        ->check(CLI::Range(oldest_version, newest_version).description(""))
        ->envname("PGWISP_PG_VERSION")
        ->type_name("N")
        ->default_str(std::to_string(oldest_version));
    add_text("--user", "NAME", options_.user, "The superuser");
    add_text("--database", "NAME", options_.database, "A database to create beside postgres");
    add_text("--locale", "NAME", options_.locale, "How text sorts, such as C or en_US.utf8");
    add_list("--init", "PATH", options_.init_paths, "SQL files or migration folders to run first; - is stdin")
        ->allow_extra_args();
    add_text("--init-program", "FILE", options_.init_program, "Program to run on the Unix socket before TCP opens");
    add_text("--extension-dir", "DIR", options_.extension_directory, "Control and script files of extensions in SQL")
        ->check(CLI::ExistingDirectory.description(""));
    add_list("-c", "NAME=VALUE", assignments_, "Set a PostgreSQL setting; repeatable");
  }

  void add_saving() {
    app_.option_defaults()->group("Saved state");
    add_text("--load", "FILE", options_.load_path, "Start from the databases and roles that this file holds");
    add_text("--save", "FILE", options_.save_path, "Write all databases and roles there at a clean exit");
    add_text("--save-on-failure", "FILE", options_.failure_save_path, "The same, with forks, if run or --init fails");
  }

  void add_access() {
    app_.option_defaults()->group("Access");
    add_text("--password", "TEXT", options_.password, "The superuser's password")->envname("PGWISP_PASSWORD");
    add_method("--auth", options_.auth, "trust, scram-sha-256 (the default with a password), md5 or password");
    add_method("--socket-auth", options_.socket_auth, "The method on the Unix socket, if it differs");
    add_method("--loopback-auth", options_.loopback_auth, "The method from 127.0.0.1 and ::1, if it differs");
    add_text("--tls-cert", "FILE", options_.tls_certificate, "PEM certificate chain; turns TLS on");
    add_text("--tls-key", "FILE", options_.tls_key, "PEM private key");
  }

  void add_limits() {
    app_.option_defaults()->group("Limits and logging");
    add_number("--max-connections", options_.max_connections, 1, 262143, "Sessions at one time");
    add_number("--threads", options_.threads, 0, 1024, "Worker threads; 0 is one for each core");
    app_.add_option("--max-memory", options_.max_memory,
                    "Budget for data and queries, such as 2GB; 0 is none. By default 75% of memory")
        ->transform(CLI::AsSizeValue(false).description(""))
        ->type_name("SIZE");
    add_duration("--startup-timeout", options_.startup_timeout, "Time that a client has to log in; 0 is unlimited");
    add_duration("--fork-ttl", options_.fork_ttl, "Time that a fork outlives its last connection");
    add_text("--log-level", "LEVEL", options_.log_level, "debug, info, warning, error or off")
        ->check(CLI::IsMember({"debug", "info", "warning", "error", "off"}).description(""));
  }

  bool is_given(const char* flag) const { return app_.count(flag) > 0; }

  /// The flag that a setting stands for, or null.
  CLI::Option* flag_for(const std::string& setting) {
    static const std::map<std::string, std::string> flags{{"listen_addresses", "--host"},
                                                          {"port", "--port"},
                                                          {"unix_socket_directories", "--socket-dir"},
                                                          {"max_connections", "--max-connections"},
                                                          {"authentication_timeout", "--startup-timeout"},
                                                          {"ssl_cert_file", "--tls-cert"},
                                                          {"ssl_key_file", "--tls-key"}};
    const auto flag = flags.find(setting);
    return flag != flags.end() ? app_.get_option(flag->second) : nullptr;
  }

  void apply_setting(const std::string& assignment) {
    const std::size_t equals = assignment.find('=');
    if (equals == std::string::npos) throw CLI::ValidationError("-c " + assignment, "expected NAME=VALUE");
    std::string name = ascii::to_lower(assignment.substr(0, equals));
    std::ranges::replace(name, '-', '_');
    std::string value = assignment.substr(equals + 1);
    if (CLI::Option* flag = flag_for(name)) {
      flag->clear();
      flag->add_result(value)->run_callback();
    }
    if (name == "ssl") wants_tls_ = parse_boolean_word(value);
    if (name == "config_file" && !value.empty()) config_file_ = value = std::filesystem::absolute(value);
    options_.settings.emplace_back(name, value);
  }

  void apply_config_file() {
    const bool names_certificate = is_given("--tls-cert") || is_given("--tls-key");
    for (const auto& [name, setting] : read_config_file(config_file_)) {
      try {
        const SettingValues checked({{name, setting.value}});
        if (CLI::Option* flag = flag_for(name); flag != nullptr && flag->count() == 0)
          flag->add_result(setting.value)->run_callback();
      } catch (const std::exception& error) {
        throw std::runtime_error(fmt::format("{}: {}", setting.place, error.what()));
      }
      if (name == "ssl" && !wants_tls_ && !names_certificate) wants_tls_ = parse_boolean_word(setting.value);
      options_.file_settings.emplace_back(name, setting.value);
    }
    // A certificate turns TLS on only from the command line.
    wants_tls_ = wants_tls_.value_or(names_certificate);
  }

  void settle_saving() {
    for (const char* flag : {"--load", "--save", "--save-on-failure"}) {
      if (is_given(flag) && app_.get_option(flag)->results().back().empty())
        throw CLI::ValidationError(flag, "needs the name of a file");
    }
    if (is_given("--save-on-failure") && options_.command.empty() && !is_given("--init") && !is_given("--init-program"))
      throw CLI::ValidationError("--save-on-failure", "needs something that can fail: run, --init or --init-program");
    if (check_->parsed() && (is_given("--save") || is_given("--save-on-failure")))
      throw CLI::ValidationError("check saves nothing");
    options_.names_user = is_given("--user");
    options_.names_database = is_given("--database");
    options_.names_locale = is_given("--locale");
  }

  void settle_tls() {
    if (wants_tls_ == false) options_.tls_certificate = options_.tls_key = "";
    if (wants_tls_ == true && options_.tls_certificate.empty() && options_.tls_key.empty())
      throw CLI::ValidationError("ssl=on needs --tls-cert and --tls-key, or ssl_cert_file and ssl_key_file");
    if (options_.tls_certificate.empty() != options_.tls_key.empty())
      throw CLI::ValidationError("--tls-cert and --tls-key go together");
  }

  void settle_run() {
    if (run_->parsed() == options_.command.empty())
      throw CLI::ValidationError("usage: pgwisp run [OPTIONS] -- COMMAND...");
    if (!run_->parsed()) return;
    if (!is_given("--port")) options_.port = 0;
    const auto is_about_logging = [](const auto& setting) { return setting.first.starts_with("log_"); };
    if (!is_given("--log-level") && std::ranges::none_of(options_.settings, is_about_logging))
      options_.log_level = "off";
  }

  void settle_check() {
    if (!check_->parsed()) return;
    if (checked_paths_.empty() || run_->parsed()) throw CLI::ValidationError("usage: pgwisp check [OPTIONS] PATH...");
    options_.init_paths.insert(options_.init_paths.end(), checked_paths_.begin(), checked_paths_.end());
    options_.only_checks = true;
    options_.hosts.clear();
    if (!is_given("--log-level")) options_.log_level = "off";
  }

  void settle_access() {
    const bool has_password = !options_.password.empty();
    if (has_password && !is_given("--auth")) options_.auth = AuthMethod::scram;
    if (!is_given("--socket-auth")) options_.socket_auth = options_.auth;
    if (!is_given("--loopback-auth")) options_.loopback_auth = options_.auth;
    options_.may_listen_beyond_loopback = has_password || (is_given("--auth") && options_.auth == AuthMethod::trust);

    const bool may_gain_roles = !options_.init_paths.empty() || is_given("--load") ||
                                options_.socket_auth == AuthMethod::trust ||
                                options_.loopback_auth == AuthMethod::trust;
    if (options_.auth != AuthMethod::trust && !has_password && !may_gain_roles) {
      throw CLI::ValidationError("--auth", "nobody could log in: give --password too");
    }
    if (options_.user.empty() || options_.database.empty())
      throw CLI::ValidationError("--user and --database need a name");
    if (options_.socket_directory.empty() && (options_.hosts.empty() || !options_.init_program.empty())) {
      throw CLI::ValidationError("--init-program and an empty --host need --socket-dir");
    }
  }

  CLI::App app_{"An in-memory server that answers as PostgreSQL does.", "pgwisp"};
  CLI::App* run_ = nullptr;
  CLI::App* check_ = nullptr;
  std::vector<std::string> checked_paths_;
  Options options_;
  std::vector<std::string> assignments_;
  std::string config_file_;
  /// The value of `ssl`, if it is set.
  std::optional<bool> wants_tls_;
};

}  // namespace

std::variant<Options, int> parse_command_line(int count, const char* const* arguments) {
  return CommandLine().parse(count, arguments);
}

}  // namespace pgwisp::server
