#include "server/init/init_scripts.h"

#include <algorithm>
#include <cstdio>

#include "server/init/findings.h"
#include "server/init/script_run.h"
#include "server/options.h"
#include "sql/context/instance.h"

namespace pgwisp::server {
namespace {

/// A name in a file must neither start a line nor steer the terminal.
void print_line(std::FILE* stream, std::string line) {
  std::ranges::replace_if(line, [](unsigned char byte) { return byte < ' ' || byte == 0x7f; }, '?');
  fmt::print(stream, "{}\n", line);
}

}  // namespace

bool run_init_scripts(Instance& instance, Fiber& fiber, const Options& options) {
  const ScriptList list = list_scripts(options.init_paths);
  // These commands keep the log off, and their users must still hear of it.
  const bool is_command = options.only_checks || !options.command.empty();
  for (const std::string& warning : list.warnings) {
    if (is_command && options.log_level == "off") print_line(stderr, "pgwisp: warning: " + warning);
    instance.log(Severity::warning, warning);
  }
  if (options.only_checks && list.files.empty()) throw std::runtime_error("there is nothing to check");
  Findings findings;
  for (const ScriptFile& file : list.files) {
    instance.log(Severity::log, fmt::format("running {}", file.path));
    run_script(file, instance, fiber, options, options.only_checks ? &findings : nullptr);
  }
  if (!options.only_checks) return true;
  for (const std::string& line : findings.report()) print_line(stdout, line);
  std::fflush(stdout);
  return findings.empty();
}

}  // namespace pgwisp::server
