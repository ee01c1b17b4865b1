#pragma once

#include <functional>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "base/sql_error.h"

namespace pgwisp::server {

/// The failures that `pgwisp check` has met, each kind once, without those that merely follow from an earlier one.
class Findings {
 public:
  /// `place` is called only for the first of a kind.
  void add(const Diagnostic& error, std::string_view statement, const std::function<std::string()>& place);

  bool empty() const { return found_.empty(); }
  /// A line for each kind, with what pgwisp lacks first, and then a summary.
  std::vector<std::string> report() const;

 private:
  struct Finding {
    std::string text;
    std::string place;
    bool is_lack;
    std::size_t count = 1;
  };

  bool follows(const Diagnostic& error) const;
  bool was_mentioned(std::string_view name) const;

  std::vector<Finding> found_;
  std::map<std::string, std::size_t> numbers_by_text_;
  /// Of all the statements that have failed, in lower case.
  std::set<std::string> words_;
  /// Nobody knows the names of its members.
  bool lacks_extension_ = false;
  std::size_t followers_ = 0;
};

}  // namespace pgwisp::server
