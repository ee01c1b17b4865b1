#include "server/init/script_run.h"

#include <algorithm>
#include <charconv>
#include <deque>
#include <span>
#include <utility>

#include "base/ascii.h"
#include "server/init/findings.h"
#include "server/init/script.h"
#include "server/init/script_client.h"
#include "server/init/script_files.h"
#include "server/options.h"
#include "sql/context/instance.h"
#include "sql/context/settings/settings.h"

namespace pgwisp::server {
namespace {

constexpr int max_include_depth = 16;

/// Strips one level of `quote`, inside which a doubled one stands for itself.
std::string unquote(std::string_view text, char quote) {
  if (text.size() < 2 || text.front() != quote || text.back() != quote) return std::string(text);
  std::string inner;
  for (std::size_t at = 1; at + 1 < text.size(); at += text[at] == quote ? 2 : 1) inner += text[at];
  return inner;
}

/// The database that the arguments of `\connect` name, in the forms that pg_dump writes; none for any other.
std::optional<std::string> connect_target(std::string_view arguments) {
  constexpr std::string_view reuse = "-reuse-previous=on ";
  constexpr std::string_view keyword = "dbname='";
  if (arguments.starts_with(reuse)) arguments.remove_prefix(reuse.size());
  if (arguments.ends_with(';')) arguments.remove_suffix(1);
  if (arguments.empty() || (!arguments.starts_with('"') && arguments.find(' ') != arguments.npos)) return std::nullopt;
  std::string target = unquote(unquote(arguments, '"'), '\'');
  if (!target.starts_with(keyword) || !target.ends_with('\'')) return target;
  std::string name;
  for (std::size_t at = keyword.size(); at + 1 < target.size(); ++at) name += target[target[at] == '\\' ? ++at : at];
  return name;
}

/// The one argument of `\i`, plain or in single quotes; none if there are more, or a variable.
std::optional<std::string> file_argument(std::string_view arguments) {
  if (arguments.ends_with(';')) arguments = ascii::trim(arguments.substr(0, arguments.size() - 1));
  if (arguments.size() > 2 && arguments.starts_with('\'') && arguments.ends_with('\'')) return unquote(arguments, '\'');
  if (arguments.empty() || arguments.find_first_of(" \t:`'") != arguments.npos) return std::nullopt;
  return std::string(arguments);
}

/// The line of its data at which a COPY failed, from a context such as "COPY t, line 3, column c"; or 1.
std::size_t failed_copy_line(std::string_view context) {
  constexpr std::string_view marker = ", line ";
  std::size_t line = 1;
  const std::size_t at = context.find(marker, context.rfind("\nCOPY ") + 1);
  if (at != context.npos) std::from_chars(context.data() + at + marker.size(), context.data() + context.size(), line);
  return line;
}

bool begins_with_any(std::string_view statement, std::initializer_list<std::string_view> starts) {
  return std::ranges::any_of(starts, [&](std::string_view start) { return begins_with(statement, start); });
}

/// What a newer pg_dump writes for a newer server, and that changes no answer: a timeout that it turns off, and the
/// planner's statistics.
bool is_for_newer_server(std::string_view statement) {
  if (begins_with(statement, "SET transaction_timeout = 0;")) return find_setting("transaction_timeout") == nullptr;
  return begins_with_any(statement, {"SELECT * FROM pg_catalog.pg_restore_relation_stats(",
                                     "SELECT * FROM pg_catalog.pg_restore_attribute_stats("});
}

/// A savepoint around such a statement would change its meaning.
bool controls_transaction(std::string_view statement) {
  return begins_with_any(statement, {"BEGIN", "START", "COMMIT", "END", "ROLLBACK", "ABORT", "SAVEPOINT", "RELEASE",
                                     "SET TRANSACTION", "PREPARE TRANSACTION"});
}

/// Whether the statement might have worked with no transaction around it and those before it.
bool is_due_to_transaction(SqlState state) {
  return state == SqlState::active_sql_transaction || state == SqlState::unsafe_new_enum_value_usage ||
         state == SqlState::invalid_transaction_termination || state == SqlState::object_in_use;
}

class ScriptRun {
 public:
  ScriptRun(Instance& instance, Fiber& fiber, const Options& options, Findings* findings)
      : instance_(instance), fiber_(fiber), options_(options), findings_(findings) {}

