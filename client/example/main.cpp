// Run it with: pgwisp run -- ./pgwisp_client_example
#include <cstdlib>
#include <iostream>

#include "client/connection.h"

using pgwisp::client::Connection;
using pgwisp::client::Format;
using pgwisp::client::Row;

int main() {
  const char* url = std::getenv("DATABASE_URL");
  if (url == nullptr) {
    std::cerr << "Set DATABASE_URL, such as postgresql://postgres@127.0.0.1:5432/postgres\n";
    return 2;
  }
  try {
    Connection connection(url);
    connection.execute("CREATE TEMPORARY TABLE planets (name text, moons int)");
    connection.execute("INSERT INTO planets VALUES ($1, $2), ($3, $4)", {"Mars", 2, "Planet Nine", std::nullopt});

    const auto print = [](const Row& row) {
      const auto moons = row.get<std::optional<std::int32_t>>(1);
      std::cout << row.get<std::string_view>(0) << ": " << (moons ? std::to_string(*moons) : "unknown") << '\n';
    };
    connection.query("SELECT name, moons FROM planets ORDER BY name", {}, print, Format::binary);
  } catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
  }
}
