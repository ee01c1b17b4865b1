#pragma once

#include <stdexcept>
#include <string>

namespace pgwisp::client {

/// An error from the server, or one that the library found, which then has the SQLSTATE that fits it.
class Error : public std::runtime_error {
 public:
  Error(std::string code, const std::string& message) : std::runtime_error(message), sqlstate(std::move(code)) {}

  std::string sqlstate;
  std::string detail;
  std::string hint;
  std::string table;
  std::string column;
  std::string constraint;
};

}  // namespace pgwisp::client