  void run(const ScriptFile& file) {
    const std::string name = file.path == "-" ? "<stdin>" : file.path;
    Script& script =
        scripts_.emplace_back(name, file.path == "-" ? read_standard_input(name) : read_script(name), file.wrapping);
    connect(options_.database, {&script, script.text().data()});
    run_pieces(script, 0);
    end_session();
  }

 private:
  struct Place {
    Script* script;
    const char* byte;
    std::size_t further_lines = 0;

    std::string text() const { return script->place_of(byte, further_lines); }
  };

  [[noreturn]] static void stop(Place place, std::string_view message) {
    throw std::runtime_error(fmt::format("{}: {}", place.text(), message));
  }

  [[noreturn]] static void stop(Place place, const Diagnostic& error) {
    std::string message = fmt::format("ERROR {}: {}", sql_state_code(error.state), error.message);
    if (!error.detail.empty()) message += "\nDETAIL: " + error.detail;
    if (!error.hint.empty()) message += "\nHINT: " + error.hint;
    if (!error.context.empty()) message += "\nCONTEXT: " + error.context;
    stop(place, message);
  }

  /// These return only if failures are being collected.
  void fail(Place place, const Diagnostic& error, std::string_view statement = {}) {
    if (findings_ == nullptr || error.severity == Severity::fatal) stop(place, error);
    findings_->add(error, statement, [&] { return place.text(); });
  }
  void fail(Place place, SqlState state, const std::string& message) {
    if (findings_ == nullptr) stop(place, message);
    fail(place, {.state = state, .message = message});
  }

  /// Runs a statement of pgwisp's own, on behalf of that place.
  void send(Place place, std::string_view statement) {
    if (const Diagnostic* error = client_->run(statement, place.script->reader())) fail(place, *error);
  }

  /// An included script stays in the transaction of the one that includes it.
  void run_pieces(Script& script, int depth) {
    std::span<const Script::Section> sections = script.sections();
    if (depth > 0) sections = {};
    while (const std::optional<std::string_view> piece = script.reader().next(client_->dialect())) {
      const Place place{&script, piece->data()};
      if (*piece == ";") continue;
      std::optional<Wrapping> entered;
      for (; !sections.empty() && script.text().data() + sections.front().start <= place.byte;
           sections = sections.subspan(1))
        entered = sections.front().wrapping;
      if (entered) wrap(*entered, place);
      if (piece->starts_with('\\')) {
        run_backslash_command(*piece, place, depth);
      } else if (!is_for_newer_server(*piece)) {
        run_statement(*piece, place);
      }
    }
  }

  void wrap(Wrapping wrapping, Place place) {
    unwrap();
    if (wrapping == Wrapping::none || client_->is_in_transaction()) return;
    send(place, "BEGIN");
    wrapping_ = wrapping;
    transaction_start_ = place;
  }

  void unwrap() {
    if (std::exchange(wrapping_, Wrapping::none) != Wrapping::none) send(transaction_start_, "COMMIT");
  }

  void end_session() {
    unwrap();
    // psql would roll it back in silence.
    if (client_->is_in_transaction())
      fail(transaction_start_, SqlState::active_sql_transaction, "the transaction that starts here is never committed");
  }

  void connect(const std::string& database, Place place) {
    try {
      client_.emplace(instance_, fiber_, SessionOptions{.user = options_.user, .database = database});
    } catch (SqlError& error) {
      if (database == options_.database) stop(place, error.fields());
      error.fields().severity = Severity::error;
      fail(place, error.fields());
    }
    if (!client_) connect(options_.database, place);
  }

