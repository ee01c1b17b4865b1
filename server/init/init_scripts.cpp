#include "server/init/init_scripts.h"

#include <algorithm>
#include <charconv>

#include "base/ascii.h"
#include "server/init/script_client.h"
#include "server/init/script_files.h"
#include "server/options.h"
#include "sql/context/instance.h"

namespace pgwisp::server {
namespace {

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

/// The line of its data at which a COPY failed, from a context such as "COPY t, line 3, column c"; or 1.
std::size_t failed_copy_line(std::string_view context) {
  constexpr std::string_view marker = ", line ";
  std::size_t line = 1;
  const std::size_t at = context.find(marker, context.rfind("\nCOPY ") + 1);
  if (at != context.npos) std::from_chars(context.data() + at + marker.size(), context.data() + context.size(), line);
  return line;
}

/// One file's run.
class ScriptRun {
 public:
  ScriptRun(Instance& instance, Fiber& fiber, const Options& options, const std::string& path)
      : instance_(instance), fiber_(fiber), options_(options), path_(path), text_(read_script(path)), reader_(text_) {}

  void run() {
    if (const std::size_t zero = text_.find('\0'); zero != text_.npos) {
      fail(reader_.line_of(&text_[zero]), "a script cannot hold a zero byte");
    }
    connect(options_.database, text_.data());
    while (const std::optional<std::string_view> piece = reader_.next(client_->dialect())) {
      if (piece->starts_with('\\')) {
        run_backslash_command(*piece);
      } else {
        run_statement(*piece);
      }
    }
    require_no_transaction();
  }

 private:
  [[noreturn]] void fail(std::size_t line, std::string_view message) const {
    throw std::runtime_error(fmt::format("{}:{}: {}", path_, line, message));
  }

  [[noreturn]] void fail(std::size_t line, const Diagnostic& error) const {
    std::string message = fmt::format("ERROR {}: {}", sql_state_code(error.state), error.message);
    if (!error.detail.empty()) message += "\nDETAIL: " + error.detail;
    if (!error.hint.empty()) message += "\nHINT: " + error.hint;
    if (!error.context.empty()) message += "\nCONTEXT: " + error.context;
    fail(line, message);
  }

  /// psql would roll it back in silence.
  void require_no_transaction() const {
    if (!client_ || !client_->is_in_transaction()) return;
    fail(reader_.line_of(transaction_start_), "the transaction that starts here is never committed");
  }

  void connect(const std::string& database, const char* place) {
    require_no_transaction();
    try {
      client_.emplace(instance_, fiber_, reader_, SessionOptions{.user = options_.user, .database = database});
    } catch (const SqlError& error) {
      fail(reader_.line_of(place), error.fields());
    }
  }

  void run_statement(std::string_view statement) {
    if (!client_->is_in_transaction()) transaction_start_ = statement.data();
    const Diagnostic* error = client_->run(statement);
    if (error == nullptr) return;
    if (const std::optional<std::string_view> data = client_->copy_data()) {
      fail(reader_.line_of(data->data()) + failed_copy_line(error->context) - 1, *error);
    }
    const std::size_t offset = std::min<std::size_t>(std::max(error->location, 0), statement.size() - 1);
    fail(reader_.line_of(statement.data() + offset), *error);
  }

  void run_backslash_command(std::string_view line) {
    const std::string_view name = line.substr(0, line.find_first_of(" \t"));
    const std::string_view arguments = ascii::trim(line.substr(name.size()));
    if (name == "\\restrict" || name == "\\unrestrict") return;  // no command that they guard against is run
    if (name == "\\set" && arguments.starts_with("ON_ERROR_STOP")) return;
    if (name == "\\echo") return instance_.log(Severity::log, arguments);
    if (name == "\\encoding" && arguments.find_first_of("';\\") == arguments.npos) {
      if (const Diagnostic* error = client_->run(fmt::format("SET client_encoding = '{}'", arguments))) {
        fail(reader_.line_of(line.data()), *error);
      }
      return;
    }
    const std::optional<std::string> target = connect_target(arguments);
    if ((name == "\\connect" || name == "\\c") && target) return connect(*target, line.data());
    fail(reader_.line_of(line.data()), fmt::format("--init cannot run this {} command; run the file with psql", name));
  }

  Instance& instance_;
  Fiber& fiber_;
  const Options& options_;
  const std::string& path_;
  std::string text_;
  ScriptReader reader_;
  std::optional<ScriptClient> client_;
  const char* transaction_start_ = nullptr;
};

}  // namespace

void run_init_scripts(Instance& instance, Fiber& fiber, const Options& options) {
  for (const std::string& path : options.init_paths) {
    const std::vector<std::string> scripts = list_scripts(path);
    if (scripts.empty()) instance.log(Severity::warning, fmt::format("{} holds no .sql files", path));
    for (const std::string& script : scripts) {
      instance.log(Severity::log, fmt::format("running {}", script));
      ScriptRun(instance, fiber, options, script).run();
    }
  }
}

}  // namespace pgwisp::server
