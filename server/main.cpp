#include <cstdio>
#include <exception>

#include "server/modules.h"
#include "server/options.h"
#include "server/server.h"

int main(int count, char** arguments) {
  using namespace pgwisp::server;
  try {
    pgwisp::registry::install(pgwisp::all_modules());
    const std::variant<Options, int> parsed = parse_command_line(count, arguments);
    const Options* options = std::get_if<Options>(&parsed);
    return options != nullptr ? run_server(*options) : std::get<int>(parsed);
  } catch (const std::exception& error) {
    std::fprintf(stderr, "pgwisp: %s\n", error.what());
    return 1;
  }
}
