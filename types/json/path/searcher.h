#pragma once

#include <array>
#include <string>

#include "types/call_frame.h"
#include "types/json/path/evaluator.h"

namespace pgwisp::json_path {

struct Search {
  Jsonb document;
  /// A jsonpath value.
  std::string_view path;
  Variables variables;
  bool is_silent = false;
  /// Only whether there is an item matters.
  bool wants_one = false;
  bool uses_zone = false;
};

/// Evaluates the paths of one place in a query, and keeps the last of them parsed.
class Searcher {
 public:
  /// What is found is in `results`, or borrows from the document or a variable.
  Searcher(CallContext& context, Arena& results) : context_(context), results_(results), reader_(context) {}

  Found find(const Search& search);

 private:
  const Path& path_for(std::string_view text);
  bool matches(const Node& match, std::string_view text);

  CallContext& context_;
  Arena& results_;
  DatetimeReader reader_;
  std::string text_;
  Arena arena_;
  Path path_;
  std::array<const Type*, 2> argument_types_{};
  CallSite site_;
  CallFrame* matcher_ = nullptr;
};

}  // namespace pgwisp::json_path
