#include "client/url.h"

#include <charconv>

#include "base/ascii.h"
#include "client/error.h"

namespace pgwisp::client {
namespace {

[[noreturn]] void fail(const std::string& problem) { throw Error("08001", "invalid connection URL: " + problem); }

std::string percent_decode(std::string_view text) {
  std::string decoded;
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (text[at] != '%') {
      decoded += text[at];
      continue;
    }
    const int high = at + 2 < text.size() ? ascii::hex_value(text[++at]) : -1;
    const int low = high >= 0 ? ascii::hex_value(text[++at]) : -1;
    if (low < 0) fail("a % must start an escape such as %25");
    decoded += static_cast<char>(high * 16 + low);
  }
  if (decoded.find('\0') != decoded.npos) fail("it holds a zero byte");
  return decoded;
}

/// Cuts `text` at the first `separator`, and gives what came after it.
std::string_view split_off(std::string_view& text, char separator, std::size_t from = 0) {
  const std::size_t at = text.find(separator, from);
  if (at == text.npos) return {};
  const std::string_view tail = text.substr(at + 1);
  text = text.substr(0, at);
  return tail;
}

int parse_port(std::string_view text) {
  int port = 0;
  const char* end = text.data() + text.size();
  if (std::from_chars(text.data(), end, port).ptr != end || port < 1 || port > 65535) {
    fail("the port is not a number from 1 to 65535");
  }
  return port;
}

void set(Url& url, const std::string& name, std::string_view encoded) {
  const std::string value = percent_decode(encoded);
  if (value.empty()) return;
  if (name == "host") {
    url.host = value;
  } else if (name == "port") {
    url.port = parse_port(value);
  } else if (name == "password") {
    url.password = value;
  } else if (name == "sslmode" || name == "channel_binding") {
    if (value != "disable" && value != "allow" && value != "prefer") throw Error("0A000", "this client has no TLS");
  } else {
    url.parameters[name == "dbname" ? "database" : name] = value;
  }
}

}  // namespace

Url Url::parse(std::string_view text) {
  if (!text.starts_with("postgresql://") && !text.starts_with("postgres://")) fail("it must start with postgresql://");
  std::string_view host = text.substr(text.find("//") + 2);
  std::string_view query = split_off(host, '?');
  Url url;
  set(url, "dbname", split_off(host, '/'));
  if (const std::size_t at = host.rfind('@'); at != host.npos) {
    std::string_view user = host.substr(0, at);
    set(url, "password", split_off(user, ':'));
    set(url, "user", user);
    host.remove_prefix(at + 1);
  }
  const bool is_bracketed = host.starts_with('[');
  set(url, "port", split_off(host, ':', is_bracketed ? host.find(']') : 0));
  if (is_bracketed && !host.ends_with(']')) fail("an IPv6 address lacks its ]");
  set(url, "host", is_bracketed ? host.substr(1, host.size() - 2) : host);
  while (!query.empty()) {
    std::string_view name = query;
    query = split_off(name, '&');
    const std::string_view value = split_off(name, '=');
    if (name.empty()) fail("an option has no name");
    set(url, percent_decode(name), value);
  }
  return url;
}

}  // namespace pgwisp::client
