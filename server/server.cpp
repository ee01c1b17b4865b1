#include "server/server.h"

#include <sys/resource.h>

#include <csignal>
#include <filesystem>
#include <future>

#include "base/memory_budget.h"
#include "catalog/cluster/cluster.h"
#include "protocol/password.h"
#include "runtime/available_resources.h"
#include "server/connection/connection.h"
#include "server/connection/tls.h"
#include "server/extension_folder.h"
#include "server/init/init_scripts.h"
#include "server/log.h"
#include "server/options.h"
#include "server/process/child_process.h"
#include "server/process/connection_details.h"
#include "server/process/main_loop.h"
#include "server/process/memory_warden.h"
#include "server/process/worker_pool.h"
#include "server/saved_state.h"
#include "sql/context/instance.h"
#include "sql/context/refusals.h"
#include "sql/context/settings/settings.h"
#include "sql/system/system_relations.h"
#include "types/registry.h"

namespace pgwisp::server {
namespace {

/// PostgreSQL's words, which tools wait for.
constexpr std::string_view ready_message = "database system is ready to accept connections";
constexpr std::chrono::seconds shutdown_patience{5};

/// Makes room for every session, and for as many clients again that are logging in or being refused.
void raise_descriptor_limit(int max_connections) {
  rlimit limit{};
  getrlimit(RLIMIT_NOFILE, &limit);
  limit.rlim_cur = std::clamp<rlim_t>(2 * max_connections + 256, limit.rlim_cur, limit.rlim_max);
  setrlimit(RLIMIT_NOFILE, &limit);
}

std::string superuser_verifier(const Options& options) {
  if (options.password.empty()) return "";
  if (options.auth == AuthMethod::md5) return protocol::make_md5_verifier(options.password, options.user);
  return protocol::make_scram_verifier(options.password);
}

/// The instance is never destroyed: the kernel frees its data sooner than its destructors could.
Instance& make_instance(const Options& options, int port) {
  InstanceOptions instance{.settings = options.settings, .file_settings = options.file_settings};
  connect_log(instance);
  if (!options.extension_directory.empty())
    instance.extension_files = open_extension_folder(options.extension_directory);
  const auto is_encryption = [](const auto& setting) { return setting.first == "password_encryption"; };
  if (options.auth == AuthMethod::md5 && std::ranges::none_of(options.file_settings, is_encryption))
    instance.settings.emplace(instance.settings.begin(), "password_encryption", "md5");
  instance.settings.insert(instance.settings.end(), {{"max_connections", std::to_string(options.max_connections)},
                                                     {"listen_addresses", options.hosts},
                                                     {"port", std::to_string(port)},
                                                     {"unix_socket_directories", options.socket_directory},
                                                     {"ssl", options.tls_key.empty() ? "off" : "on"}});
  if (!options.tls_key.empty()) {
    instance.settings.emplace_back("ssl_cert_file", options.tls_certificate);
    instance.settings.emplace_back("ssl_key_file", options.tls_key);
  }
  auto cluster = std::make_unique<catalog::Cluster>(
      system_relations(), catalog::ClusterOptions{.user = options.user,
                                                  .password_verifier = superuser_verifier(options),
                                                  .database = options.database,
                                                  .locale = options.locale,
                                                  .fork_ttl = options.fork_ttl});
  static auto* const immortal = new Instance(std::move(cluster), std::move(instance));
  obey_log_settings(immortal->default_settings());
  return *immortal;
}

std::unique_ptr<TlsContext> make_tls(const Options& options, const Instance& instance) {
  if (options.tls_key.empty()) return nullptr;
  return std::make_unique<TlsContext>(options.tls_certificate, options.tls_key, instance.default_settings());
}

/// The life of the process, as the main thread leads it.
class Server {
 public:
  explicit Server(const Options& options)
      : options_(options),
        loop_({[this](FileDescriptor socket) { start_connection(std::move(socket)); },
               [this](int signal, bool from_terminal) { handle_signal(signal, from_terminal); }}),
        port_(loop_.bind_tcp(options.hosts, options.port, options.may_listen_beyond_loopback)),
        instance_(make_instance(options, port_)),
        tls_(make_tls(options, instance_)),
        context_{options, instance_, tls_.get()},
        workers_(options.threads) {}

  int run(std::optional<StateToLoad>& state) {
    warn_of_unused_access_settings();
    if (state) load_state(*state);
    if (stop_signal_ != 0) return options_.command.empty() && !options_.only_checks ? 0 : 128 + stop_signal_;
    ending_ = Ending::failed;
    loop_.repeat([this] { return instance_.cluster().drop_expired_forks(); });
    if (options_.only_checks) return load_init_scripts() ? 0 : stop_signal_ != 0 ? 128 + stop_signal_ : 1;
    if (!options_.init_paths.empty()) load_init_scripts();
    if (!options_.socket_directory.empty()) {
      loop_.listen_unix(fmt::format("{}/.s.PGSQL.{}", socket_directory(), port_),
                        static_cast<unsigned>(setting("unix_socket_permissions").number));
    }
    if (!options_.init_program.empty() && stop_signal_ == 0) run_init_program();
    if (stop_signal_ != 0) ending_ = Ending::interrupted;
    if (stop_signal_ != 0) return options_.command.empty() ? 0 : 128 + stop_signal_;

    loop_.listen_tcp();
    write_log(Severity::log, ready_message);
    const ConnectionDetails details = details_for(options_.hosts.empty() ? socket_directory() : loop_.local_address());
    if (!options_.command.empty()) return run_command(details);
    std::printf("Connect with: %s\n", details.psql_command().c_str());
    std::fflush(stdout);
    loop_.run_until([this] { return stop_signal_ != 0; });
    ending_ = stop_signal_ == SIGQUIT ? Ending::interrupted : Ending::clean;
    return 0;
  }

