#include "server/process/connection_details.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/ascii.h"

namespace pgwisp::server {
namespace {

bool is_plain(char c) { return ascii::is_letter(c) || ascii::is_digit(c) || c == '-' || c == '.' || c == '_'; }

std::string percent_encode(std::string_view text) {
  std::string encoded;
  for (const char c : text) encoded += is_plain(c) ? std::string(1, c) : fmt::format("%{:02X}", c & 0xff);
  return encoded;
}

std::string shell_quote(std::string_view text) {
  if (std::ranges::all_of(text, [](char c) { return is_plain(c) || c == '/' || c == ':'; })) return std::string(text);
  std::string quoted = "'";
  for (const char c : text) quoted += c == '\'' ? "'\\''" : std::string(1, c);
  return quoted + "'";
}

}  // namespace

std::string ConnectionDetails::url() const {
  const bool is_ipv6 = !host.starts_with('/') && host.find(':') != std::string::npos;
  return fmt::format("postgresql://{}{}{}@{}:{}/{}", percent_encode(user), password.empty() ? "" : ":",
                     percent_encode(password), is_ipv6 ? "[" + host + "]" : percent_encode(host), port,
                     percent_encode(database));
}

std::string ConnectionDetails::psql_command() const {
  return fmt::format("psql -h {} -p {} -U {} -d {}", shell_quote(host), port, shell_quote(user), shell_quote(database));
}

std::map<std::string, std::optional<std::string>> ConnectionDetails::environment() const {
  std::map<std::string, std::optional<std::string>> variables{
      {"PGHOST", host},        {"PGPORT", std::to_string(port)}, {"PGUSER", user},           {"PGDATABASE", database},
      {"DATABASE_URL", url()}, {"PGHOSTADDR", std::nullopt},     {"PGSERVICE", std::nullopt}};
  if (!password.empty()) variables["PGPASSWORD"] = password;
  return variables;
}

}  // namespace pgwisp::server
