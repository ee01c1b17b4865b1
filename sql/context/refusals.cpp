#include "sql/context/refusals.h"

#include <algorithm>

#include "conversion/utf8.h"
#include "sql/context/log_line.h"

namespace pgwisp {
namespace {

constexpr std::size_t most_listed_refusals = 100;
constexpr std::size_t longest_listed_refusal = 500;

}  // namespace

void Refusals::note(const Diagnostic& error) {
  if (error.state != SqlState::feature_not_supported) return;
  const std::string_view message = utf8::truncate(error.message, longest_listed_refusal);
  const Hold hold(latch_);
  if (const auto known = std::ranges::find(kinds_, message, &Kind::message); known != kinds_.end()) {
    ++known->count;
  } else if (kinds_.size() < most_listed_refusals) {
    kinds_.push_back({std::string(message), 1});
  } else {
    ++unlisted_;
  }
}

std::string Refusals::summary() const {
  const Hold hold(latch_);
  if (kinds_.empty()) return "";
  std::string lines = "pgwisp: some statements failed with 0A000 (feature not supported):\n";
  for (const Kind& kind : kinds_) lines += fmt::format("{:6} x {}\n", kind.count, printable(kind.message));
  if (unlisted_ > 0) lines += fmt::format("{:6} x other messages\n", unlisted_);
  return lines;
}

}  // namespace pgwisp