  /// Ends the connections with 57P01, saves, and returns the status to exit with. If one will not end, exits
  /// regardless.
  int shut_down(int status) {
    loop_.stop_listening();
    warden_.stop();
    instance_.terminate_all();
    const bool has_drained = workers_.stop(std::chrono::steady_clock::now() + shutdown_patience);
    if (!save_state(instance_, options_, ending_, has_drained) && status == 0) status = 1;
    write_log(Severity::log, "database system is shut down");
    if (!options_.command.empty()) fmt::print(stderr, "{}", instance_.refusals().summary());
    if (!has_drained) std::_Exit(status);
    return status;
  }

 private:
  const SettingValue& setting(std::string_view name) const {
    return instance_.default_settings().of(*find_setting(name));
  }

  /// Distributions set these in every configuration file, so they cannot be refused.
  void warn_of_unused_access_settings() const {
    for (const std::string_view name : {"hba_file", "ident_file", "unix_socket_group"}) {
      if (setting(name).text.empty()) continue;
      write_log(Severity::warning, fmt::format("{} has no effect: --auth and --socket-auth decide who gets in", name));
    }
  }

  std::string socket_directory() const { return std::filesystem::absolute(options_.socket_directory); }

  ConnectionDetails details_for(std::string host) const {
    return {std::move(host), port_, options_.user, options_.database, options_.password};
  }

  void start_connection(FileDescriptor socket) {
    try {
      workers_.spawn([this, shared = std::make_shared<FileDescriptor>(std::move(socket))](Fiber& fiber) {
        serve_connection(context_, fiber, std::move(*shared));
      });
    } catch (const std::exception& error) {
      write_log(Severity::error, fmt::format("could not serve a connection: {}", error.what()));
    }
  }

  void handle_signal(int signal, bool from_terminal) {
    if (signal == SIGCHLD || signal == SIGPIPE) return;
    if (child_ && !from_terminal) child_->send_signal(signal);
    if (signal == SIGINT || signal == SIGTERM || signal == SIGQUIT) stop_signal_ = signal;
  }

  void load_state(StateToLoad& state) {
    run_on_worker([this, &state](Fiber&) {
      state.load_into(instance_, superuser_verifier(options_));
      return true;
    });
  }

  /// Returns whether all of them ran.
  bool load_init_scripts() {
    return run_on_worker([this](Fiber& fiber) { return run_init_scripts(instance_, fiber, options_); });
  }

  /// This thread still hears signals meanwhile, and gives false at one.
  bool run_on_worker(std::function<bool(Fiber&)> work) {
    auto loading = std::make_shared<std::packaged_task<bool(Fiber&)>>(std::move(work));
    std::future<bool> outcome = loading->get_future();
    workers_.spawn([this, loading](Fiber& fiber) {
      (*loading)(fiber);
      loop_.wake();
    });
    loop_.run_until(
        [&] { return stop_signal_ != 0 || outcome.wait_for(std::chrono::seconds(0)) == std::future_status::ready; });
    return stop_signal_ == 0 && outcome.get();
  }

  void run_init_program() {
    child_.emplace(std::vector{options_.init_program}, details_for(socket_directory()).environment());
    loop_.run_until([this] { return stop_signal_ != 0 || child_->poll(); });
    if (stop_signal_ == 0 && child_->poll() != 0) {
      throw std::runtime_error(fmt::format("{} failed with status {}", options_.init_program, *child_->poll()));
    }
  }

  /// The server outlasts any signal, since the command may need it to clean up.
  int run_command(const ConnectionDetails& details) {
    child_.emplace(options_.command, details.environment());
    loop_.run_until([this] { return child_->poll().has_value(); });
    if (child_->poll() == 0) ending_ = stop_signal_ == 0 ? Ending::clean : Ending::interrupted;
    return *child_->poll();
  }

  const Options& options_;
  MainLoop loop_;
  /// The first query needs the index of the built-ins, which another core can make meanwhile. Like every thread, this
  /// one must start after the loop has claimed the signals.
  const std::future<void> built_ins_ = std::async(std::launch::async, [] { registry::functions(); });
  int port_;
  Instance& instance_;
  std::unique_ptr<TlsContext> tls_;
  ServerContext context_;
  WorkerPool workers_;
  MemoryWarden warden_{workers_};
  std::optional<ChildProcess> child_;
  int stop_signal_ = 0;
  /// What it would be if the server stopped now.
  Ending ending_ = Ending::interrupted;
};

}  // namespace

int run_server(const Options& given) {
  Options options = given;
  start_logging(options.log_level);
  raise_descriptor_limit(options.max_connections);
  // The rest is for stacks, code and what the allocator holds in reserve.
  const std::size_t budget = options.max_memory ? *options.max_memory : available_memory() / 4 * 3;
  if (budget > 0) set_memory_limit(budget);
  require_saving_possible(options);
  std::optional<StateToLoad> state;
  if (!options.load_path.empty()) state.emplace(options);
  Server server(options);
  int status = 1;
  try {
    status = server.run(state);
  } catch (const std::exception& error) {
    fmt::print(stderr, "pgwisp: {}\n", error.what());
  }
  return server.shut_down(status);
}

}  // namespace pgwisp::server
