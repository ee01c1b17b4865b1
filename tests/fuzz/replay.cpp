// Gives each target the files in the folder of its name: inputs that once found a fault.
#include <fmt/core.h>

#include <filesystem>
#include <fstream>
#include <sstream>

#include "tests/fuzz/sandbox.h"
#include "tests/fuzz/targets.h"

// NOLINTNEXTLINE(bugprone-exception-escape): an exception fails the test
int main(int count, char** arguments) {
  pgwisp::fuzz::require(count == 2, "usage: fuzz_replay FOLDER");
  for (const pgwisp::fuzz::Target& target : pgwisp::fuzz::targets()) {
    for (const auto& file : std::filesystem::directory_iterator(std::filesystem::path(arguments[1]) / target.name)) {
      std::stringstream input;
      input << std::ifstream(file.path(), std::ios::binary).rdbuf();
      fmt::print(stderr, "{}\n", file.path().string());
      target.run(input.str());
    }
  }
}