  void run_statement(std::string_view statement, Place place) {
    if (!client_->is_in_transaction()) transaction_start_ = place;
    const bool may_unwrap = wrapping_ == Wrapping::where_possible;
    const bool is_guarded =
        (may_unwrap || findings_ != nullptr) && client_->is_in_transaction() && !controls_transaction(statement);
    if (is_guarded) send(place, "SAVEPOINT pgwisp_init");
    std::optional<Diagnostic> error;
    if (const Diagnostic* raised = client_->run(statement, place.script->reader())) error = *raised;
    const std::optional<std::string_view> data = client_->copy_data();
    if (error && error->severity == Severity::fatal) stop(place, *error);
    if (is_guarded && error) send(place, "ROLLBACK TO pgwisp_init");
    if (is_guarded) send(place, "RELEASE pgwisp_init");

    if (may_unwrap && begins_with_any(statement, {"BEGIN", "START"})) wrapping_ = Wrapping::always;
    if (!client_->is_in_transaction()) wrapping_ = Wrapping::none;
    if (!error) return;
    if (may_unwrap && is_guarded && !data && is_due_to_transaction(error->state)) {
      unwrap();
      return run_statement(statement, place);
    }
    if (data) return fail({place.script, data->data(), failed_copy_line(error->context) - 1}, *error, statement);
    place.byte += std::min<std::size_t>(std::max(error->location, 0), statement.size() - 1);
    fail(place, *error, statement);
    if (is_followed_by_data(statement)) place.script->reader().take_copy_data();
  }

  void include(const std::filesystem::path& path, Place place, int depth) {
    if (depth == max_include_depth)
      stop(place, fmt::format("files include each other more than {} deep", max_include_depth));
    std::string text;
    try {
      text = read_script(path);
    } catch (const std::runtime_error& error) {
      stop(place, error.what());
    }
    run_pieces(scripts_.emplace_back(path, std::move(text), Wrapping::none), depth + 1);
  }

  void run_backslash_command(std::string_view line, Place place, int depth) {
    const std::string_view name = line.substr(0, line.find_first_of(" \t"));
    const std::string_view arguments = ascii::trim(line.substr(name.size()));
    if (name == "\\restrict" || name == "\\unrestrict") return;  // no command that they guard against is run
    if (name == "\\set" && arguments.starts_with("ON_ERROR_STOP")) return;
    if (name == "\\echo") return instance_.log(Severity::log, arguments);
    if (name == "\\encoding" && arguments.find_first_of("';\\") == arguments.npos)
      return send(place, fmt::format("SET client_encoding = '{}'", arguments));
    if (const std::optional<std::string> file = file_argument(arguments)) {
      if (name == "\\i" || name == "\\include") return include(*file, place, depth);
      if (name == "\\ir" || name == "\\include_relative")
        return include(std::filesystem::path(place.script->name()).parent_path() / *file, place, depth);
    }
    const std::optional<std::string> target = connect_target(arguments);
    if ((name == "\\connect" || name == "\\c") && target) {
      end_session();
      return connect(*target, place);
    }
    fail(place, SqlState::feature_not_supported,
         fmt::format("--init cannot run this {} command; run the file with psql", name));
  }

  Instance& instance_;
  Fiber& fiber_;
  const Options& options_;
  Findings* findings_;
  /// The file, and all that it has included, to which places may point.
  std::deque<Script> scripts_;
  std::optional<ScriptClient> client_;
  /// How the open transaction came about, if the script did not begin it.
  Wrapping wrapping_ = Wrapping::none;
  Place transaction_start_{};
};

}  // namespace

void run_script(const ScriptFile& file, Instance& instance, Fiber& fiber, const Options& options, Findings* findings) {
  ScriptRun(instance, fiber, options, findings).run(file);
}

}  // namespace pgwisp::server
